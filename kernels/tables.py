"""The tables in data/: one row a line, columns divided by " | ", and comment lines that start with #."""

import re
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "data"
_DIVIDER = re.compile(r"\|(?<=\s\|)(?=\s|$)")


def read_table(name: str, columns: int) -> list[list[str]]:
    """The rows of data/<name>. Columns left off the end of a row are empty; a bar with no space round it is text."""
    rows = []
    for number, line in enumerate((DATA / name).read_text(encoding="utf-8").splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        cells = [cell.strip() for cell in _DIVIDER.split(line)]
        if len(cells) > columns:
            raise ValueError(f"data/{name}, line {number}: {len(cells)} columns where {columns} are expected")
        rows.append(cells + [""] * (columns - len(cells)))
    return rows
