"""Which of the values that somebody gave is meant for which of ours."""

from dataclasses import replace
from itertools import chain, permutations

from ...sources.naming.restating import stems_of
from ..result import Verdict
from .expected import Given, Stated, unreadable
from .sameness import best, compare, worst
from .targets import SIZES, Target
from .vocabulary import Vocabulary


class Matching:
    """Pairs their values with ours: by name where they are named, and else in any order that the problem allows."""

    def __init__(self, problem: Vocabulary, givens: list[Given], spare: list[Target]) -> None:
        self.problem, self.givens, self.spare = problem, givens, spare
        self.names = [
            stems_of(" ".join(word for word in (*given.words, *given.context) if len(word) > 1 or word.isdigit()))
            for given in givens
        ]

    def verdict(self, targets: list[Target], bracketed: bool) -> Verdict:
        givens = self.givens
        table = [[self._compare(target, k) for k in range(len(givens))] for target in targets]
        if len(givens) < len(targets):
            found = worst(best(column) for column in zip(*table, strict=True))
            is_joined = any(given.places is None for given in givens)  # "9 x 6" and "27/18" may each be two values
            return "cannot_tell" if found == "differs" and is_joined else found
        # An extra number may be working or part of a sentence, so it cannot make a right answer wrong.
        extra: list[Verdict] = [
            "agrees"
            if any(self._compare(one, k, False) in ("agrees", "close") for one in self.spare)
            else "cannot_tell"
            for k in range(len(givens))
        ]
        verdicts: list[Verdict] = []
        for order in permutations(range(len(givens)), len(targets)):
            left = [k for k in range(len(givens)) if k not in order]
            found = worst([*(row[k] for row, k in zip(table, order, strict=True)), *(extra[k] for k in left)])
            if any(givens[k].aside for k in order) and not all(givens[k].aside for k in left):
                found = worst([found, "cannot_tell"])
            verdicts.append(worst([found, self._of_order(targets, order, bracketed)]))
        # "3 in 8" and "3 red to 4 blue" may be one value.
        is_one = len(targets) == 1 and len({given.clause for given in givens}) == 1 < len(givens)
        return best([*verdicts, "cannot_tell"] if is_one else verdicts)

    def _compare(self, target: Target, k: int, is_asked: bool = True) -> Verdict:
        given = self.givens[k]
        found = compare(target, given, self.problem)
        rivals = [other for other in self.spare if (other.names, other.letter) != (target.names, target.letter)]
        rivals = [other for other in rivals if other.exact != target.exact]
        is_elsewhere = not is_asked and self._is_named(target, k, rivals)
        if found != "differs" and not is_elsewhere and not self.problem.suits(given, target.unit is not None):
            found = "cannot_tell"
        if self._is_named(target, k, rivals):
            is_shared = any(self._is_named(other, k, [target]) for other in rivals)
            return worst([found, "cannot_tell"]) if is_shared else found
        for other in rivals:
            if self._is_named(other, k, [target]):
                is_ours = (
                    other.letter in given.words
                    and other.letter not in self.problem.letters
                    and not self._is_initial(other)
                )
                return worst([found, "cannot_tell"]) if is_ours or len(self.names[k]) > 3 else "differs"
        is_strange = target.is_letter and any(len(word) == 1 and word not in "ai" for word in given.words)
        return worst([found, "cannot_tell"]) if is_strange and target.letter not in given.words else found

    def _is_named(self, target: Target, k: int, rivals: list[Target]) -> bool:
        words = self.givens[k].words
        by_letter = target.letter in words and (target.letter not in "ai" or len(words) == 1)
        own = target.names.difference(*(other.names for other in rivals))
        initials = {name[0] for name in own} - {name[0] for other in rivals for name in other.names - target.names}
        if len(words) == 1 and words[0] in initials and all(other.letter != words[0] for other in rivals):
            return True
        return (by_letter and all(other.letter != target.letter for other in rivals)) or bool(own & self.names[k])

    def _is_initial(self, target: Target) -> bool:
        return any(name[0] == target.letter for name in target.names - SIZES)

    def _of_order(self, targets: list[Target], order: tuple[int, ...], bracketed: bool) -> Verdict:
        """Whether values that their names do not place can be taken in this order."""
        loose = [
            (t, k)
            for t, k in zip(targets, order, strict=True)
            if not self._is_named(t, k, [o for o in targets if o is not t])
        ]
        if len(loose) < 2 or len({target.exact for target, _ in loose}) < 2:
            return "agrees"
        # They tell the values apart by words that our labels lack, so we cannot see whether they are swapped.
        marks = [{name for name in self.names[k] if name in self.problem.told} for _, k in loose]
        if len(loose) == len(targets) and all(
            own.difference(*(o for o in marks if o is not own)) - {"one", "second", "first"} for own in marks
        ):
            return "cannot_tell"
        by_letter = all(target.is_letter for target in targets)
        in_turn = targets[0].part or any("respectively" in given.words for given in self.givens)
        if not by_letter and not in_turn:
            return "agrees"
        places = [k for _, k in (sorted(loose, key=lambda pair: pair[0].letter) if by_letter else loose)]
        return "agrees" if places == sorted(places) else "differs" if bracketed else "cannot_tell"


def with_headings(givens: list[Given], stated: Stated, ours: list[Target]) -> list[Given]:
    """In "(x, y) = (3, 2)" and "the nickels and dimes are 27 and 18" the names come first, and then the values."""
    shared = frozenset.intersection(*(target.names for target in ours))

    def names(words: list[str]) -> bool:
        named = stems_of(" ".join(words))
        return any(target.letter in words[-1:] or named & target.names - shared for target in ours)

    if len(givens) == 1:
        return [replace(givens[0], words=[*chain(*stated.headings), *givens[0].words, *chain(*stated.endings)])]
    headings, endings = ([words for words in clauses if names(words)] for clauses in (stated.headings, stated.endings))
    if not (headings or endings):
        return givens
    if len(headings) == len(givens) - 1:
        headings.append(givens[0].words)
        givens = [replace(givens[0], words=[]), *givens[1:]]
    if endings or len(headings) != len(givens):
        raise unreadable("does not show which value is which")
    return [replace(given, words=words + given.words) for words, given in zip(headings, givens, strict=True)]
