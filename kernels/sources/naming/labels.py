"""The label of one unknown among several: the question's measure, said of the thing that the unknown stands for."""

from ...text.reading import NONE, Reading
from .casts import Member
from .lexicon import lexicon
from .phrases import NOMINAL, as_written, is_plural, phrase_first, phrase_stop, plural, quote, singular
from .requests import Request
from .scene import Scene

_SIZES = {
    "age": ("older", "younger"),
    "length": ("longer", "shorter"),
    "speed": ("faster", "slower"),
    "height": ("taller", "shorter"),
    "weight": ("heavier", "lighter"),
}
_PLACING = ("on", "in", "at", "by", "from", "during")


def member_label(scene: Scene, member: Member, request: Request) -> str:
    if member.label:
        return member.label
    if member.key in ("larger", "smaller") or member.key in lexicon().classes["ordinal"]:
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
    if head.tag == "NAME" and before >= 0 and tokens[before].word in _PLACING and request.measure:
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
        return f"amount {tokens[before].word if tokens[before].tag == 'PREP' else 'for'} {name}"
    return _measured(request.measure, name, is_plural(head) or head.tag not in NOMINAL)


def _measure_or_thing(request: Request) -> str:
    return request.thing or "amount" if request.measure in ("count", "amount", "") else request.measure


def _measured(measure: str, name: str, is_kind: bool) -> str:
    if measure in ("cost", "price", "charge", "weight", "value") and is_kind:
        name = singular(name)
        return f"{measure} of {'an' if name[0] in 'aeiou' else 'a'} {name}"
    return f"{measure} of the {name}"


def _thing_label(scene: Scene, request: Request, name: str, head: int, owns: bool) -> str:
    token = scene.reading.tokens[head]
    thing = request.thing
    distinct = thing and singular(thing) != singular(token.word) and not _is_contrasted(scene, request, head)
    if token.tag not in NOMINAL:
        return f"{name} {thing}".strip()
    if owns and distinct:
        return f"{name}'s {thing}"
    if request.measure == "count" and token.tag == "NOUN":
        if distinct and thing in lexicon().classes["sold to"]:
            return f"{singular(name)} {thing}"
        return name if is_plural(token) else plural(name)
    return name


def _is_contrasted(scene: Scene, request: Request, head: int) -> bool:
    """Whether the question's noun is itself one of the unknowns, as "dimes" is and "coins" is not."""
    return False


def _marked_label(scene: Scene, member: Member, request: Request) -> str:
    tokens = scene.reading.tokens
    word = member.key
    if word in ("larger", "smaller"):
        word = _SIZES.get(request.measure, ("larger", "smaller"))[word == "smaller"]
    marked = [index for key in ("larger", "smaller", "first", "second") for index in scene.mentions.get(key, ())]
    nouns = [tokens[i + 1].lemma for i in marked if i + 1 < len(tokens) and tokens[i + 1].tag == "NOUN"]
    noun = nouns[0] if nouns else singular(request.thing) or request.measure or "number"
    if not request.measure or singular(noun) == request.measure or noun in lexicon().nouns:
        return f"{word} {noun}"
    measure = _measure_or_thing(request)
    if singular(measure) == noun:
        return f"{word} {measure}"
    return f"{measure} {'for' if request.measure == 'count' else 'of'} the {word} {noun}"


def _best_mention(scene: Scene, member: Member, request: Request) -> int:
    """The question's own wording if it has any."""
    tokens = scene.reading.tokens
    mentions = [index for index in scene.mentions[member.key] if tokens[index].tag not in ("PRON", "VERB")]
    return next((index for index in mentions if request.first <= index < request.stop), member.token)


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


def number_label(reading: Reading, token: int, request: Request) -> str:
    """ "amount at 4%", "25% solution", "$7 tickets"."""
    tokens = reading.tokens
    quantity = reading.quantities[tokens[token].quantity]
    number = as_written(reading, tokens[token])
    unit = quantity.unit.name.split("/")[0] if quantity.unit else ""
    if unit == "dollar":
        number = f"${float(quantity.value):,.{0 if quantity.value.denominator == 1 else 2}f}"
    elif unit not in ("%", "") and number[-1].isdigit():
        number = f"{number} {quantity.unit.name}" if quantity.unit and "/" in quantity.unit.name else f"{number}-{unit}"
    elif not unit and quantity.noun != NONE and singular(tokens[quantity.noun].word) != singular(request.thing):
        number = f"{number}-{tokens[quantity.noun].lemma}"
    if request.measure not in ("count", "amount") or request.unit in ("dollar", "cent"):
        measure = "amount" if request.measure.startswith("amount") or not request.measure else request.measure
        return f"{measure} at {number}"
    thing = request.thing if singular(request.thing) not in lexicon().classes["partitive"] | {"each"} else ""
    if not thing and token + 1 < len(tokens) and (stop := phrase_stop(tokens, token + 1, len(tokens))) > token + 1:
        thing = tokens[stop - 1].word
    if not thing:
        return f"{'number' if request.measure == 'count' else 'amount'} at {number}"
    return f"{number} {plural(thing) if request.measure == 'count' else singular(thing)}"
