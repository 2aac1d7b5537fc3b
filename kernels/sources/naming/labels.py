"""The label of one unknown among several: the question's measure, said of the thing that the unknown stands for."""

from ...text.lexicon import known_senses
from ...text.reading import NONE, Reading, Token
from ...text.units import plural as plural_unit
from ...text.units import unit_named
from .casts import Member
from .lexicon import lexicon
from .phrases import NOMINAL, as_written, is_plural, is_unit, phrase_first, phrase_stop, plural, quote, singular
from .requests import Request
from .scene import Scene

_SIZES = {
    "age": ("older", "younger"),
    "length": ("longer", "shorter"),
    "speed": ("faster", "slower"),
    "height": ("taller", "shorter"),
    "weight": ("heavier", "lighter"),
}
_RESULTS = {"win": "won", "loss": "lost", "tie": "tied"}
_PLACING = ("on", "in", "at", "by", "from", "during")


def member_label(scene: Scene, member: Member, request: Request) -> str:
    if member.label:
        return member.label
    if (
        member.key in ("larger", "smaller", "smallest", "middle", "largest")
        or member.key in lexicon().classes["ordinal"]
    ):
        return _marked_label(scene, member, request)
    tokens = scene.reading.tokens
    if member.key in ("i", "you"):
        return f"{'my' if member.key == 'i' else 'your'} {_measure_or_thing(request)}"
    index = _best_mention(scene, member, request)
    first, stop = _name_span(scene, index)
    name, head = quote(scene.reading, first, stop), tokens[stop - 1]
    if head.tag == "LETTER" and stop - first == 1:
        return name
    before = first - 1 - (first > 1 and tokens[first - 1].tag in ("DET", "POSS"))
    placed = head.kind in ("day", "month") or (head.tag == "NAME" and tokens[before].word not in ("by", "from"))
    if placed and before >= 0 and tokens[before].word in _PLACING and request.measure:
        return f"{_measure_or_thing(request)} {tokens[before].word} {name}"
    owns = (head.tag == "NAME" and request.measure not in ("cost", "price")) or (
        head.lemma in lexicon().classes["kin"] and not is_plural(head) and request.measure != "count"
    )
    if request.measure in ("count", "amount", ""):
        return _thing_label(scene, request, name, stop - 1, owns)
    if head.lemma in lexicon().nouns:
        return name
    if owns:
        return f"{name}'s {request.measure}"
    if request.measure.startswith("amount"):
        return f"amount {tokens[before].word if tokens[before].word in _PLACING else 'for'} {name}"
    where = before >= 0 and tokens[before].word in _PLACING and head.tag != "NAME"
    if where and request.measure in ("speed", "time", "distance"):
        return f"{request.measure} {quote(scene.reading, before, stop)}"
    if head.kind == "person" and request.measure in lexicon().classes["price"]:
        return f"{request.measure} for {_one(name)}"
    several = is_plural(head) or head.tag not in NOMINAL or tokens[max(first - 1, 0)].kind in ("article", "each")
    return _measured(request.measure, name, several)


def _measure_or_thing(request: Request) -> str:
    return request.thing or "amount" if request.measure in ("count", "amount", "") else request.measure


def _measured(measure: str, name: str, is_kind: bool) -> str:
    link = "for" if measure in ("time", "charge", "fee") else "of"
    if (measure in lexicon().classes["price"] or measure in ("weight", "value")) and is_kind:
        return f"{measure} {link} {_one(name)}"
    return f"{measure} {link} the {name}"


def _one(name: str) -> str:
    return f"{'an' if name[0] in 'aeiou' else 'a'} {singular(name)}"


def _thing_label(scene: Scene, request: Request, name: str, head: int, owns: bool) -> str:
    token = scene.reading.tokens[head]
    thing = request.thing if singular(request.thing) not in lexicon().classes["sort"] else ""
    distinct = thing and singular(thing) != singular(token.word)
    if done := _RESULTS.get(scene.keys[head]) if token.tag == "VERB" else None:
        return f"{thing or 'games'} {done}"
    if token.tag not in NOMINAL:
        return f"{name} {thing or request.thing}".strip()
    if owns and distinct and request.measure == "amount" and not _acts(scene, head):
        return f"{name} {thing}"  # "Sumatran coffee"
    if owns and distinct:
        return f"{name}'s {thing}"
    if request.measure == "count" and token.tag == "NOUN":
        if distinct and thing in lexicon().classes["sold to"]:
            return f"{singular(name)} {thing}"
        return name if is_plural(token) else plural(name)
    return name


def _acts(scene: Scene, name: int) -> bool:
    """Whether the name is ever a subject or an owner, as that of a sort of goods is not."""
    tokens = scene.reading.tokens
    return any(
        tokens[index].arc in ("subject", "owner", "conjunction") for index in scene.mentions.get(scene.keys[name], ())
    )


