"""Every command's options. This is all that --help loads, so it imports nothing of ours."""

import argparse
import codecs

INPUT_FORMATS = ("lines", "paragraphs", "jsonl", "json", "csv", "docx", "xlsx", "pdf")
BENCHMARK_ROWS = ("mean", "p99", "search", "kernels", "start", "first", "help", "jobs", "scale", "size")

_EXAMPLE = """example (single quotes keep the shell away from $):
  wordprobs solve 'Pens cost $3 each. How much do 12 pens cost?'"""
_EXIT_STATUS = """exit status:
  0 all solved; 1 some unsure or unsolved; 2 wrong usage, or an unreadable or
  empty file or model; 3 some bad rows"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str):  # type: ignore[no-untyped-def]  # NoReturn would cost an import of typing
        if message.startswith("unrecognized arguments") and ": -" not in message:
            message = "too many arguments; put the problem in single quotes, and -f before each file"
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def build_parser(version: str) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="wordprobs",
        description="Read an English word problem, write its equations and solve them.",
        epilog=_EXAMPLE,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"wordprobs {version}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="wordprobs")
    for name, summary, add_options in (
        ("solve", "solve problems from the command line, files or standard input", _solve_options),
        ("vary", "give a sheet's problems other numbers, and each version its key", _vary_options),
        ("train", "learn a model from labelled problems", _train_options),
        ("evaluate", "measure a model on labelled problems", _evaluate_options),
        ("warmup", "compile the kernels now, so that later runs start fast", _warmup_options),
        ("features", "list the feature templates, by group", None),
        ("benchmark", "measure speed and size, and print a Markdown table", _benchmark_options),
        ("experiments", "rerun the paper's experiments, and write their page", _experiments_options),
    ):
        command = commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            formatter_class=parser.formatter_class,
        )
        if add_options:
            add_options(command)
    return parser


def _solve_options(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"{_EXAMPLE}\n\n{_EXIT_STATUS}"
    add = parser.add_argument
    add("text", nargs="?", metavar="TEXT", help="one problem; with no TEXT and no file, standard input is read")
    add(
        "-f", "--file", action="append", dest="files", default=[], metavar="FILE", help="a file of problems; repeatable"
    )
    add("--from-setup", metavar="FILE", help="solve this setup in place of a reading of TEXT; - is standard input")
    _file_options(parser)
    _model_options(parser)
    add("--jobs", type=_count, default=1, metavar="N", help="solve in N processes; the order is kept")

    output = parser.add_argument_group("output")
    form = output.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="one line of JSON for each problem")
    form.add_argument("--csv", action="store_true", help="the input's columns, then ours")
    form.add_argument("--html", action="store_true", help="a page to print: the sheet and its key, or the solutions")
    output.add_argument(
        "--keep", action="append", default=[], metavar="FIELD", help="copy a field to --json; repeatable"
    )
    output.add_argument("--setup", action="store_true", help="print the setup alone; with --csv, add it as a column")
    output.add_argument("--explain", action="store_true", help="show a worked solution")
    output.add_argument("--top", type=_count, default=0, metavar="K", help="list the K likeliest readings")
    output.add_argument("--hint", action="store_true", help="show a first step and the equations, but not the answer")

    checking = parser.add_argument_group("checking answers and work")
    check, work = checking.add_mutually_exclusive_group(), checking.add_mutually_exclusive_group()
    check.add_argument("--expect", metavar="ANSWER", help="check this answer to TEXT, such as '46 cents'")
    check.add_argument("--answer-column", metavar="NAME", help="check the answers in this column or field")
    work.add_argument("--work", metavar="LINES", help="find the first wrong line of this working, a step a line")
    work.add_argument("--work-column", metavar="NAME", help="check the working in this column or field")


def _vary_options(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(from_setup=None, answer_column=None)
    add = parser.add_argument
    add("text", nargs="?", metavar="TEXT", help="one problem; with no TEXT and no file, standard input is read")
    add("-f", "--file", action="append", dest="files", default=[], metavar="SHEET", help="a file of problems")
    add("--versions", type=_versions, default=1, metavar="N", help="how many to make, up to 100 (default: 1)")
    add("--seed", type=_seed, default=0, metavar="S", help="the same seed gives the same versions (default: 0)")
    _file_options(parser)
    _model_options(parser)
    form = parser.add_argument_group("output").add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="one line of JSON for each problem and version")
    form.add_argument("--csv", action="store_true", help="one row for each problem and version")
    form.add_argument("--html", action="store_true", help="a page to print: each version, and then the keys")


def _train_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="labelled problems, or a folder of such files")
    add("-o", "--output", required=True, metavar="MODEL", help="the .npz file to write")
    add("--setups", action="append", metavar="FILE", help="setups for the problems, by id, or a folder; repeatable")
    add("--checkpoint", metavar="FOLDER", help="keep the work there, and go on from what it holds")
    _file_options(parser)
    _training_options(parser, "training")


def _evaluate_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="labelled problems, or a folder of such files")
    _file_options(parser)
    _model_options(parser)
    rows = parser.add_mutually_exclusive_group()
    rows.add_argument("--holdout", action="store_true", help="score only the rows marked holdout")
    rows.add_argument("--cross-validate", action="store_true", help="train and score by folds, a file at a time")
    add("--json", action="store_true", help="one line of JSON for each file")
    add("--misses", action="store_true", help="show each miss beside its label, except for holdout rows")
    add("--spoil", action="store_true", help="score unanswerable copies of the rows, which must not be called solved")
    add("--plot", metavar="PICTURE", help="draw precision against coverage, as .svg or .png; needs matplotlib")
    _training_options(parser, "training, for --cross-validate")


def _warmup_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--training", action="store_true", help="also compile the kernels that only training uses")


def _benchmark_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpora", metavar="CORPORA", help="a folder of labelled files, alg514.jsonl among them")
    add("--only", type=_rows, default=BENCHMARK_ROWS, metavar="ROWS", help=f"some of {', '.join(BENCHMARK_ROWS)}")
    add("--problems", type=_count, default=20_000, metavar="N", help="the size of the largest batch (default: 20000)")
    add("--repeats", type=_count, default=5, metavar="N", help="take the best of N for short timings (default: 5)")


def _experiments_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpora", metavar="CORPORA", help="a folder with alg514, draw-train, mawps and openstax-algebra as .jsonl")
    add("-o", "--output", required=True, metavar="FOLDER", help="where to write experiments.md and its picture")
    add("--epochs", type=_count, metavar="N", help="passes over the problems")


def _file_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading files").add_argument
    add(
        "--input-format", choices=INPUT_FORMATS, metavar="F", help=f"{', '.join(INPUT_FORMATS)} (default: by extension)"
    )
    add("--encoding", type=_encoding, default="utf-8-sig", help="such as cp1252 or utf-16 (default: UTF-8)")
    add("--column", metavar="NAME", help="where the problem is (default: text, question or problem)")


def _model_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--model", metavar="M", help="a model file (default: the bundled model)")
    add("--min-confidence", type=_probability, metavar="P", help="the line between solved and unsure, from 0 to 1")


def _training_options(parser: argparse.ArgumentParser, title: str) -> None:
    add = parser.add_argument_group(title).add_argument
    add("--from", dest="start", metavar="MODEL", help="start from this model; 'bundled' names the bundled one")
    add("--sources", type=_names, metavar="LIST", help="some of templates,composition,formulas (default: all)")
    add("--without", type=_names, action="extend", metavar="GROUP", help="switch a feature group off; repeatable")
    add("--epochs", type=_count, metavar="N", help="passes over the problems")
    add("--seed", type=_seed, metavar="N", help="the same seed gives the same model")


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _versions(text: str) -> int:
    if _count(text) > 100:
        raise argparse.ArgumentTypeError(f"{text} is past the limit of 100 versions")
    return int(text)


def _seed(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**32:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to {2**32 - 1}")
    return int(text)


def _probability(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or float(text) > 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 1")
    return float(text)


def _encoding(text: str) -> str:
    try:
        "".encode(text)
        name = codecs.lookup(text).name
    except LookupError:
        raise argparse.ArgumentTypeError(f"{text!r} is not an encoding; try cp1252 or utf-16") from None
    return "utf-8-sig" if name == "utf-8" else name


def _names(text: str) -> list[str]:
    names = text.replace(",", " ").split()
    if not names:
        raise argparse.ArgumentTypeError("give at least one name")
    return names


def _rows(text: str) -> list[str]:
    names = _names(text)
    for name in names:
        if name not in BENCHMARK_ROWS:
            raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(BENCHMARK_ROWS)}")
    return names
