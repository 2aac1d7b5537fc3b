"""Tell the number "one" from the pronoun ("each one") and the determiner ("one number ... the other")."""

from .lexicon import senses
from .units import unit_named

_BEFORE_THE_PRONOUN = frozenset(["each", "the", "which", "this", "that", "every", "any", "no", "other", "another"])
_CONTRASTS = frozenset(["other", "another", "second", "others"])
_AFTER_THE_NUMBER = frozenset(["more", "less", "fewer", "greater", "times", "plus", "minus", "percent", "%", "extra"])
_TRANSFERS = frozenset(["give", "lose", "consume", "sell", "take", "gain"])
_OCCASIONS = frozenset(["day", "morning", "afternoon", "evening", "night", "weekend", "summer", "saturday", "sunday"])
_REACH = 45


def counts_one(words: list[str], i: int) -> bool:
    before, after = words[i - 1], words[i + 1]
    before_senses, after_senses = senses(before or "."), senses(after or ".")
    after_tag = next(iter(after_senses)) if after.isalpha() else "PUNCT"
    if after in _AFTER_THE_NUMBER or (after_tag == "COMP" and words[i + 2] == "than"):
        return before not in _BEFORE_THE_PRONOUN or before == "that"
    if after in _OCCASIONS and before in ("", ".", "and", "then", "on"):
        return after == "day" and words[i + 2] in ("is", "has", "equals", "of")
    if after_tag == "NOUN" and unit_named(after):
        return True
    if before in _BEFORE_THE_PRONOUN or next(iter(before_senses)) in ("ADJ", "COMP") or before in ("first", "second"):
        return False
    if after == "another" or after_tag == "AUX" or (after_tag == "VERB" and before not in ("and", "but")):
        return False
    contrasted = not _CONTRASTS.isdisjoint(words[i + 1 : i + _REACH])
    if after == "of":
        verb = before_senses.get("VERB")
        return verb is not None and verb.kind in _TRANSFERS and not contrasted
    if after_tag == "PUNCT":
        return before not in ("", ".", ",") and not (before == "than" and contrasted)
    noun = after_senses.get("NOUN") if after_tag == "NOUN" else senses(words[i + 2] or ".").get("NOUN")
    if after_tag in ("NOUN", "ADJ") and noun and noun.kind == "math":
        return False
    return not contrasted or (before in ("by", "is", "add", "plus", "minus") and after_tag not in ("NOUN", "ADJ"))