def _marked_label(scene: Scene, member: Member, request: Request) -> str:
    tokens = scene.reading.tokens
    word = member.key
    if word in ("larger", "smaller"):
        word = _SIZES.get(request.measure, ("larger", "smaller"))[word == "smaller"]
    marked = [index for key in ("larger", "smaller", "first", "second") for index in scene.mentions.get(key, ())]
    nouns = [tokens[i + 1].lemma for i in marked if i + 1 < len(tokens) and tokens[i + 1].tag == "NOUN"]
    noun = nouns[0] if nouns else singular(request.thing) or request.measure or "number"
    if noun in lexicon().classes["combining"] or not noun.isalpha() or noun in ("count", "smaller", "larger"):
        noun = "number"
    if request.measure == "count" and singular(request.thing) == noun != "number":
        return f"{word} number of {plural(request.thing)}"
    if request.measure in ("", "value", singular(noun)) or noun in lexicon().nouns:
        return f"{word} {noun}"
    measure = _measure_or_thing(request)
    if singular(measure) == noun:
        return f"{word} {measure}"
    return (
        f"{measure} {'for' if request.measure == 'count' or measure.startswith('amount') else 'of'} the {word} {noun}"
    )


def _best_mention(scene: Scene, member: Member, request: Request) -> int:
    """The question's own wording if it has any."""
    tokens = scene.reading.tokens
    mentions = [index for index in scene.mentions[member.key] if tokens[index].tag not in ("PRON", "VERB")]
    asked = next((index for index in mentions if request.first <= index < request.stop), member.token)
    if asked + 1 < len(tokens) and tokens[asked + 1].word in ("and", "or") and not is_plural(tokens[asked]):
        # "baseball and football cards" leaves out a noun that another mention may have.
        return max([asked, *mentions], key=lambda index: _name_span(scene, index)[1] - index)
    return asked


def _name_span(scene: Scene, index: int) -> tuple[int, int]:
    """The phrase round a key, less its count, its owner and what it owns."""
    tokens = scene.reading.tokens
    first = index
    start = phrase_first(tokens, index)
    while first > start and tokens[first - 1].tag not in ("NUM", "POSS") and scene.keys[first - 1]:
        first -= 1
    stop = max(phrase_stop(tokens, index, scene.sentence(index)[1]), index + 1)
    for later in range(index + 1, stop):
        if tokens[later].tag == "POSS" and not is_plural(tokens[index]):
            return first, later
    return first, stop


def _is_thing(noun: Token) -> bool:
    actor = noun.kind in ("person", "group", "place")
    stand_in = any(noun.lemma in lexicon().classes[name] for name in ("sort", "empty"))
    return bool(known_senses(noun.word)) and not (actor or stand_in or is_unit(noun))


def _rate_name(unit: str) -> str:
    top, _, per = unit.partition("/")
    return f"{plural_unit(top)} per {per}"


def number_label(reading: Reading, token: int, request: Request) -> str:
    """ "amount at 4%", "25% solution", "$7 tickets"."""
    tokens = reading.tokens
    quantity = reading.quantities[tokens[token].quantity]
    number = as_written(reading, tokens[token])
    unit = quantity.unit.name.split("/")[0] if quantity.unit else ""
    if unit == "dollar":
        number = f"${float(quantity.value):,.{0 if quantity.value.denominator == 1 else 2}f}"
    elif unit not in ("%", "") and number[0].isdigit() and number[-1].isdigit():
        number = (
            f"{number} {_rate_name(quantity.unit.name)}"
            if quantity.unit and "/" in quantity.unit.name
            else f"{number}-{unit}"
        )
    elif not unit and [t.tag for t in tokens[token + 1 : token + 3]] == ["NOUN", "NOUN"]:
        number = f"{number}-{tokens[token + 1].lemma}"
    elif not unit and quantity.noun != NONE and singular(tokens[quantity.noun].word) != singular(request.thing):
        number = f"{number}-{tokens[quantity.noun].lemma}"
    if request.measure not in ("count", "amount") or request.unit in ("dollar", "cent"):
        measure = "amount" if request.measure.startswith("amount") or not request.measure else request.measure
        return f"{measure} at {number}"
    thing = request.thing if singular(request.thing) not in lexicon().classes["partitive"] | {"each", "size"} else ""
    if not thing or unit_named(thing) or (unit == "%" and not known_senses(thing)):
        stop = phrase_stop(tokens, token, len(tokens))
        nouns = [tokens[i] for i in (stop - 1, quantity.of, quantity.owner) if i != NONE]
        thing = next((noun.word for noun in nouns if noun.tag == "NOUN" and _is_thing(noun)), "")
        thing = thing or (
            tokens[quantity.per].word if quantity.per != NONE and not is_unit(tokens[quantity.per]) else ""
        )
    if not thing or number.replace(".", "").isdigit():
        if thing:
            return f"{thing} at {number}"
        return f"{'number' if request.measure == 'count' else 'amount'} at {number}"
    return f"{number} {plural(thing) if request.measure == 'count' else singular(thing)}"
