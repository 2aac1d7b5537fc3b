"""What the quantities of a problem about things are called in the answer."""

from ...text.reading import Reading
from .grammar import word_classes
from .mentions import PEOPLE, VERB, WHO, Mention, key

_OPENERS = ("the", "a", "an", "number", "of", "on", "in", "for", "what")


def label_atoms(reading: Reading, atoms: list[Mention]) -> list[str]:
    """A mention's label is "stamps (Ana)" if its statement had a subject, which is kept only if the owners differ."""
    has_owners = len({atom.roles.get(WHO) for atom in atoms}) > 1
    things = [_trimmed(atom.label.partition(" (")[0]) for atom in atoms]
    things = ["amount" if not thing or thing.lower() in word_classes()["pronoun"] else thing for thing in things]
    labels = []
    for atom, thing in zip(atoms, things, strict=True):
        if has_owners and (" (" in atom.label or thing == "amount") and (owner := _owner(reading, atom)):
            thing = f"{owner} {thing}"
        elif thing == "amount" or things.count(thing) > 1:
            thing = _told_apart(reading, atom, atoms, thing)
        elif _is_clause(reading, atom):
            thing = "what " + thing
        labels.append(thing)
    return labels


def _is_clause(reading: Reading, atom: Mention) -> bool:
    """ "Joe spent", from "half of what Joe spent"."""
    if " (" in atom.label or " " not in atom.label:
        return False
    start, end = atom.span or (0, 0)
    tokens = [token for token in reading.tokens if start <= token.start < end and token.tag not in ("DET", "POSS")]
    if len(tokens) < 2 or tokens[0].word == "there":
        return False
    is_doer = tokens[0].tag in ("NAME", "PRON") or (tokens[0].kind in PEOPLE and tokens[0].form != "plural")
    return tokens[0].word == "what" or (is_doer and tokens[1].tag in ("VERB", "AUX"))


def _trimmed(phrase: str) -> str:
    words = phrase.replace(" 's", "'s").split()
    while len(words) > 1 and words[0].lower() in _OPENERS:
        del words[0]
    return " ".join(words)


def _owner(reading: Reading, atom: Mention) -> str:
    """The possessive of whoever has it: the name if there is one, even where the statement says "she"."""
    who = atom.roles.get(WHO, frozenset())
    if who & {"speaker", "hearer"}:
        return "my" if "speaker" in who else "your"
    places = [k for k, token in enumerate(reading.tokens) if token.tag in ("NAME", "NOUN") and key(token) in who]
    if not places:
        return ""
    name = reading.words(place := min(places, key=lambda k: reading.tokens[k].tag != "NAME"), place + 1)
    return name + ("'" if name.endswith("s") else "'s")


def _told_apart(reading: Reading, atom: Mention, atoms: list[Mention], thing: str) -> str:
    """With the words that set it apart from others of the same thing and owner: "games won", "pages (Monday)"."""
    own = atom.bag().difference(*(other.bag() for other in atoms if other is not atom))
    places = {key(token): k for k, token in reversed(list(enumerate(reading.tokens))) if key(token) in own}
    words = " ".join(reading.words(k, k + 1) for k in sorted(places.values()))
    if not words or words in thing.split():
        return thing
    head = thing.split(" in ")[0].split(" on ")[0]
    return f"{head} {words}" if own <= atom.roles.get(VERB, frozenset()) else f"{head} ({words})"
