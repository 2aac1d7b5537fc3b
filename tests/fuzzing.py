"""Seeded mutations of the practice problems, solved under caps on memory and on processor time.

    python tests/fuzzing.py SEED COUNT

Prints each problem that met a bug or a cap, and then how many were tried. The caps are far above what any problem
needs: they end a loop or a list that grows with a number's value, and measure nothing.
"""

import json
import random
import re
import resource
import signal
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
MORE_MEMORY = 1 << 30
SECONDS = 10

_NUMBERS = """0 1 -1 0.0 0.0000001 1/3 0/5 5/0 -0 7 13 9999 1000003 99999999999 999999999999999989 1e30 1e-30 9e99 10^99
2^64 9^9999 99! 1000000! 5² 10⁹ ½ 1,000,000,000,000 1.2k 9bn 999999999% 24:00 999999999th 0.333... $99999999999"""
_PIECES = r"""² ³ ⁴ ⁻ ₂ ½ √ π ° % $ € ± ∞ ( ) [ ] | ^ = < > + - * / : ; , . ? ! ' " _ x n (a) (b) A) B) \frac{1}{0}
\boxed{ } <b> </b> <sup> </sup> &amp; &#0; ** #### not each per of and or than times twice half ① ٣ Ⅷ"""
NUMBERS = [*_NUMBERS.split(), "9" * 40, "9" * 99, "0." + "0" * 90 + "1", "a trillion", "nine hundred trillion trillion"]
PIECES = [*_PIECES.split(), "\n", "\0", "\n- "]
WORKINGS = [
    "3 packs x 12 = 36 pens\n36 - 1/4 of 36 = 27 - 2 = 25\nAnswer: 25",
    "let n = nickels\nn + d = 45, 5n + 10d = 315\n5(45 - d) + 10d = 315\nd = 18",
    "1:10 pm - 11:25 am = 1 h 45 min\n17 ÷ 5 = 3 r 2\n25% of $80 is about $20\nx² ≥ √9",
]
ANSWERS = [
    "36",
    "x = -3, y = 2",
    "The answer is $4.50.",
    r"\boxed{\frac{1}{2}}",
    "2 hours 5 minutes",
    "(a) 3 (b) 4",
    "3:4",
]


class CapReached(BaseException):
    """Not an Exception, which the solver would turn into a result."""


def seed_texts():
    files = sorted((ROOT / "data" / "practice").glob("*.jsonl"))
    texts = [json.loads(line)["text"] for path in files for line in path.read_text(encoding="utf-8").splitlines()]
    for path in sorted((ROOT / "tests").glob("**/*.txt")):  # the rarer kinds, each in the longest cell of its row
        rows = path.read_text(encoding="utf-8").splitlines()
        texts += [max(row.split(" | "), key=len) for row in rows if row and not row.startswith("#")] * 3
    return texts


def mutated(rng, text):
    for _ in range(rng.choice([1, 1, 2, 3])):
        words, numbers = text.split(" "), list(re.finditer(r"\d[\d,.]*\d|\d", text))
        at, kind = rng.randrange(len(words)), rng.random()
        if numbers and kind < 0.6:
            number = rng.choice(numbers)
            text = text[: number.start()] + rng.choice(NUMBERS) + text[number.end() :]
        elif kind < 0.7:
            text = re.sub(r"\d+", lambda number: number[0] + "0" * rng.choice([0, 6, 12]), text)
        elif kind < 0.85:
            text = " ".join([*words[:at], words[at] + rng.choice(["", " "]) + rng.choice(PIECES), *words[at + 1 :]])
        elif kind < 0.95:
            text = " ".join(words[:at] + words[at + rng.choice([1, 2, 5]) :])
        else:
            text = " ".join(words[at:] + words[:at])
    return text


def cap_memory():
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + MORE_MEMORY, used + MORE_MEMORY))


def on_alarm(number, frame):
    raise CapReached(f"{Path(frame.f_code.co_filename).name}, line {frame.f_lineno}")


def fault_of(solver, text, **options):
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    try:
        result = solver.solve(text, **options)
        json.dumps(result.to_dict())
        return result.message if result.reason == "internal_error" else None
    except CapReached as place:
        return f"still running in {place}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def main(seed, count):
    sys.path.insert(0, str(ROOT))
    import wordprobs

    wordprobs.main(["warmup"])  # compiling is not under the caps
    solver, rng, texts = wordprobs.Solver(), random.Random(seed), seed_texts()
    cap_memory()
    signal.signal(signal.SIGPROF, on_alarm)
    for _ in range(count):
        text = mutated(rng, rng.choice(texts))
        options = {
            "explain": rng.random() < 0.3,
            "top": rng.choice([0, 0, 3]),
            "expect": mutated(rng, rng.choice(ANSWERS)),
        }
        if rng.random() < 0.3:
            options |= {"work": mutated(rng, rng.choice(WORKINGS)), "hint": not options["explain"]}
        if rng.random() < 0.2:
            options["setup"] = mutated(rng, solver.solve(rng.choice(texts)).setup or "? x")
        if fault := fault_of(solver, text, **options):
            print(fault, repr(text), options, flush=True)
    print(f"tried {count}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
