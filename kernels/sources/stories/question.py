"""The question as a mention with no number; for "how many more", with the other side of the comparison."""

from ...text.reading import NONE, Reading, Token
from .comparing import degree_of, past_scaling
from .events import VERBAL, Event, find_tag, find_word, person, tag_at, word_at
from .lexicon import MONEY, word_class
from .mention import NO_WORDS, Comparison, Mention
from .phrases import flags_of, joined_things, key, note_context, note_rate, noun_phrase


def _past_opening(tokens: list[Token], asked: Mention, stop: int) -> int:
    """Past "how many" or "what is the total number of"."""
    at = asked.at + 1
    if tokens[asked.at].word == "how" and at < stop:
        asked.flags.add(f"how {tokens[at].word}")
        return at + 1
    while at < stop and (tokens[at].lemma in word_class("opening") or tokens[at].tag in ("AUX", "POSS")):
        at += 1
    return at


def _name_thing(tokens: list[Token], asked: Mention, start: int, stop: int) -> int:
    start += tag_at(tokens, start) == "COMP"
    if tag_at(tokens, start) == "NUM":  # "how many 5 dollar toys"
        start += 1 + (tokens[start].kind != "money")
    phrase = noun_phrase(tokens, start, stop)
    if phrase.thing and tokens[phrase.head].tag == "NAME" and word_at(tokens, start - 1) == "amount":
        return start  # "the total amount Al spent"
    asked.thing, asked.sort = phrase.thing, phrase.sort
    asked.also = joined_things(tokens, phrase.stop, stop)
    if phrase.thing == MONEY and tokens[phrase.head].word != "money":
        asked.flags.add("in dollars")
    if phrase.thing in word_class("money"):
        asked.thing, asked.sort, asked.where = MONEY, NO_WORDS, phrase.sort
    elif phrase.thing in word_class("attributes"):  # "the weight of the box" is in whatever unit the story has
        asked.thing, asked.sort, asked.where = "", NO_WORDS, phrase.sort
    if (
        tokens[asked.at].word == "what"
        and asked.role in ("cost", "spend")
        and word_at(tokens, asked.at + 1) in ("do", "does", "did", "will", "would")
    ):
        asked.thing, asked.sort, asked.also = MONEY, NO_WORDS, ()
        return asked.at + 2
    if phrase.head > start and word_at(tokens, start + 1) == "'s":
        asked.owner = frozenset([tokens[start].lemma.lower()])
    return max(phrase.stop, min(start, stop))


def _other_side(tokens: list[Token], event: Event, after: int, links: tuple[str, ...]) -> range:
    """The words after "than", up to the verb in "how many more cats than dogs does he have"."""
    than = find_word(tokens, after, event.stop, links)
    stop = find_tag(tokens, than, event.stop, VERBAL) if than < event.verb else event.stop
    return range(than, stop)


