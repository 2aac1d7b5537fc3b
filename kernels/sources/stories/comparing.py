"""Comparisons: "3 more than", "twice as many as", "5 less than half of", "taller than Al by 2 inches"."""

from ...algebra.expressions import Number
from ...text.reading import NONE, Reading, Token
from .events import Event, find_tag, find_word, holder, particles, person, tag_at, word_at
from .lexicon import CURRENCY, role_of, word_class
from .mention import SLOTS, Comparison, Mention
from .phrases import flags_of, is_content, key, note_context

_TIME_FLAGS = {"start", "now", "left"}


def number_at(reading: Reading, at: int) -> Number:
    token = reading.tokens[at]
    value = reading.quantities[token.quantity].value
    return Number(value / 100 if token.kind == "percent" else value, token.quantity)


def frequency_end(reading: Reading, at: int) -> int:
    """Past "twice" or "3 times" where they say how often."""
    tokens = reading.tokens
    if tokens[at].quantity == NONE or factor_end(reading, at) != NONE:
        return NONE
    if word_at(tokens, at + 1) == "times":
        return at + 2
    return at + 1 if reading.quantities[tokens[at].quantity].form == "multiplier" else NONE


def factor_end(reading: Reading, at: int) -> int:
    """Past "twice", "3 times" or "half" where they compare."""
    tokens = reading.tokens
    if tag_at(tokens, at) != "NUM" or tokens[at].quantity == NONE:
        return NONE
    words = [token.word for token in tokens[at + 1 : at + 4]] + [""]
    form = reading.quantities[tokens[at].quantity].form
    if words[0] == "times":
        compares = tag_at(tokens, at + 2) in ("COMP", "POSS", "NAME") or words[1] in ("as", "the", "that", "what")
        return at + 2 if compares else NONE
    if form == "multiplier":
        return NONE if words[0] in ("a", "per", "each", "every", "daily", "weekly") else at + 1
    if form != "fraction" and tokens[at].kind != "percent":
        return NONE
    named = words[0] == "of" and tag_at(tokens, at + 2) == "NAME"
    measured = not word_class("measured").isdisjoint(words) and words[0] in ("of", "the", "his", "her", "what")
    measured = (
        measured and "." not in words[:2] and not any(token.word in ("left", "this") for token in tokens[at : at + 6])
    )
    return (
        at + 1 if words[0] == "as" or words[:2] in (["that", "much"], ["that", "many"]) or named or measured else NONE
    )


def past_scaling(tokens: list[Token], start: int, stop: int) -> int:
    """Past the "as many", "more" or "the number of" that follows a factor."""
    if word_at(tokens, start) in ("as", "that") and tag_at(tokens, start + 1) in ("ADJ", "ADV"):
        return min(start + 2, stop)
    while start < stop and (
        tokens[start].tag == "COMP" or tokens[start].word in ("of", "the", *word_class("measured"))
    ):
        start += 1
    return start


def offset_scales(reading: Reading, at: int, following: int) -> bool:
    """Is this "3 more than twice as many"?"""
    near = following - at < 6 and reading.tokens[following - 1].word == "than"
    return (
        near
        and (
            factor_end(reading, following) != NONE
            or reading.quantities[reading.tokens[following].quantity].form == "fraction"
        )
        if tag_at(reading.tokens, following) == "NUM"
        else False
    )


def degree_of(tokens: list[Token], first: int, stop: int) -> int:
    """1 for the first of more, taller or heavier; -1 for less and its like; 0 if there is none."""
    return next(
        (1 if token.kind == "more" else -1 for token in tokens[first:stop] if token.kind in ("more", "less")), 0
    )


def margin(mention: Mention, tokens: list[Token], event: Event) -> tuple[int, int] | None:
    """Read "taller than Al by 2 inches"; returns the words for the other side."""
    than = find_word(tokens, event.first, mention.at, ("than",))
    sign = degree_of(tokens, event.first, than)
    if tokens[mention.at - 1].word != "by" or than == mention.at or not sign:
        return None
    mention.comparison = Comparison(
        Mention(mention.at, mention.event), sign, mention.number, None, "share" in mention.flags
    )
    mention.party = mention.where = frozenset()
    return than + 1, mention.at - 1


