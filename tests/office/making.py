"""Makes the files beside it from sheet.txt, with LibreOffice: python tests/office/making.py

They are kept in the repository, so that the tests read what a real program saved and do not need it.
"""

import re
import subprocess
import tempfile
from html import escape
from pathlib import Path

HERE = Path(__file__).parent
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=="
SPACES = {"office": "office", "style": "style", "text": "text", "table": "table", "draw": "drawing"}
SPACES |= {"number": "datastyle", "fo": "xsl-fo-compatible", "svg": "svg-compatible"}
HEAD = (
    '<?xml version="1.0" encoding="UTF-8"?><office:document office:version="1.3" '
    + " ".join(f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for short, name in SPACES.items())
    + ' office:mimetype="application/vnd.oasis.opendocument.{}">'
)
TEXT_STYLES = """
<office:automatic-styles><style:style style:name="up" style:family="text">
<style:text-properties style:text-position="super 58%"/></style:style>
<style:style style:name="room" style:family="paragraph">
<style:paragraph-properties fo:margin-bottom="{gap}cm"/></style:style>
<style:style style:name="new" style:family="paragraph">
<style:paragraph-properties fo:break-before="page"/></style:style>
<style:style style:name="math" style:family="graphic">
<style:graphic-properties style:vertical-pos="middle" style:vertical-rel="text" fo:margin-left="0cm"
fo:margin-right="0cm" fo:padding="0cm" fo:border="none"/></style:style>
<style:style style:name="columns" style:family="section"><style:section-properties>
<style:columns fo:column-count="{columns}" fo:column-gap="0.8cm"/></style:section-properties>
</style:style><text:list-style style:name="list">
<text:list-level-style-number text:level="1" style:num-suffix="." style:num-format="1">
<style:list-level-properties text:min-label-width="0.9cm"/></text:list-level-style-number>
<text:list-level-style-number text:level="2" style:num-suffix=")" style:num-format="A">
<style:list-level-properties text:space-before="0.9cm" text:min-label-width="0.7cm"/>
</text:list-level-style-number></text:list-style><style:page-layout style:name="page">
<style:page-layout-properties fo:margin="2cm"/></style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="page">
<style:header><text:p>Room 12, spring 2026: 50 problems for 2 weeks</text:p></style:header>
<style:footer><text:p>Sheet 3 - <text:page-number/></text:p></style:footer></style:master-page>
</office:master-styles>"""
CELL_STYLES = """
<office:automatic-styles><number:percentage-style style:name="n1">
<number:number number:decimal-places="0" number:min-integer-digits="1"/><number:text>%</number:text>
</number:percentage-style><number:date-style style:name="n2"><number:day/>
<number:text>-</number:text><number:month number:textual="true"/></number:date-style>
<style:style style:name="percent" style:family="table-cell" style:data-style-name="n1"/>
<style:style style:name="date" style:family="table-cell" style:data-style-name="n2"/>
</office:automatic-styles>"""
FORMULA = re.compile(r"(\d+)/(\d+)|([a-z])\^(\d)|(?<=cm)\^(\d)")


def with_formulas(text):
    def drawn(match):
        if match[5]:
            return f'<text:span text:style-name="up">{match[5]}</text:span>'
        math = (
            f"<mfrac><mn>{match[1]}</mn><mn>{match[2]}</mn></mfrac>"
            if match[1]
            else f"<msup><mi>{match[3]}</mi><mn>{match[4]}</mn></msup>"
        )
        if match[3] == "m":
            return f'm<text:span text:style-name="up">{match[4]}</text:span>'
        return (
            '<draw:frame draw:style-name="math" text:anchor-type="as-char" svg:width="0.5cm" svg:height="1cm">'
            '<draw:object><math xmlns="http://www.w3.org/1998/Math/MathML" display="block">'
            f"{math}</math></draw:object></draw:frame>"
        )

    return FORMULA.sub(drawn, escape(text, quote=False))


