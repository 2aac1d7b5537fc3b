"""Word's automatic numbers, which a file holds only as rules for counting."""

import re
from typing import Any

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")


def name_of(element: Any) -> str:
    """Without its namespace."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def child(element: Any, name: str) -> Any:
    return next((one for one in (() if element is None else element) if name_of(one) == name), None)


def attribute(element: Any, name: str) -> str | None:
    found = (value for key, value in (() if element is None else element.attrib.items()) if key.endswith(f"}}{name}"))
    return next(found, None)


def value_of(element: Any, name: str) -> str | None:
    """Of its child with this name."""
    return attribute(child(element, name), "val")


def _by(parent: Any, name: str, key: str) -> dict[str | None, Any]:
    return {attribute(one, key): one for one in (() if parent is None else parent) if name_of(one) == name}


class Numbering:
    """Counts the paragraphs of each list, as it is asked for their labels in order."""

    def __init__(self, word: Any) -> None:
        parts = (one.target_part for one in word.part.rels.values() if one.reltype.endswith("/numbering"))
        root = next((part.element for part in parts), None)
        self.lists, self.designs = _by(root, "num", "numId"), _by(root, "abstractNum", "abstractNumId")
        self.styles = _by(word.styles.element, "style", "styleId")
        self.counts: dict[str | None, dict[int, int]] = {}  # by design and level: lists of one design count on
        self.begun: set[tuple[str | None, int]] = set()

    def label(self, paragraph: Any) -> str:
        """Such as "3. ". A bullet starts a new paragraph, and has no label."""
        own, depth = self._list_of(child(paragraph, "pPr"))
        if own not in self.lists:
            return ""
        design = value_of(self.lists[own], "abstractNumId")
        overrides = _by(self.lists[own], "lvlOverride", "ilvl")
        levels = _by(self.designs.get(design), "lvl", "ilvl")
        levels |= {key: child(one, "lvl") for key, one in overrides.items() if child(one, "lvl") is not None}
        level, restart = levels.get(str(depth)), value_of(overrides.get(str(depth)), "startOverride")
        counts = self.counts[design] = {at: count for at, count in self.counts.get(design, {}).items() if at <= depth}
        if restart and (own, depth) not in self.begun:
            counts[depth] = int(restart)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else int(value_of(level, "start") or 1)
        self.begun.add((own, depth))
        if value_of(level, "numFmt") in ("bullet", "none"):
            return ""

        def counted(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            return _spelled(counts.get(at, 1), value_of(levels.get(str(at)), "numFmt") or "")

        label = re.sub(r"%(\d)", counted, value_of(level, "lvlText") or "")
        return f"{label}{'.' * label[-1:].isalnum()} " if label else ""

    def _list_of(self, properties: Any) -> tuple[str | None, int]:
        """The paragraph's own, or else its style's, or that of a style that it is based on."""
        depth, style = value_of(child(properties, "numPr"), "ilvl"), value_of(properties, "pStyle")
        for _ in range(len(self.styles) + 1):
            if (own := value_of(child(properties, "numPr"), "numId")) or style not in self.styles:
                return own, int(depth or value_of(child(properties, "numPr"), "ilvl") or 0)
            properties, style = child(self.styles[style], "pPr"), value_of(self.styles[style], "basedOn") or ""
        return None, 0


def _spelled(count: int, form: str) -> str:
    names = "abcdefghijklmnopqrstuvwxyz" if form.endswith("Letter") else _ROMAN if form.endswith("Roman") else ()
    if not 0 < count <= len(names):
        return str(count)
    return names[count - 1].upper() if form.startswith("upper") else names[count - 1]