def _slot_for(tokens: list[Token], at: int, mention: Mention, story: list[Mention]) -> str:
    """Which of the mention's slots a word after "than" would fill: the one that it fills elsewhere, if any."""
    token, before = tokens[at], tokens[at - 1]
    word = key(token)
    if mention.thing in CURRENCY and before.word in ("from", "on", "for", "selling") and mention.where:
        return "where"
    if token.tag == "NAME" and word_at(tokens, at + 1) == "'s" and mention.owner and not mention.party:
        return "owner"
    for name in ("owner", "sort", "party", "where"):
        if (name != "party" or mention.party) and any(word in told.slot(name) for told in story):
            return name
    if token.tag == "NAME" or token.kind in word_class("people"):
        return "party" if before.word == "to" else "owner"
    if before.word == "the" and mention.owner and not mention.where:
        return "owner"
    return "sort" if token.tag == "ADJ" or before.word in ("than", "as") else "where"


def _names_a_thing(tokens: list[Token], at: int, mention: Mention, story: list[Mention]) -> bool:
    word = key(tokens[at])
    if mention.thing in CURRENCY and tokens[at - 1].word in ("from", "on", "for", "selling"):
        return False  # what is made from dolls is still money
    if (
        word in mention.sort
        or mention.owner
        and word != mention.thing
        and any(word in told.owner for told in story)
        and tokens[at].kind in word_class("people")
    ):
        return False
    if (
        mention.thing in word_class("measures")
        and word not in word_class("measures")
        and (mention.owner or mention.verb == "weigh")
        and mention.verb in ("be", "weigh")
    ):
        return False  # what is longer than the snake is longer in inches
    contents = (
        tokens[at].form == "plural" and tokens[at - 1].word == "than" and any(word in told.sort for told in story)
    )
    return contents or any(word == told.thing for told in story)


def _changes(
    other: Mention, mention: Mention, tokens: list[Token], span: range, story: list[Mention]
) -> dict[str, set[str]]:
    """Set the other side's thing and verb, and return the slots that its words fill."""
    said = Mention(span.start, mention.event)
    note_context(said, tokens, span)
    changes = {"when": set(said.when)} if said.when else {}
    for i in span:
        token, word = tokens[i], key(tokens[i])
        if token.tag == "VERB" and token.lemma not in ("do", "be") and tokens[i - 1].word != "to":
            other.verb, other.role = token.lemma, role_of(token, particles(tokens, i, span.stop))
        elif token.word in ("him", "her", "me") and i >= span.stop - 2:
            changes.setdefault("owner", set()).update(person(tokens, i, mention.owner))
        elif token.word in ("he", "she") and not mention.owner <= person(tokens, i):
            changes.setdefault("owner", set()).update(person(tokens, i))
        elif not is_content(tokens, i) or word in said.when or word == mention.thing or token.kind == "time":
            continue
        elif _names_a_thing(tokens, i, mention, story):
            other.also += (word,) * (other.thing != mention.thing)
            other.thing = word if other.thing == mention.thing else other.thing
            changes.setdefault("sort", set())
        elif not (token.tag == "NOUN" and holder(tokens, i) != {token.lemma.lower()}):
            changes.setdefault(_slot_for(tokens, i, mention, story), set()).add(word)
    return changes


def fill_other_side(mention: Mention, tokens: list[Token], span: range, story: list[Mention]) -> None:
    """The other side is the mention over again, but for what the words after "than" change."""
    assert mention.comparison
    other = mention.comparison.other
    other.thing, other.verb, other.role, other.flags = mention.thing, mention.verb, mention.role, set(mention.flags)
    other.per, other.per_sort = mention.per, mention.per_sort
    span = range(span.start, find_tag(tokens, span.start + 1, span.stop, ("NUM",)))
    changes = _changes(other, mention, tokens, span, story)
    for name in (*SLOTS, "party"):
        setattr(other, name, frozenset(changes.get(name, mention.slot(name))))
    marked = flags_of(tokens, span.start, span.stop) & _TIME_FLAGS
    if marked:
        other.flags = other.flags - _TIME_FLAGS | marked
    elif (other.thing, other.verb, other.role, other.words()) == (
        mention.thing,
        mention.verb,
        mention.role,
        mention.words(),
    ):
        other.flags.add("unnamed")
