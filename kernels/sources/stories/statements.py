"""From events to mentions: one for each number, each "some" and each "the rest"."""

from fractions import Fraction
from itertools import pairwise

from ...algebra.expressions import Number
from ...text.reading import NONE, Reading
from .anchors import boundary, find_anchors, is_joint
from .comparing import degree_of, factor_end, frequency_end, margin, number_at, offset_scales, past_scaling
from .conversions import conversion
from .events import NOMINAL, Event, find_tag, find_word, person, tag_at, word_at
from .lexicon import CURRENCY, MONEY, word_class
from .mention import NO_WORDS, Comparison, Mention, Words
from .neighbours import attach, join
from .phrases import flags_of, joined_things, key, note_context, note_rate, noun_phrase


class Teller:
    """Reads the events of a story in turn."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.tokens = reading.tokens
        self.mentions: list[Mention] = []
        self.references: list[tuple[Mention, range]] = []  # each comparison, and the words for its other side

    def tell(self, event: Event, index: int) -> None:
        anchors = find_anchors(self.reading, event)
        anchors = anchors[:1] + [at for before, at in pairwise(anchors) if not offset_scales(self.reading, before, at)]
        bounds = [*anchors[:1], *(boundary(self.tokens, *pair) for pair in pairwise(anchors)), event.stop]
        told = []
        for at, (first, stop) in zip(anchors, pairwise(bounds), strict=False):
            mention = Mention(at, index, owner=event.owner, verb=event.lemma, role=event.role, flags=set(event.flags))
            self._describe(mention, event, anchors[0], first, stop)
            told.append(mention)
        for earlier, later in reversed(list(pairwise(told))):
            compound = later.at == earlier.at + 2 and conversion(earlier.thing, later.thing)  # "1 hour 30 minutes"
            if compound or any(is_joint(token) for token in self.tokens[earlier.at : later.at]):
                join(self.tokens, earlier, later)
            else:
                attach(self.tokens, earlier, later)
        if not anchors and not event.asks and (equal := self._equality(event, index)):
            told.append(equal)
        self._carry_the_time(told, event)
        self.mentions += [
            mention
            for mention in told
            if not any(other.per_count is mention.number for other in told if other.per_count)
        ]

    def _equality(self, event: Event, index: int) -> Mention | None:
        """ "As many cards as Bo" and "the same number of cards as Bo" compare by a factor of one."""
        tokens = self.tokens
        at = find_word(tokens, max(event.verb, event.first), event.stop, ("as", "same", "equal"))
        than = find_word(tokens, at + 2, event.stop, ("as",))
        if than >= event.stop - 1 or tokens[at + 1].lemma not in {"many", "much", *word_class("measured")}:
            return None
        if any(
            token.word in ("possible", "can", "could") or token.kind == "each"
            for token in tokens[event.first : event.stop]
        ):
            return None
        mention = Mention(at, index, owner=event.owner, verb=event.lemma, role=event.role, flags=set(event.flags))
        phrase = noun_phrase(tokens, at + 2, than)
        mention.thing, mention.sort = phrase.thing, phrase.sort
        mention.comparison = Comparison(Mention(at, index), factor=Number(Fraction(1)))
        mention.flags |= (
            {"now"} if any(token.word in ("will", "would") for token in tokens[event.first : at]) else set()
        )
        note_context(mention, tokens, [i for i in range(event.first, at) if i not in (event.verb, *event.subject)])
        self._refer(mention, range(than + 1, event.stop))
        return mention

    def _carry_the_time(self, told: list[Mention], event: Event) -> None:
        """ "On Monday" at the head of a sentence holds for each of its clauses that names no other time."""
        opening = self.reading.sentences[event.sentence][0]
        joined = self.tokens[event.first].word == "and" and event.role == "state" and bool(self.mentions)
        if joined and self.mentions[-1].flags >= {"now"} and self.mentions[-1].verb == event.lemma:
            for mention in told:
                mention.flags.add("now")
        if event.first == opening or tag_at(self.tokens, opening) != "PREP" or event.asks:
            return
        fronted = Mention(opening, 0)
        note_context(fronted, self.tokens, range(opening, min(opening + 3, event.first)))
        for mention in told:
            mention.when = mention.when or fronted.when

    def _describe(self, mention: Mention, event: Event, opening: int, first: int, stop: int) -> None:
        """The mention's own words are tokens[first:stop]; those before the event's opening anchor are shared."""
        tokens, at = self.tokens, mention.at
        after, end = self._read_amount(mention, event, stop)
        inverted = event.asks and event.subject and event.subject[0] > at + 2
        if (
            at < event.verb
            and not inverted
            and not (event.subject and event.subject[0] > at and tokens[event.subject[0]].tag in ("PRON", "NAME"))
            and (not event.subject or event.subject[-1] >= at or word_at(tokens, at + 1) == "of")
        ):
            self._as_subject(mention, event)
        skipped = {
            event.verb,
            *(head for head in event.subject if tokens[head].tag != "NOUN" or tokens[head].lemma in event.owner),
        }
        note_context(mention, tokens, [i for i in (*range(first, at), *range(after, end)) if i not in skipped])
        if at != opening and event.role not in ("give", "sell") and (gapped := self._gapped_subject(first, at)):
            mention.owner, mention.party = gapped, mention.party - gapped
            skipped.update(range(event.first, event.verb))
        shared = opening if first == opening or mention.thing not in CURRENCY else event.verb
        note_context(mention, tokens, [i for i in range(event.first, shared) if i not in skipped])
        mention.flags |= flags_of(tokens, event.first, opening + 1) | flags_of(tokens, first, end)
        if word_at(tokens, event.verb) == "left" and event.role != "state":
            mention.flags.discard("left")
        if word_at(tokens, at - 1) in ("remaining", "other") and at < event.verb and mention.is_plain():
            mention.flags = mention.flags - {"left"} | {"of"}
        for head in event.subject:
            if tokens[head].lemma == "number" and word_at(tokens, head + 1) == "of" and head < at and not mention.thing:
                counted = noun_phrase(tokens, head + 1, event.verb)  # "the number of girls is 20"
                mention.thing, mention.sort, mention.owner = counted.thing, counted.sort, NO_WORDS
                mention.where, mention.party = (
                    mention.where - counted.sort - {counted.thing},
                    mention.party - {counted.thing},
                )
        self._read_rate(mention, event, opening, after, end)
        self._whole_or_exception(mention, event.first, opening)
        if (
            mention.verb == "sell"
            and mention.role == "cost"
            and mention.thing not in CURRENCY
            and mention.at == opening
        ):
            mention.role = "sell" if mention.thing or mention.has("of", "rest") else "cost"
        changed = event.lemma in word_class("resizing") and at > event.verb and mention.is_plain()
        if changed and word_at(tokens, at - 1) == "to" and (at == opening or word_at(tokens, opening - 1) == "from"):
            mention.role, mention.verb = "state", "be"  # "stretched to 18 cm"
            mention.flags = mention.flags - {"passive"} | {"now"}
        if mention.owner == {"capacity"} and len(mention.where) == 1:  # "the capacity of a tank is 32 gallons"
            mention.verb, mention.owner, mention.where = "hold", mention.where, NO_WORDS
            mention.maybe_per += ((min(mention.owner), NO_WORDS),)
        if event.lemma == "take" and find_word(tokens, event.verb, event.stop, ("out", "from")) < event.stop:
            mention.flags.add("taken out")
        if (
            event.lemma == "pay"
            and mention.thing in CURRENCY
            and "with" in (word_at(tokens, at - 1), word_at(tokens, at - 2))
        ):
            mention.flags.add("handed over")
        if (
            "passive" in event.flags
            and event.role in ("give", "spend")
            and at > event.verb
            and mention.owner
            and "lifeless" not in event.flags
        ):
            mention.role = "gain"  # "he was given $15"
            mention.flags.discard("passive")
        if word_at(tokens, at - 2) == "into" and tokens[at - 1].form == "plural" and word_at(tokens, at + 2) == "long":
            mention.per = key(tokens[at - 1])  # "into pieces 5 meters long"
        if word_at(tokens, at - 1) == "of" and at > 1 and tokens[at - 2].lemma == "class" and not mention.thing:
            mention.thing = "student"
        if span := margin(mention, tokens, event):
            self._refer(mention, range(*span))
        if (
            mention.verb == "be"
            and mention.thing in CURRENCY
            and tokens[event.first].word in ("which", "that")
            and not mention.comparison
        ):
            mention.role = "cost"
        if mention.verb == "take" and (
            mention.thing in word_class("durations") or mention.per and mention.per not in word_class("durations")
        ):
            mention.role = "state"

    def _gapped_subject(self, first: int, at: int) -> Words:
        """The Bo of "Al picked 5 and Bo 7"."""
        before = self.tokens[at - 1]
        someone = before.tag == "NAME" or before.kind in word_class("people")
        joined = is_joint(self.tokens[first]) and at - first <= 3
        direct = joined and find_tag(self.tokens, first, at, ("PREP",)) == at
        return person(self.tokens, at - 1) if someone and direct else NO_WORDS

    def _read_amount(self, mention: Mention, event: Event, stop: int) -> tuple[int, int]:
        """Read the number, its thing and any comparison. Returns the stretch that is left for context."""
        tokens, at = self.tokens, mention.at
        if tokens[at].quantity == NONE:
            mention.flags.add("rest" if tokens[at].word in word_class("rest") else "some")
            return self._name_thing(mention, at + 1, stop), stop
        mention.number = number_at(self.reading, at)
        if (start := frequency_end(self.reading, at)) != NONE:
            mention.thing = "time"
            return start, stop
        if (start := factor_end(self.reading, at)) != NONE:
            return self._read_factor(mention, event, start, stop)
        after = self._name_thing(mention, at + 1, stop)
        sign = degree_of(tokens, at + 1, min(after + 2, stop))
        return after, self._read_offset(mention, event, sign, after, stop) if sign else stop

    def _read_factor(self, mention: Mention, event: Event, start: int, stop: int) -> tuple[int, int]:
        tokens = self.tokens
        sign = degree_of(tokens, start, start + 1) or 1
        mention.comparison = Comparison(Mention(mention.at, mention.event), sign, factor=mention.number)
        after = past_scaling(tokens, start, stop)
        if tokens[after - 1].word in ("many", "much", "more", "less", "fewer", "of") and tag_at(tokens, after) in (
            "NOUN",
            "ADJ",
            "VERB",
        ):
            phrase = noun_phrase(tokens, after, stop)
            mention.thing, mention.sort, after = phrase.thing, phrase.sort, phrase.stop
        than = find_word(tokens, after, event.stop, ("as", "than", "compared"))
        if than == event.stop and word_at(tokens, start) in ("as", "that", "more"):
            self._refer(mention, range(stop, stop))
            return after, stop
        self._refer(mention, range(than + 1, event.stop) if than < event.stop else range(after, stop))
        return after, min(than, stop) if than < event.stop else after

    def _read_offset(self, mention: Mention, event: Event, sign: int, after: int, stop: int) -> int:
        """With no "than", "bought 3 more" is one more change and no comparison."""
        tokens = self.tokens
        than = find_word(tokens, after, event.stop, ("than",))
        more = find_word(tokens, mention.at, stop, ("more",)) < stop
        gained = "share" not in mention.flags or event.role in ("put", "add", "gain", "buy")
        grown = event.lemma in ("grow", "rise") and "share" not in mention.flags
        if than == event.stop and (more or grown) and gained and event.role != "cost":
            mention.flags.add("more")
            return stop
        other, start = Mention(mention.at, mention.event), than + 1
        written = self.reading.quantities[tokens[mention.at].quantity]
        bare = (
            written.form == "fraction" and written.value < 1 and tokens[mention.at + 1].tag == "COMP"
        )  # "a third more"
        bare = bare and mention.thing not in word_class("measures") | word_class("durations")
        mention.comparison = Comparison(other, sign, mention.number, relative="share" in mention.flags or bare)
        if start < event.stop and offset_scales(self.reading, mention.at, start):
            mention.comparison = Comparison(other, sign, mention.number, number_at(self.reading, start))
            start = past_scaling(tokens, max(factor_end(self.reading, start), start + 1), stop)
            if (
                not mention.thing
                and tokens[start - 1].word in ("many", "much", "of")
                and tag_at(tokens, start) == "NOUN"
            ):
                start = self._name_thing(mention, start, stop)
        if (
            word_at(tokens, start) in ("that", "this")
            and tag_at(tokens, start + 1) not in ("NOUN", "PRON", "NAME")
            and word_at(tokens, start + 1) != "of"
        ):
            self._refer(mention, range(stop, stop))
            return stop
        self._refer(mention, range(min(start, event.stop), event.stop))
        return min(than, stop)

    def _refer(self, mention: Mention, span: range) -> None:
        mention.number = None
        mention.flags -= {"share", "of"}
        self.references.append((mention, span))

    def _as_subject(self, mention: Mention, event: Event) -> None:
        """In "5 are red", what they are is their sort."""
        mention.owner = NO_WORDS
        mention.flags.add("subject")
        if event.lemma == "have" and event.verb == mention.at + 1 and tag_at(self.tokens, event.verb + 1) == "NOUN":
            mention.flags.add("of")
        if self.tokens[event.verb].lemma == "be":
            start = event.verb + 1 + (tag_at(self.tokens, event.verb + 1) == "NEG")
            kind = noun_phrase(self.tokens, start, event.stop)
            if kind.thing or kind.sort:
                mention.sort |= kind.sort | {kind.thing} - {""}
                mention.flags.add("of")

    def _name_thing(self, mention: Mention, start: int, stop: int) -> int:
        """Returns where the noun phrase ends."""
        tokens = self.tokens
        if tokens[mention.at].kind == "money":
            unit = self.reading.quantities[tokens[mention.at].quantity].unit
            mention.thing = "cent" if unit and unit.name.startswith(("cent", "penny", "paisa")) else MONEY
            self._attributive(mention, start, stop)
            return start
        if (
            start < stop
            and tokens[start].form != "plural"
            and key(tokens[start]) in word_class("attributive")
            and tag_at(tokens, start + 1) in ("NOUN", "ADJ")
        ):
            mention.thing = key(tokens[start])
            self._attributive(mention, start + 1, stop)
            return start + 1
        fractional = mention.number is not None and mention.number.value < 1
        partitive = word_at(tokens, start) == "of"
        single = (
            word_at(tokens, start + partitive) in ("a", "an") and tag_at(tokens, start + partitive + 1) != "NUM"
        )  # "half an hour"
        phrase = noun_phrase(tokens, start + (fractional and single and not partitive), stop)
        mention.thing, mention.sort = phrase.thing, phrase.sort
        if phrase.thing and tokens[phrase.head].kind in word_class("people"):
            mention.flags.add("people")
        if phrase.thing and word_at(tokens, phrase.stop) == "and" and tokens[phrase.head].form == "plural":
            second = noun_phrase(tokens, phrase.stop + 1, stop)
            if second.thing and tokens[second.head].form == "plural" and tag_at(tokens, phrase.stop + 1) != "POSS":
                mention.flags |= {"total", "mixed"}  # "69 cars and trucks"
        if (
            phrase.sort
            and tokens[phrase.stop - 1].form == "plural"
            and len(joined_things(tokens, phrase.stop, stop)) > 1
        ):
            mention.flags.add("total")  # "532 species of insects, reptiles and birds"
        if partitive and not single:
            mention.flags.add("of")
        bare = phrase.head == NONE or partitive or tag_at(tokens, start) in ("DET", "POSS")
        written = fractional and self.reading.quantities[tokens[mention.at].quantity].form == "fraction"
        if tokens[mention.at].kind == "percent" or not single and (written and bare or fractional and partitive):
            mention.flags.add("share")
            mention.share_of = phrase.sort
        return phrase.stop

    def _attributive(self, mention: Mention, start: int, stop: int) -> None:
        """ "$5 bills" and "20-foot sections" are rates."""
        phrase = noun_phrase(self.tokens, start, stop) if tag_at(self.tokens, start) in ("NOUN", "ADJ") else None
        doing = word_at(self.tokens, start).endswith("ing") and self.tokens[mention.at - 1].tag not in ("NUM", "DET")
        if (
            phrase
            and not doing
            and phrase.thing not in ("", MONEY, "cent")
            and self.tokens[phrase.head].form == "plural"
        ):
            mention.per, mention.per_sort = phrase.thing, phrase.sort

    def _read_rate(self, mention: Mention, event: Event, opening: int, after: int, end: int) -> None:
        tokens, at = self.tokens, mention.at
        if (
            "of" in (word_at(tokens, at - 1), word_at(tokens, at - 2))
            and find_word(tokens, max(at - 4, 0), at, ("each",)) < at - 1
            and tokens[at - 1].word not in ("them", "us")
        ):
            return  # the count in "each of the 5 boxes"
        shared_out = at < event.verb and find_tag(tokens, event.verb, event.stop, ("NUM",)) < event.stop
        if not (shared_out and word_at(tokens, after) == "each"):  # the count in "8 scouts each sold 15"
            note_rate(mention, tokens, after, end)
        if at == event.first + 3 and tokens[event.first].kind == "each" and word_at(tokens, at - 1) == ",":
            note_rate(mention, tokens, event.first, at)  # "every minute, 5 people get in"
        if at > event.verb and (at == opening or tag_at(tokens, at - 1) != "PREP"):
            note_rate(mention, tokens, event.first, max(event.verb + 1, opening))
            if event.lead and tokens[event.lead.start].kind == "each":
                note_rate(mention, tokens, event.lead.start, event.lead.stop)
        if word_at(tokens, at - 1) == "of" and tag_at(tokens, at - 2) == "NOUN" and not mention.per:
            group = tokens[at - 2]
            if group.form == "plural":
                mention.per = key(group)
                mention.flags.add("size")
            elif group.lemma not in word_class("empty") and group.lemma not in word_class("states"):
                mention.maybe_per += ((key(group), NO_WORDS),)
        if word_at(tokens, after) == "/" and tag_at(tokens, after + 1) == "NOUN" and not mention.per:
            mention.per = key(tokens[after + 1])
        moved_on = at != opening and tokens[event.first].word in ("that", "which")  # the next in a list of purchases
        if (
            at > event.verb
            and event.role in ("state", "cost", "need")
            and "passive" not in event.flags
            and not moved_on
        ):
            for subject in event.subject:
                self._general_subject(mention, event, subject)

    def _general_subject(self, mention: Mention, event: Event, subject: int) -> None:
        """ "Tickets cost $6" and "the van holds 8" may be rates; "4 tickets cost $6" is not."""
        tokens, first = self.tokens, subject
        while first > event.first and tokens[first - 1].tag in ("ADJ", *NOMINAL):
            first -= 1
        general = tokens[subject].form == "plural" or event.lemma in word_class("measuring")
        counted = tag_at(tokens, first - 1) == "NUM" and tokens[first - 1].word not in ("one", "1")
        if tokens[subject].tag == "NOUN" and general and not counted:
            mention.maybe_per += ((key(tokens[subject]), noun_phrase(tokens, first, subject + 1).sort),)

    def _whole_or_exception(self, mention: Mention, first: int, opening: int) -> None:
        """In "3 of her 10 pears" the 10 is what there was; "all but 3" are those that it does not hold for."""
        between = [token.word for token in self.tokens[opening + 1 : mention.at]]
        before = [token.word for token in self.tokens[max(mention.at - 2, 0) : mention.at]]
        if before == ["all", "but"] or before[-1:] == ["except"]:
            mention.flags.add("not")
        if (
            before[:1] == ["from"]
            and tag_at(self.tokens, mention.at - 1) in ("DET", "POSS")
            and mention.at != opening
            and mention.thing in word_class("measures")
        ):
            mention.role, mention.verb, mention.flags = "state", "have", {"start", "whole"}  # "from a 90 cm ribbon"
        if between[-4:-3] == ["from"] and between[-1] == "of" and not mention.thing:  # "from her collection of 90"
            mention.role, mention.verb, mention.flags = "state", "have", {"start", "whole"}
        opens = mention.at == opening and self.tokens[first].word in ("of", "out") and mention.at - first < 4
        if opens and mention.is_plain():
            mention.role, mention.verb, mention.flags = "state", "have", {"start", "whole"}
        if (
            between[-2:] in (["of", "a"], ["around", "a"])
            and between[0] == "laps"
            and mention.thing in word_class("measures")
        ):
            mention.per = key(self.tokens[opening + 1])  # "4 laps of a 400-meter track"
        if len(between) <= 4 and "of" in between[-2:] and "each" not in between and not mention.per:
            determined = tag_at(self.tokens, mention.at - 1) in ("DET", "POSS")
            if determined or between[0] in ("of", "out") or before == ["out", "of"]:
                mention.role, mention.verb, mention.flags = "state", "have", {"start", "whole"}
