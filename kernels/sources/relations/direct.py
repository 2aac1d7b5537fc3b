"""What the readers that need no grammar have in common: shares, portions and levels."""

from ...text.reading import Reading, Token
from .grammar import word_classes


class DirectReader:
    def __init__(self, reading: Reading, feature: str, cost: float) -> None:
        self.reading, self.tokens, self.classes = reading, reading.tokens, word_classes()
        self.features, self.cost = [feature], cost

    def _doubt(self, feature: str, cost: float) -> None:
        self.features.append(feature)
        self.cost += cost

    def _has(self, phrase: list[Token], word_class: str) -> bool:
        """By word or by lemma."""
        words = self.classes[word_class]
        return any(token.word in words or token.lemma in words for token in phrase)