def read_question(reading: Reading, first: int, event: Event, index: int) -> tuple[Mention, range]:
    """Also the tokens that name the other side of a comparison."""
    tokens = reading.tokens

    margin = tokens[first].word == "by" or word_at(tokens, first - 1) == "by"
    first += tokens[first].tag in ("PREP", "ADV") and tag_at(tokens, first + 1) == "WH"
    asked = Mention(first, index, owner=event.owner, verb=event.lemma, role=event.role, flags=set(event.flags))
    start = _past_opening(tokens, asked, event.stop)
    start += word_at(tokens, start) in ("dozen", "dozens")
    scaled = word_at(tokens, start) == "times" and (
        word_at(tokens, start + 1) == "as" or tag_at(tokens, start + 1) == "COMP"
    )
    asked.flags |= {"ratio"} if scaled else set()
    start = past_scaling(tokens, start + 1, event.stop) if scaled else start
    after = _name_thing(tokens, asked, start, event.stop)
    difference = find_word(tokens, first, event.stop, ("difference",)) < event.stop
    other = _other_side(tokens, event, after, ("and",) if difference else ("than", "compared", *["as"] * scaled))
    own = (*range(event.first, first), *range(after, other.start), *range(other.stop, event.stop))
    note_context(asked, tokens, [i for i in own if i != event.verb and tokens[i].lemma.lower() not in event.owner])
    asked.flags |= flags_of(tokens, event.first, other.start) | flags_of(tokens, other.stop, event.stop)
    note_rate(asked, tokens, after, event.stop)
    if difference and not asked.owner:  # "the difference between your score and Al's"
        asked.owner = NO_WORDS.union(
            *(person(tokens, i) for i in range(first, other.start) if tokens[i].word in ("your", "my"))
        )
    if asked.thing == MONEY and not asked.per and (periods := asked.where & word_class("long")) and not asked.maybe_per:
        named = [token for token in tokens[first:after] if token.tag in ("ADJ", "ADV") and key(token) in periods]
        asked.per = key(named[0]) if named else ""  # "his annual salary"
    for at in range(after, event.stop - 1):
        if tokens[at].word == "first" and tokens[at + 1].quantity != NONE:  # "on the first two trips"
            count = min(int(reading.quantities[tokens[at + 1].quantity].value), 9)
            asked.where |= {f"#{order + 1}" for order in range(count)}
    _settle_verb(tokens, asked, event, start)
    if word_at(tokens, event.verb + 1) in ("or", "and") and tag_at(tokens, event.verb + 2) in ("VERB", "NOUN"):
        asked.other_verb = tokens[event.verb + 2].lemma
    _name_unit(tokens, asked, event)
    reach = find_word(tokens, start, min(max(start + 3, after + 1), event.stop), ("the",))  # not "the smaller fish"
    sign = degree_of(tokens, start, reach) or int(difference or scaled)
    sign = (
        sign
        or int(margin)
        or int(tokens[first].word == "how" and asked.verb in ("increase", "decrease") and not asked.thing)
    )
    if sign or asked.flags >= {"extra", "need"}:
        asked.flags.add("more")
    if sign and (other or not asked.has("need", "remaining", "can", "left") and asked.verb != "take"):
        asked.comparison, asked.also = Comparison(Mention(first, index), sign), ()
    return asked, range(other.start + 1, other.stop)


def _name_unit(tokens: list[Token], asked: Mention, event: Event) -> None:
    """ "How long, in hours" and "what is its height in inches"."""
    instructed = find_word(tokens, event.stop, len(tokens), ("answer",))
    for at in (*range(event.first + 1, event.stop), *range(instructed, len(tokens))):
        unit = key(tokens[at])
        named = tokens[at - 1].word == "in" and tokens[at].form == "plural" and "how many" not in asked.flags
        if named and (unit in word_class("durations") or unit in word_class("measures") or unit == "cent"):
            asked.thing, asked.where = unit, asked.where - {unit}
            asked.flags.add("unit named")


def _deeds(tokens: list[Token]) -> set[str]:
    return {token.word for token in tokens if token.tag == "VERB"}


def _settle_verb(tokens: list[Token], asked: Mention, event: Event, start: int) -> None:
    if word_at(tokens, event.verb) == "left" and event.role != "state":
        asked.flags.discard("left")
    if event.lemma == "have" and word_at(tokens, event.verb + 1) == "to":
        asked.flags.add("need")
    if not event.subject:
        asked.flags.add("subject")
        if (
            event.lemma == "be" and "how many" in asked.flags and asked.thing not in word_class("durations")
        ):  # "are girls"
            kind = noun_phrase(tokens, event.verb + 1 + ("not" in asked.flags), event.stop)
            if said := kind.sort | {kind.thing} - {"", asked.thing}:
                asked.sort |= said
                asked.flags.add("of")
    if undone := {word for word in asked.sort | asked.where if word.startswith("un") and word[2:] in _deeds(tokens)}:
        asked.sort, asked.where = asked.sort - undone, asked.where - undone  # "unsold" is what is left
        asked.flags = asked.flags - {"of"} | {"left"}
    if tokens[asked.at].tag == "VERB" or event.verb == NONE:  # "find the cost", "how many in all"
        asked.verb, asked.role = "be", "state"
    if "extra" in asked.flags and word_at(tokens, start) == "extra" and "need" not in asked.flags:
        asked.flags.add("left")
    if asked.verb == "take":
        if word_at(tokens, start) in ("longer", "time"):
            asked.flags.add("how long")
        impersonal = find_word(tokens, event.first, event.stop, ("it",)) < event.stop
        if impersonal or "how long" in asked.flags or asked.thing in word_class("durations"):
            asked.role, asked.owner = "state", asked.party
