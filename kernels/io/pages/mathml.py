"""Mathematics that was written for people, as MathML: stacked fractions, raised powers and roots."""

import re
from html import escape

from ..terminal import printable

_TOKEN = re.compile(r"\d\d?:\d\d|\d(?:[\d,]*\d)?(?:\.\d+)?|[^\W\d_²³π]+(?:['’.-][^\W\d_²³]+)*\.?|\s+|.", re.DOTALL)
_RELATIONS = ("=", "≈")
_MOST_TOKENS = 600


def text(words: str) -> str:
    """Anybody's text, as text."""
    return escape(printable(words))


def mathml(line: str) -> str:
    """One <math> for each stretch between equals signs, so that a long line can wrap."""
    if not re.search(r"[\d=]", line) or len(tokens := _TOKEN.findall(printable(line))) > _MOST_TOKENS:
        return text(line)
    cuts = [0, *(k for k, token in enumerate(tokens) if token in _RELATIONS), len(tokens)]
    stretches = (_Row(tokens[first:stop]).row() for first, stop in zip(cuts, cuts[1:], strict=False))
    return "<wbr>".join(f'<math displaystyle="true">{row}</math>' for row in stretches if row)


class _Row:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens, self.at = [*tokens, "", ""], 0

    def row(self, closer: str = "") -> str:
        items: list[str] = []
        while (token := self.tokens[self.at]) and token != closer:
            if token.isspace():
                before, after = self.tokens[self.at - 1], self.tokens[self.at + 1]
                is_between_words = (
                    after[:1].isalnum() or after in ("$", "£", "€") or after == "(" and before[-1:].isalpha()
                )
                items += ['<mspace width="0.25em"></mspace>'] * (
                    is_between_words and (before[-1:].isalnum() or before in "%,.²³)")
                )
                self.at += 1
                continue
            whole, inner = self._raised()
            if (
                self.tokens[self.at] == "/"
                and self.tokens[self.at + 1].strip()
                and not _is_word(self.tokens[self.at - 1])
            ):
                self.at += 1
                whole = f"<mfrac><mrow>{inner}</mrow><mrow>{self._raised()[1]}</mrow></mfrac>"
            items.append(whole)
        return "".join(items)

    def _raised(self) -> tuple[str, str]:
        """An atom with its power, and the same without any brackets round it."""
        whole, inner = self._atom()
        while (token := self.tokens[self.at]) in ("²", "³", "^"):
            self.at += 1
            power = self._atom()[1] if token == "^" else f"<mn>{'²³'.index(token) + 2}</mn>"
            whole = inner = f"<msup><mrow>{whole}</mrow><mrow>{power}</mrow></msup>"
        return whole, inner

    def _atom(self) -> tuple[str, str]:
        token = self.tokens[self.at]
        self.at += bool(token)
        if token == "(":
            inner = self.row(")")
            self.at += self.tokens[self.at] == ")"
            return f"<mrow><mo>(</mo>{inner}<mo>)</mo></mrow>", inner
        if token == "√":
            root = f"<msqrt>{self._atom()[1]}</msqrt>"
            return root, root
        is_letter = len(token) == 1 and token.isalpha() and not (token == "a" and _is_word(self.tokens[self.at + 1]))
        tag = "mn" if token[:1].isdigit() else "mi" if is_letter else "mo" if token in "+−-×÷=≈<>≤≥" else "mtext"
        element = f"<{tag}>{'−' if token == '-' else escape(token)}</{tag}>"
        return element, element


def _is_word(token: str) -> bool:
    return len(token) > 2 and token[0].isalpha()
