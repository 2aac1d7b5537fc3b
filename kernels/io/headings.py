"""Tell a sheet's titles, form fields and directions from its problems. In doubt it is a problem: that gets a result."""

import re

from ..text.cleaning import plain
from ..text.directions import find_directions
from ..text.markup import without_markup
from ..text.number_words import number_word

TITLE_WORDS = 12
ASKS = re.compile(
    r"\?|\b(?:how|what|which|find|calculate|compute|determine|evaluate|solve|convert|estimate)\b", re.IGNORECASE
)
INSTRUCTION = re.compile(
    r"\b(?:problems|questions|exercises|directions|instructions|worksheet|your (?:work|working|answers)"
    r"|(?:all|each|every) (?:\w+ )?answers?|(?:each|every|the following)(?: word)? (?:problem|question|exercise)"
    r"|the following\W*$)",
    re.IGNORECASE,
)
EXERCISE = re.compile(
    r"""(?:\x1b\[[\d;]{0,20}m)?\s{0,40}(?:_{3,20}\ {1,4})?(?:
        (?:problem|question|exercise|ex\.?|q\.?|no\.|\#)\ ?\#?(\d{1,6}(?:\.\d{1,3})?[a-z]?)(?:\ ?[.):–—-]|(?=\s|$))
      | [(\[]?(\d{1,6}[a-z]?)\.?[)\]](?=\s|$|(?-i:[A-Z]))
      | (\d{1,6}[a-z]?)[.:](?=\s|$|(?-i:[A-Z]))
    )""",
    re.IGNORECASE | re.VERBOSE,
)
EXERCISES = re.compile(
    r"\b(?:(?:for|in|(?<=except )|(?<=from )) ?(?:problem|question|exercise)s?|problems|questions|exercises)"
    r" #?(\d{1,6}(?: ?(?:-|–|to|through|,|,? and) ?\d{1,6}){0,20})[,:]?",
    re.IGNORECASE,
)

_COUNT = r"(?:\d+(?:[.-]\d+)*[a-z]?|one|two|three|four|five|six|seven|eight|nine|ten)"
_NAMING = re.compile(
    rf"""\b(?:week|unit|chapter|lesson|section|page|grade|year|term|part|set|level|day|class|period|sheet|worksheet
        |homework|quiz|test|review|module|topic|paper|form|version|maths?|algebra|room|practice|assignment|primary
        |semester|stage|book|exercise|no\.)s?\ ?\#?{_COUNT}(?:\ of\ \d+)?\b
    | \b\d+(?:st|nd|rd|th)\b | \b\d\d?/\d\d?/\d\d\b | \b\d\d?[/.-]\d\d?[/.-]\d{{4}}\b | \b\d{{4}}-\d\d-\d\d\b
    | \b[a-z]+(?:st|nd|rd|th)\ (?:grade|term|quarter|period)\b
    | \b(?:time(?:\ allowed|\ limit)?|total(?:\ marks|\ points)|(?:problem|question)\ is\ worth):?
        \ \d+(?:\ (?:minutes|points?|marks?))?\W*$
    | \b(?:\d\d?\ )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|spring|summer|fall|autumn|winter)[a-z]*\.?
        (?:\ \d\d?\b,?)?(?:\ (?:19|20)\d\d\b)?
    | \b{_COUNT}[-\ ](?:digit|step)\b | \b[23]-?d\b | \((?:total:?\ )?\d+\ (?:points?|marks?|pts|minutes)(?:\ each)?\)
    | \b(?:all|any|these|following)\ {_COUNT}(?=\ (?:word\ )?(?:problems|questions|exercises))""",
    re.VERBOSE | re.MULTILINE,
)
_TITLE = re.compile(r"\b(?:practice|review|worksheet|quiz|homework|word problems|assessment)\b", re.IGNORECASE)
_FIELD = re.compile(r"\b(?:name|date|class|period|score|teacher)\s*(?::|__)", re.IGNORECASE)
_BLANK = re.compile(r"[\W_]*$|\s*(?:answer|ans|work)(?:[\W_]*|:[\W_]{4,}[a-z]+\s*)$", re.IGNORECASE)
_HEADING = re.compile(r"\s*(?:chapter|unit|lesson|section|page|worksheet|homework|quiz) #?\d", re.IGNORECASE)
_FORMULA = re.compile(r"(?:\b[a-z]|[0-9)π])\s*[+*^=<>]\s*(?:[a-z]\b|[0-9(π-])|√")
_FOR_ALL = re.compile(
    r"\ball(?: \w+){0,3} (?:answers|problems|questions)\b|\bbelow\b|\b(?:each|every|following) (?:problem|question)",
    re.I,
)
_ORDERS = re.compile(r"\s*(?:write|name|list|round|simplify)\b.*\b(?:number|prime|pi|root)s?\b|\s*round π", re.I)
_TOPIC = re.compile(r"\s*[A-Z][a-z]+ing(?: (?:[A-Z][a-z]+|\d+|by|to|and|with|of))+\s*$")  # "Adding Within 100"
LONGEST = 2000


