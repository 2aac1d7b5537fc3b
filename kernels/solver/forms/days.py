"""The day of the week, or the date, some days or weeks from one that is given."""

import datetime
import re

from ...text.reading import Reading
from ..decision import Decision
from ..explanation import WorkedLine
from .wording import any_of, in_words, plain_text, settled

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
)  # fmt: skip
MOST_DAYS = 1_000_000
_DATE = re.compile(
    rf"(?:(?P<before>\d\d?)(?:st|nd|rd|th)? (?:of )?)?(?P<month>{'|'.join(MONTHS)})"
    r"(?: (?P<after>\d\d?)(?:st|nd|rd|th)?\b)?(?:,? (?P<year>\d{4})\b)?"
)
_NOT_PLAIN = re.compile(
    r"\b(?:yesterday|tomorrow|every|working|business|school days?|weekends?|weekdays?|not|except"
    r"|the day (?:before|after)|after \w+ (?:days|weeks) (?:in|of|on|at))\b"
)
_ASKING = re.compile(r"\b(?:what|which) (?:is the |was the |will (?:be )?the )?(day|date)\b")


def find_day(reading: Reading) -> Decision | None:
    """Only where the text has one day, one stretch of time, and one word that says which way."""
    words = [token.word for token in reading.tokens]
    if "day" not in words and "date" not in words:
        return None
    text = plain_text(reading)
    asking, dates = _ASKING.search(text.lower()), [one for one in _DATE.finditer(text) if one["before"] or one["after"]]
    spans = [one for one in reading.quantities if one.unit and one.unit.name in ("day", "week")]
    others = [one for one in reading.quantities if one not in spans and one.role != "date"]
    if not asking or not spans or others or _NOT_PLAIN.search(text.lower()) or spans[-1].token > spans[0].token + 3:
        return None
    days = sum(one.value * (7 if one.unit and one.unit.name == "week" else 1) for one in spans)
    before, after = words[spans[0].token - 1], " ".join(words[spans[-1].token + 2 :][:2])
    way = bool(re.match(rf"{any_of('later')}\b", after) or before in ("in", "after")) - 2 * bool(
        re.match(rf"{any_of('earlier')}\b", after)
    )
    # "It is Friday, 3 days after the trip. What day was the trip?" counts the other way.
    is_anchored = not re.match("after|before", after) or re.search(
        rf"(?:after|before) (?:a |that|then|{'|'.join((*WEEKDAYS, *MONTHS))}|\d)", text
    )
    if not way or days.denominator > 1 or not 0 < days < MOST_DAYS or not is_anchored:
        return None
    question = reading.sentences[-1][0]
    if spans[0].token < question and not {"today", "now"}.isdisjoint(words[question:]):
        way = -way  # the stretch runs from the day that is asked for
    step, weekdays = int(days) * (1 if way > 0 else -1), [day for day in WEEKDAYS if day.lower() in words]
    if asking[1] == "day" and len(weekdays) == 1:
        weeks, rest = divmod(abs(step), 7)
        day = WEEKDAYS[(WEEKDAYS.index(weekdays[0]) + step) % 7]
        working = [WorkedLine("Whole weeks change nothing", f"{abs(step)} = 7 × {weeks} + {rest}")]
        working.append(WorkedLine("", f"Count {rest} {'on' if step > 0 else 'back'} from {weekdays[0]}."))
        return settled(
            reading,
            [in_words("day", day)],
            working,
            "Whole weeks bring back the same day. How many days are left over?",
        )
    return _date(reading, dates[0], step) if asking[1] == "date" and len(dates) == 1 else None


def _date(reading: Reading, given: re.Match[str], step: int) -> Decision | None:
    """With no year, only where a leap year would give the same."""
    month, day, ends = MONTHS.index(given["month"]) + 1, int(given["before"] or given["after"]), set()
    try:
        for year in [int(given["year"])] if given["year"] else range(2021, 2025):
            end = datetime.date(year, month, day) + datetime.timedelta(step)
            name = MONTHS[end.month - 1]
            said = f"{end.day} {name}" if given["before"] else f"{name} {end.day}"
            ends.add(f"{said}{'' if given['before'] else ','} {end.year}" if given["year"] else said)
    except (ValueError, OverflowError):
        return None
    working = [WorkedLine("", f"Count {abs(step)} days {'on' if step > 0 else 'back'} from {given[0]}.")]
    hint = f"Count to the {'end' if step > 0 else 'start'} of the month first."
    return settled(reading, [in_words("date", ends.pop())], working, hint) if len(ends) == 1 else None
