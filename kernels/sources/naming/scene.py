"""An index of a problem's words, and the evidence that ties a word to an unknown."""

from collections.abc import Sequence

from ...text.reading import NONE, Reading, Token
from .lexicon import lexicon
from .phrases import CONTENT
from .terms import Role

# Distances are in tokens. A joint ("and", a comma) counts as five more, and nothing reaches across sentences.
JOINT, REACH = 5, 25
NEARNESS, COMPARISON, SIZE, USUAL_SIZE = 3.0, 3.0, 4.0, 0.4


class Scene:
    """What does not depend on the equations. A key is a lemma that can tell one unknown from another."""

    def __init__(self, reading: Reading) -> None:
        words = lexicon()
        aliases, joints, empty = words.aliases, words.classes["joint"], words.classes["empty"]
        self.reading = reading
        self.keys: list[str] = []  # by token; "" for none
        self.places: list[int] = []
        self.mentions: dict[str, list[int]] = {}
        self._comparisons: dict[int, tuple[int, int] | None] = {}
        tokens = reading.tokens
        gaps = 0
        for index, token in enumerate(tokens):
            word, tag = token.word, token.tag
            if word in joints:
                gaps += JOINT
            self.places.append(index + gaps + token.sentence * REACH)
            key = ""
            if tag == "COMP":
                if index and tokens[index - 1].tag in ("DET", "POSS", "CONJ", "PUNCT"):
                    key = aliases.get(word, "")
            elif tag in CONTENT or tag == "VERB" or word in aliases:
                key = aliases.get(word) or aliases.get(token.lemma, token.lemma)
            elif token.referent != NONE and token.referent < index:
                key = self.keys[token.referent] if tag == "PRON" else ""
            elif word in ("i", "my", "me", "you", "your"):
                key = "you" if word[0] == "y" else "i"
            if key in empty or (tag != "COMP" and word in words.adjectives and not _before_a_noun(tokens, index)):
                key = ""
            self.keys.append(key)
            if key:
                self.mentions.setdefault(key, []).append(index)

    def sentence(self, token: int) -> tuple[int, int]:
        return self.reading.sentences[self.reading.tokens[token].sentence]

    def than(self, token: int) -> tuple[int, int] | None:
        """For a number that compares: 1 for more, -1 for less or 0 for times, and where its base starts."""
        if token not in self._comparisons:
            self._comparisons[token] = self._read_comparison(token)
        return self._comparisons[token]

    def _read_comparison(self, token: int) -> tuple[int, int] | None:
        tokens, classes = self.reading.tokens, lexicon().classes
        stop = self.sentence(token)[1]
        direction = None
        for index in range(token + 1, min(token + 5, stop)):
            word = tokens[index].word
            if tokens[index].tag == "NUM" or word in classes["joint"]:
                break
            if word in ("times", "as") or (word == "of" and self._is_share(token)):
                direction = 0
            elif direction is None and tokens[index].tag == "COMP":
                direction = -1 if word in classes["small"] else 1
            if direction is not None:
                break
        if direction is None and self.reading.quantities[tokens[token].quantity].form == "multiplier":
            direction, index = 0, token
        if direction is None:
            return self._exceeds(token)
        return direction, self._base(index, stop, direction)

    def _is_share(self, token: int) -> bool:
        quantity = self.reading.quantities[self.reading.tokens[token].quantity]
        return quantity.value < 1 or (quantity.unit is not None and quantity.unit.name == "%")

    def _base(self, index: int, stop: int, direction: int) -> int:
        """After "than", or after the second "as" of "as many cats as"."""
        tokens = self.reading.tokens
        opens = index + (tokens[index].word != "as")
        if direction or (opens < stop and (tokens[opens].word == "as" or tokens[opens].tag == "COMP")):
            for later in range(opens + (not direction), stop):
                if tokens[later].word in ("than", "as"):
                    return later + 1
        return index + 1

    def _exceeds(self, token: int) -> tuple[int, int] | None:
        tokens = self.reading.tokens
        if token and tokens[token - 1].word == "by":
            for index in range(self.sentence(token)[0], token):
                if tokens[index].lemma in ("exceed", "outnumber"):
                    return 1, index + 1
        return None