def could_be_problem(text: str) -> bool:
    """Whether it asks, or has a number or a formula. The numbers of "Week 3" and "2 decimal places" do not count."""
    if "?" in text or len(text) > LONGEST:
        return True
    lower = _without_names(text)
    is_general = bool(INSTRUCTION.search(text))
    numbers = _count_numbers(re.sub(r"\bone\b", "", lower) if is_general else lower)  # "one answer for each question"
    if _FORMULA.search(lower) or (_ORDERS.match(lower) and not is_general):
        return True
    if not numbers:
        return bool(ASKS.search(lower)) and not is_general and not find_directions(text)
    is_titled = numbers == 1 and _TITLE.search(text.rpartition(":")[2]) and not re.search(r"[.!]\s*$", text)
    return bool(ASKS.search(text)) or not (is_titled or _TOPIC.match(text))


def is_title(text: str) -> bool:
    """Whether this is a heading or a general instruction."""
    if could_be_problem(text):
        return False
    lines = text.strip().splitlines()
    is_short = len(lines) <= 4 and all(len(line.split()) <= TITLE_WORDS for line in lines)
    return is_short or bool(INSTRUCTION.search(text) or find_directions(text))


def is_furniture(line: str) -> bool:
    """A line that belongs to no problem wherever it stands: a rule, "Name: ____", "Page 2"."""
    if _BLANK.match(line):
        return True
    if _FIELD.match(line.lstrip()):
        return len(line) < LONGEST and all(map(_is_entry, _FIELD.split(line)))
    return bool(_HEADING.match(line)) and is_title(line) and not find_directions(line)


def _is_entry(value: str) -> bool:
    """What a field of a form may hold: a blank, a name, a date, "5B", "18/20"."""
    value = re.sub(r"^[\s_]*\d*[\s_]*(?:/|out of) ?\d+\W*$", "", _without_names(value))
    return not (ASKS.search(value) or _FORMULA.search(value) or _count_numbers(value) > (len(value.split()) < 3))


def is_direction(line: str, stands_alone: bool) -> bool:
    """Whether the line is for the problems below it. "Round your answer." is for the one above, if there is one."""
    # Every line of a batch comes here, and most show at once, by asking, that they are problems.
    if "?" in line or len(line) > LONGEST or not (directions := find_directions(line)) or could_be_problem(line):
        return False
    is_plural = bool(re.search("answers|(?:each|every) answer", line.lower())) or any(
        one.constant for one in directions
    )
    return bool(_FOR_ALL.search(line) or EXERCISES.search(line)) or (stands_alone and is_plural)


def _without_names(text: str) -> str:
    text = without_markup(text)
    for direction in find_directions(text):
        text = text.replace(direction.sentence, direction.rest)
    return _NAMING.sub(" ", EXERCISES.sub(" ", plain(text).lower()))


def _count_numbers(lower: str) -> int:
    words = re.findall(r"\d+(?:[.,]\d+)*|[¼-¾⅐-⅞]|[a-z]+", lower)
    return sum(not word.isalpha() or _is_amount(word) for word in words)


def _is_amount(word: str) -> bool:
    kind, value = number_word(word)
    return kind in ("cardinal", "scale", "multiplier", "part") or (kind == "ordinal" and value > 2)
