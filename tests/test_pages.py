"""solve --html"""

from html.parser import HTMLParser

import pytest

import wordprobs
from wordprobs.kernels.io.pages.mathml import mathml

SHEET = """1. Tomas has 37 stamps. Ravi has 12 more stamps than Tomas. How many stamps does Ravi have?
2. A gardener plants 9 rows with 16 tulips in each row. How many tulips does she plant?
   Answer: 154
3. <script>alert(1)</script> What is 3/4 of 48? <img src="http://example.invalid/a.png">
"""


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.words, self.open = [], set(), "", []
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)
        self.open += [tag] * (tag not in ("meta", "wbr"))

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.words += data * ("style" not in self.open)


@pytest.fixture
def page(tmp_path, capsys):
    def run(*options):
        (tmp_path / "sheet.txt").write_text(SHEET, encoding="utf-8")
        wordprobs.main(["solve", "-f", str(tmp_path / "sheet.txt"), "--html", *options])
        return Page(capsys.readouterr().out)

    return run


@pytest.mark.parametrize("options", [[], ["--explain"], ["--hint"], ["--jobs", "2"]])
def test_a_page_is_whole_and_has_nothing_outside_it(page, options):
    found = page(*options)
    assert found.open == [] and "<script>alert(1)</script>" in found.words
    assert not {"script", "img", "link"} & set(found.tags) and not {"src", "href"} & found.attributes


def test_the_sheet_has_no_answers_and_the_key_starts_with_what_to_review(page):
    sheet, key = page().words.split("Sheet: key")
    assert "154" not in sheet and "49" not in sheet
    assert key.index("To review") < key.index("144") < key.index("Solved") < key.index("49")


def test_worked_solutions_have_mathml_and_bar_models(page):
    assert {"math", "mfrac", "svg", "rect"} <= set(page("--explain").tags)


@pytest.mark.parametrize(
    ("line", "markup"),
    [
        ("(a + 1)/2", "<mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><mrow><mn>2</mn></mrow></mfrac>"),
        ("5x²", "<mn>5</mn><msup><mrow><mi>x</mi></mrow><mrow><mn>2</mn></mrow></msup>"),
        ("√(1 < 2", "<msqrt><mn>1</mn><mo>&lt;</mo><mn>2</mn></msqrt>"),
    ],
)
def test_mathml(line, markup):
    assert mathml(line) == f'<math displaystyle="true">{markup}</math>'
