"""Word files, workbooks and PDFs. Those beside this file were saved by LibreOffice; see making.py."""

import datetime
import json
import sys
import zipfile
from pathlib import Path

import docx
import openpyxl
import pypdf
import pytest

import wordprobs
from wordprobs.kernels.io.problems import ReadOptions, read_rows

HERE = Path(__file__).parent


def rows_of(path):
    return list(read_rows(str(path), ReadOptions()))


def results_of(capsys, path):
    wordprobs.main(["solve", "-f", str(path), "--json"])
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("name", ["sheet.docx", "sheet.pdf", "columns.pdf", "sheet.xlsx"])
def test_a_sheet_gives_the_same_results_as_its_text(capsys, name):
    def essence(results):
        return [(one["id"], one["status"], one["answers"], one["choice"], one["verdict"]) for one in results]

    plain = results_of(capsys, HERE / "sheet.txt")
    assert essence(results_of(capsys, HERE / name)) == essence(plain)
    assert len(plain) == 50 and [one["id"] for one in plain if one["verdict"] == "differs"] == ["19"]


@pytest.mark.parametrize("name", ["pictured.docx", "pictured.pdf"])
def test_a_picture_in_a_problem_is_named_and_a_logo_is_not(capsys, name):
    results = results_of(capsys, HERE / name)
    assert [one["reason"] for one in results] == [None, "needs_figure", None]
    assert "picture" in results[1]["message"]


def test_tables_in_word(tmp_path):
    word = docx.Document()
    for rows in (
        [["1", "What is 5 + 6? Show it."], ["2", "What is 7 + 8? Show it."]],
        [["3. What is 1 + 2?", "4. What is 3 + 4?"]],
        [["No.", "Question", "Answer"], ["5", "What is 9 + 9?", "18"]],
    ):
        table = word.add_table(len(rows), len(rows[0]))
        for row, cells in zip(table.rows, rows, strict=True):
            for cell, text in zip(row.cells, cells, strict=True):
                cell.text = text
        word.add_paragraph()
    word.save(tmp_path / "a.docx")
    found = rows_of(tmp_path / "a.docx")
    assert [(row.id, row.text.split()[2]) for row in found] == list(zip("12345", "57139", strict=True))


def test_superscripts_and_struck_text_in_word(tmp_path):
    word = docx.Document()
    paragraph = word.add_paragraph("What is 2")
    for text in "10":
        paragraph.add_run(text).font.superscript = True
    paragraph.add_run(" + 5").font.strike = True
    paragraph.add_run("?")
    word.save(tmp_path / "a.docx")
    assert rows_of(tmp_path / "a.docx")[0].text == "What is 2^10?"


def test_problems_side_by_side_in_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Question", "Answer"] * 2, ["What is 5 + 6?", 11, "What is 7 + 8?", 15]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert [row.fields["expected"] for row in rows_of(tmp_path / "a.xlsx")] == ["11", "15"]


def test_numbers_that_come_from_a_style(tmp_path):
    word = docx.Document()
    for text in ("What is 5 + 6?", "What is 7 + 8?"):
        word.add_paragraph(text, style="List Number")
    word.save(tmp_path / "a.docx")
    assert [row.id for row in rows_of(tmp_path / "a.docx")] == ["1", "2"]


@pytest.mark.parametrize(
    ("text", "value", "form", "verdict"),
    [
        ("What is 1/2 + 1/4?", datetime.datetime(2026, 3, 4), "d-mmm", "agrees"),
        ("What is 1/2 + 1/4?", datetime.datetime(2026, 4, 3), "dd-mmm", "agrees"),
        ("What is 1/2 + 1/4?", datetime.datetime(2026, 4, 3), "m/d", "cannot_tell"),
        ("What is 1/2 + 1/4?", datetime.datetime(2026, 2, 5), "d-mmm", "differs"),
        ("What percent of 60 is 21?", 0.35, "0%", "agrees"),
        ("What is 1/3 + 1/3?", 2 / 3, "# ?/?", "agrees"),
    ],
)
def test_an_answer_that_a_spreadsheet_has_changed(tmp_path, capsys, text, value, form, verdict):
    book = openpyxl.Workbook()
    book.active.append(["Problem", "Answer"])
    book.active.append([text, value])
    book.active["B2"].number_format = form
    book.save(tmp_path / "a.xlsx")
    assert results_of(capsys, tmp_path / "a.xlsx")[0]["verdict"] == verdict


def test_a_workbook_with_no_header_and_a_sheet_for_its_key(tmp_path):
    book = openpyxl.Workbook()
    for row in ([1, "What is 5 + 6 in all?"], [2, "What is 7 + 8 in all?"]):
        book.active.append(row)
    key = book.create_sheet("Answer key")
    for row in (["No.", "Answer"], [1, 11], [2, 15]):
        key.append(row)
    book.save(tmp_path / "a.xlsx")
    assert [(row.id, row.fields["expected"]) for row in rows_of(tmp_path / "a.xlsx")] == [("1", "11"), ("2", "15")]


def _locked_pdf(path):
    writer = pypdf.PdfWriter(clone_from=HERE / "sheet.pdf")
    writer.encrypt("secret", algorithm="AES-256")
    writer.write(path)


def _swollen(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", bytes(101_000_000))


@pytest.mark.parametrize(
    ("name", "make", "words"),
    [
        ("a.pdf", lambda path: path.write_bytes((HERE / "scan.pdf").read_bytes()), "scan"),
        ("a.pdf", _locked_pdf, "password"),
        ("a.pdf", lambda path: path.write_text("What is 2 + 2?"), "damaged"),
        ("a.docx", lambda path: path.write_bytes((HERE / "sheet.docx").read_bytes()[:3000]), "damaged"),
        ("a.docx", _swollen, "more than 100 MB"),
        ("a.xlsx", lambda path: path.write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600)), "password"),
        ("a.xlsx", lambda path: path.touch(), "empty"),
        ("a.odt", lambda path: path.touch(), "save it as .docx"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, name, make, words):
    make(tmp_path / name)
    with pytest.raises(wordprobs.InputError, match=words):
        rows_of(tmp_path / name)


def test_a_scanned_page_among_others_is_a_bad_row(tmp_path):
    writer = pypdf.PdfWriter(clone_from=HERE / "pictured.pdf")
    writer.append(HERE / "scan.pdf")
    writer.write(tmp_path / "a.pdf")
    *_, last = rows_of(tmp_path / "a.pdf")
    assert last.place.endswith("page 2") and "scan" in str(last.error)


def test_without_the_extra_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "docx", None)
    monkeypatch.delitem(sys.modules, "wordprobs.kernels.io.office.word", raising=False)
    with pytest.raises(wordprobs.InputError, match=r"pip install '\.\[office\]'"):
        rows_of(HERE / "sheet.docx")
