"""The parts of a problem's questions, each with its marks and its words."""

from typing import NamedTuple

from ...text.reading import NONE
from ...text.units import Unit, unit_at
from .figures import measure_of
from .lexicon import lexicon, mask
from .scene import Mention, Scene, stem


class Request(NamedTuple):
    mention: Mention
    marks: int  # "<" marks are those of its opening words, where "how fast" and "the speed" stand
    unit: Unit | None
    noun: str  # what "how many" counts
    label: str


def read_requests(scene: Scene) -> list[Request]:
    return [request(scene, q.first, q.stop, q.unit) for q in scene.reading.questions if q.stop > q.first]


def question_marks(scene: Scene, requests: list[Request]) -> int:
    """The last question's marks, with those that show it to be about something that the story never mentions."""
    if not requests:
        return scene.everywhere << 3 * lexicon().width
    first, stop = requests[-1].mention.first, requests[-1].mention.stop
    told = {*scene.stems[:first], *scene.stems[stop:]}
    things = [i for i in range(first, stop) if scene.stems[i] and scene.tokens[i].tag in ("NOUN", "NAME")]
    new = [i for i in things if scene.stems[i] not in told and not scene.cued(i, "unannounced")]
    marks = requests[-1].marks
    if new and first and all(token.quantity == NONE for token in scene.tokens[first : scene.sentence(first)[1]]):
        marks |= mask("stranger") * (len(new) == len(things))
        marks |= mask("strange_name") * any(scene.tokens[i].tag == "NAME" for i in new)
    return marks


def request(scene: Scene, first: int, stop: int, unit: Unit | None) -> Request:
    width = lexicon().width
    mention = scene.mention(first, stop)
    head = scene.find("head", first, min(stop, first + 8))
    opening = scene.cues_in(first, min(stop, first + 3 if head == NONE else head + 2))
    many = scene.find("many", first, min(stop, first + 6))
    most = scene.find("greatest", first, min(stop - 2, first + 4))  # "the most tacos"
    if many == NONE and most != NONE and scene.words[most + 1] == "most" and scene.tokens[most + 2].form == "plural":
        many, opening = most, opening | mask("many")
    noun = label = ""
    if many != NONE:
        opening |= scene.cues[many]
        noun, label, unit = _counted(scene, many + 2, stop, unit)
    marks = mention.cues | opening << width | scene.everywhere << 3 * width
    if unit:
        marks |= mask(measure_of(unit))
    if head != NONE and scene.words[head] != scene.tokens[head].lemma and scene.tokens[head].tag == "NOUN":
        marks |= mask("plural")
    return Request(mention, marks, unit, noun, label)


def _counted(scene: Scene, first: int, stop: int, unit: Unit | None) -> tuple[str, str, Unit | None]:
    """What "how many" counts. The unit in "how many 42-cent stamps" is the stamp's, not the answer's."""
    if first < stop and scene.tokens[first].quantity != NONE:
        first, unit = first + 1 + (scene.cued(first + 1, "tally") or bool(unit_at(scene.words, first + 1))), None
    for i in range(first, min(first + 4, stop)):
        found = unit_at(scene.words, i)
        if found:
            return stem(found[0].name), scene.words[i], unit or found[0]
        if i > first and scene.tokens[i].quantity != NONE:  # "how many were worth 3 points" counts no points
            break
        if scene.tokens[i].tag == "NOUN":
            last = i + (i + 1 < stop and scene.tokens[i + 1].tag == "NOUN")
            return stem(scene.tokens[last].lemma), scene.name_at(i), unit
    return "", "", unit


def parts(scene: Scene, whole: Request) -> list[Request]:
    """ "The speed of the boat and of the current" is two requests."""
    first, stop = whole.mention.first, whole.mention.stop
    cuts = [i for i in range(first + 1, stop - 1) if scene.words[i] == "and" and not scene.cued(i, "and_back")]
    between = scene.find("between", first, stop)
    cuts = [i for i in cuts if between == NONE or i < between]
    if not cuts:
        return [whole]
    return [request(scene, a, b, whole.unit) for a, b in zip([first, *cuts], [*cuts, stop], strict=True)]
