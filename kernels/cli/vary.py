"""wordprobs vary"""

import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..io.problems import Row
from ..io.records import field_value
from ..io.versions import CSV_HEADER, Varied, as_page, as_text, csv_row
from ..solver.versions.varying import Version
from .console import Progress, say, write_utf8
from .inputs import open_intake, title_of

if TYPE_CHECKING:
    from ..solver.solver import Solver


def run(arguments: Namespace) -> int:
    from ..solver.solver import Solver

    intake = open_intake(arguments)
    tally = Counter[int]()
    problems = _varied(intake.rows, Solver(arguments.model, min_confidence=arguments.min_confidence), arguments, tally)
    if arguments.csv or arguments.html:
        write_utf8()
    if arguments.json or arguments.csv:
        sys.stdout.write(CSV_HEADER * arguments.csv)
        for version in (version for problem in problems for version in problem.versions):
            print(csv_row(version) if arguments.csv else f"{json.dumps(version.to_dict())}\n", end="", flush=True)
    elif sheet := list(problems):
        sys.stdout.writelines(as_page(sheet, title_of(arguments)) if arguments.html else as_text(sheet))
    if copied := tally.total() - tally[0]:
        say(f"{copied:,} of {tally.total():,} problems are not varied; the key says why")
    return max(tally, default=0)


def _varied(rows: Iterator[Row], solver: "Solver", arguments: Namespace, tally: Counter[int]) -> Iterator[Varied]:
    """`tally` counts the problems by the exit status that each calls for."""
    progress, numbers = Progress(), range(1, arguments.versions + 1)
    try:
        for row in rows:
            if row.error:
                versions = [Version(str(row.id), k, row.text, message=f"{row.place}: {row.error}") for k in numbers]
            else:
                setup = field_value(row.fields, "setup")
                options = {"seed": arguments.seed, "id": str(row.id), "directions": row.directions, "setup": setup}
                versions = solver.vary(row.text.strip(), arguments.versions, **options)
            tally[3 if row.error else int(not versions[0].varied)] += 1
            progress.advance()
            yield Varied(versions, row.above)
    finally:
        progress.close()