def picture(size):
    return (
        f'<draw:frame text:anchor-type="as-char" svg:width="{size}" svg:height="{size}"><draw:image>'
        f"<office:binary-data>{PIXEL}</office:binary-data></draw:image></draw:frame>"
    )


def listed(items, style=""):
    def item(text):
        stem, *options = re.split(r"\n[A-D]\) ", text)
        inner = "".join(f"<text:list-item><text:p>{one}</text:p></text:list-item>" for one in options)
        words = with_formulas(stem).replace("PICTURE", picture("2cm"))
        inner = f"<text:list>{inner}</text:list>" if inner else ""
        return f'<text:list-item><text:p text:style-name="{style}">{words}</text:p>{inner}</text:list-item>'

    return f'<text:list text:style-name="list">{"".join(map(item, items))}</text:list>'


def document(title, problems, answers, columns=1):
    key = f'<text:p text:style-name="new">ANSWER KEY</text:p>{listed(answers)}' * bool(answers)
    body = "".join(f"<text:p>{line}</text:p>" for line in title)
    body += (
        f'<text:section text:style-name="columns" text:name="problems">{listed(problems, "room")}</text:section>{key}'
    )
    styles = TEXT_STYLES.format(columns=columns, gap=0.6)
    return (
        f"{HEAD.format('text')}{styles}<office:body><office:text>{body}</office:text></office:body></office:document>"
    )


def cell(text):
    inner, value = "".join(f"<text:p>{escape(line)}</text:p>" for line in text.splitlines()), '"string"'
    if match := re.fullmatch(r"(\d+)%", text):
        value = f'"percentage" table:style-name="percent" office:value="{int(match[1]) / 100}"'
    elif match := re.fullmatch(r"(\d)/(\d)", text):
        value = f'"date" table:style-name="date" office:date-value="2026-0{match[1]}-0{match[2]}"'
    elif text.isdecimal():
        value = f'"float" office:value="{text}"'
    return f"<table:table-cell office:value-type={value}>{inner}</table:table-cell>"


def workbook(title, problems, answers):
    rows = [[str(k), *pair] for k, pair in enumerate(zip(problems, answers, strict=True), 1)]
    body = ""
    for name, own in (("First week", rows[:25]), ("Second week", rows[25:])):
        cells = ("".join(map(cell, row)) for row in [[title[0]], [""], ["No.", "Problem", "Answer"], *own])
        lines = "".join(f"<table:table-row>{one}</table:table-row>" for one in cells)
        body += f'<table:table table:name="{name}">{lines}</table:table>'
    body = f"<office:body><office:spreadsheet>{body}</office:spreadsheet></office:body>"
    return f"{HEAD.format('spreadsheet')}{CELL_STYLES}{body}</office:document>"


def save(source, name, *forms):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(source, encoding="utf-8")
        for form in forms:
            subprocess.run(
                ["soffice", "--headless", "--convert-to", form, "--outdir", HERE, Path(folder, name)], check=True
            )


if __name__ == "__main__":
    sheet, key = (HERE / "sheet.txt").read_text(encoding="utf-8").split("\nANSWER KEY\n")
    heading, *problems = (part.strip() for part in re.split(r"^\d+\. ", sheet, flags=re.MULTILINE))
    title, answers = heading.splitlines(), [line.partition(". ")[2] for line in key.strip().splitlines()]
    save(document(title, problems, answers), "sheet.fodt", "docx", "pdf")
    save(document(title, problems, answers, columns=2), "columns.fodt", "pdf")
    save(workbook(title, problems, answers), "sheet.fods", "xlsx")
    pictured = [problems[0], f"{problems[1]} PICTURE", problems[2]]
    save(document([picture("1cm"), *title], pictured, []), "pictured.fodt", "docx", "pdf")
    save(document([picture("15cm")], [], []), "scan.fodt", "pdf")