def _before_a_noun(tokens: list[Token], index: int) -> bool:
    """ "the old pump" tells one pump from another, and "twice as old as" does not."""
    return index + 1 < len(tokens) and tokens[index + 1].tag in ("NOUN", "PRON") and tokens[index - 1].word != "how"


def affinities(scene: Scene, keys: Sequence[str], roles: Sequence[Role], root: Sequence[float]) -> list[list[float]]:
    """How strongly each key belongs to each unknown."""
    table = [[0.0] * len(root) for _ in keys]
    mentions = [scene.mentions.get(key, ()) for key in keys]
    tokens = scene.reading.tokens
    for role in roles:
        comparison = scene.than(role.token) if tokens[role.token].quantity != NONE else None
        if comparison and (comparison[0] != 0) == (role.slot == NONE):
            _add_comparison(scene, table, mentions, role, *comparison)
        elif role.slot != NONE:
            _add_nearness(scene, table, mentions, role)
    _add_sizes(scene, table, keys, root)
    return table


def _add_nearness(scene: Scene, table: list[list[float]], mentions: Sequence[Sequence[int]], role: Role) -> None:
    if "respectively" in (token.word for token in scene.reading.tokens[role.token : scene.sentence(role.token)[1]]):
        return
    places = scene.places
    here = places[role.token]
    for row, indices in zip(table, mentions, strict=True):
        distance = min([abs(places[index] - here) for index in indices], default=REACH)
        if distance < REACH:
            row[role.slot] += NEARNESS * (1 - distance / REACH)


def _add_comparison(
    scene: Scene, table: list[list[float]], mentions: Sequence[Sequence[int]], role: Role, direction: int, start: int
) -> None:
    first, stop = scene.sentence(role.token)
    found = sorted((index, row) for row, indices in enumerate(mentions) for index in indices if first <= index < stop)
    base = next((row for index, row in found if index >= start), NONE)
    subject = next((row for index, row in reversed(found) if index < start and row != base), NONE)
    if direction:
        subjects, bases = (role.opposite, role.beside) if direction > 0 else (role.beside, role.opposite)
    else:
        subjects, bases = (role.opposite, (role.slot,)) if not role.divides else ((role.slot,), role.opposite)
    for row, slots in ((base, bases), (subject, subjects)):
        if row != NONE:
            for slot in slots:
                table[row][slot] += COMPARISON / len(slots)


def _add_sizes(scene: Scene, table: list[list[float]], keys: Sequence[str], root: Sequence[float]) -> None:
    classes = lexicon().classes
    largest, smallest = root.index(max(root)), root.index(min(root))
    for row, key in zip(table, keys, strict=True):
        if key in ("larger", "smaller"):
            row[largest if key == "larger" else smallest] += 3 * SIZE
        elif key in classes["often large"]:
            row[largest] += USUAL_SIZE
        elif key in classes["often small"]:
            row[smallest] += USUAL_SIZE
    if len(keys) == len(root) and (ratio := _ratio(scene, len(root))):
        start, values = ratio
        first = scene.sentence(start)[0]
        order = sorted(range(len(keys)), key=lambda row: _first_from(scene.mentions.get(keys[row], ()), first))
        by_size = sorted(range(len(root)), key=root.__getitem__)
        for slot, term in zip(by_size, sorted(range(len(values)), key=values.__getitem__), strict=True):
            table[order[term]][slot] += 2 * SIZE


def _first_from(indices: Sequence[int], first: int) -> tuple[int, int]:
    return min((index for index in indices if index >= first), default=1 << 30), min(indices, default=0)


def _ratio(scene: Scene, terms: int) -> tuple[int, list[float]] | None:
    """The first run such as "5 to 3" or "2:3:4" with that many terms."""
    tokens, quantities = scene.reading.tokens, scene.reading.quantities
    for start in range(len(quantities) - terms + 1):
        run = quantities[start : start + terms]
        if run[-1].token - run[0].token == 2 * (terms - 1) and tokens[run[0].token + 1].word in ("to", ":"):
            return run[0].token, [float(quantity.value) for quantity in run]
    return None
