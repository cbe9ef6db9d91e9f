"""Which other sentences a sentence needs beside it, to mean what it means in its document."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from jtfidf.analysis.names.kinds import KINDS
from jtfidf.analysis.outline import Span, Unit
from jtfidf.analysis.phrases.mentions import Role
from jtfidf.core.locks import cached_property
from jtfidf.index.batch import Part
from jtfidf.summary import minutes, prose, rules, wording
from jtfidf.summary.candidates import Candidate, Mentions
from jtfidf.summary.demands import Demands, Genre, said

_MOST_TOGETHER = 8
"""A sentence that needs more than this is passed over."""
_FULL_NAME = 4
"""In characters. A shorter name is taken for a family name, which introduces no one."""
_SHORT_TABLE = 3
"""In rows."""
_PROVISO_REACH = 3
"""How many sentences after its rule a ただし may be."""
_LOOKS_BACK = 30
"""How many names or sentences back an antecedent or a question may be."""


class _Name(NamedTuple):
    place: int
    """Of its sentence."""
    kind: str
    row: int
    start: int
    end: int


class Context:
    """The sentences of one document, known by their places in it."""

    def __init__(
        self,
        part: Part,
        document: int,
        sentences: Sequence[Candidate],
        demands: Demands,
        has_query: bool,
    ) -> None:
        self.part, self.document, self.sentences = part, document, sentences
        self.record, self.demands = part.records[document], demands
        self._has_query = has_query
        self._needs: dict[int, list[int]] = {}

    @cached_property
    def title_headings(self) -> tuple[Span, ...]:
        """A heading over the whole text tells no sentence from another."""
        if not self.sentences:
            return ()
        first = self.sentences[0].unit.span
        headings = (each for each in self.sentences if each.unit.kind == "heading")
        unmarked = [each.unit.span for each in headings if each.text[0].isalpha()]
        # Below a title, such a line with no other like it is a byline or a caption.
        is_stray = bool(self.record.title) and unmarked == [first]
        return (first,) if is_stray or first in self.sentences[-1].unit.headings else ()

    @cached_property
    def _said(self) -> list[str]:
        return [said(self.record.text, each.unit) for each in self.sentences]

    @cached_property
    def _warnings(self) -> set[int]:
        return {place for place, each in enumerate(self.sentences) if wording.warns(each.text)}

    def with_context(self, place: int, *, is_tight: bool = False) -> list[int]:
        """A sentence, all that it needs and all that those need. Empty if they are too many.

        Where room is tight, このため goes without its occasion.
        """
        found = [place]
        for each in found:
            if each not in self._needs:
                self._needs[each] = [
                    *self._before(each),
                    *self._after(each),
                    *self._provisos(each),
                    *self._warning(each),
                    *self._names(each),
                    *self._things(each),
                    *self._quotations.get(each, ()),
                    *self.demands.needs.get(each, ()),
                    *self._main_rule(each),
                ]
            # One item may stand under its lead-in, but a lead-in promises all of them.
            listed = self._listed(each)
            if {*found}.isdisjoint(listed) or wording.asks_for_all(self._said[each]):
                found += sorted({*listed} - {*found})
            is_free = is_tight and self.only_follows(each)
            spared = {*found, self._beside(each, -1) if is_free else None}
            found += sorted({*self._needs[each]} - spared)
            if len(found) > _MOST_TOGETHER:
                return []
        return sorted(found)

    def only_follows(self, place: int) -> bool:
        return wording.only_follows(self._said[place])

    def _is_narrative(self, place: int) -> bool:
        """In minutes, rules and lists, the headings and labels say who and what is meant."""
        return not self.demands.factors and self.sentences[place].unit.kind == "sentence"

    def _beside(self, place: int, step: int) -> int | None:
        """The sentence before or after, past a caption but never past a heading."""
        headings = self.sentences[place].unit.headings
        for other in range(place + step, place + 4 * step, step):
            if not 0 <= other < len(self.sentences):
                return None
            sentence = self.sentences[other]
            if sentence.unit.kind == "heading" or sentence.unit.headings != headings:
                return None
            is_skipped = prose.is_apparatus(sentence.text) or prose.is_courtesy(sentence.text)
            if not is_skipped or wording.is_exception(sentence.text):
                return other
        return None

    def _before(self, place: int) -> Iterator[int]:
        said = self._said[place]
        # In minutes, これを可決した speaks of the motion, however far back.
        is_verdict = place in self.demands.points and minutes.is_verdict(said)
        if is_verdict or (before := self._beside(place, -1)) is None:
            return
        sentence, previous = self.sentences[place], self.sentences[before]
        is_running_on = previous.unit.block == sentence.unit.block
        is_quoted = wording.is_bare_quotation(sentence.text) and not sentence.unit.speaker
        if (
            wording.points_back(said)
            or wording.rebuts(said, previous.text)
            or wording.continues_example(said, previous.text)
            or wording.gives_the_floor(previous.text, sentence.text)
            or (is_running_on and self._is_narrative(place) and wording.lacks_subject(said))
            or (is_running_on and wording.keeps_subject(said, self._said[before]))
            or (self._is_narrative(place) and self._runs_on(place))
            or (is_quoted and not self._is_attributed_after(place))
        ):
            yield before
        if wording.lacks_its_quotation(said):
            recent = range(max(place - 3, 0), place)
            yield from [each for each in recent if wording.is_bare_quotation(self._said[each])][-1:]
        # A decision closes the whole debate, not just its last question.
        if place not in self.demands.points and (question := self._question(place)) is not None:
            yield question
        if (lead_in := self._lead_in(place)) is not None:
            yield lead_in

    def _runs_on(self, place: int) -> bool:
        """Whether its topic or its speaker is that of the sentence before."""
        said, text = self._said[place], self.record.text
        names = [text[name.start : name.end] for name in self._names_in(place, place)]
        is_unnamed = wording.lacks_speaker(said, names) or wording.lacks_person(said, names)
        return is_unnamed or wording.adds_to_last(said)

    def _after(self, place: int) -> Iterator[int]:
        if (answer := self._marked_answer(place)) is not None:
            yield answer
        if (after := self._beside(place, 1)) is None:
            return
        text, following = self.sentences[place].text, self._said[after]
        # In a notice, 下記 is all the rest of it.
        is_notice = "下記" in text and bool(self.demands.factors)
        if (
            wording.is_exception(following)
            or wording.rebuts(following, text)
            or following.startswith("その結果")
            or wording.is_preamble(text, following)
            or (wording.points_ahead(text) and not (is_notice or self._listed(place)))
            or wording.gives_the_floor(text, following)
            or (wording.awaits_result(text) and self._is_narrative(place))
            or self._is_attributed_after(place)
            or (answer is None and self._question(after) == place)
        ):
            yield after

    def _provisos(self, place: int) -> Iterator[int]:
        """A later ただし, in the same paragraph or under the same heading."""
        rule = self.sentences[place].unit
        is_in_section = rule.kind == "sentence" and rule.headings not in ((), self.title_headings)
        for other, each in enumerate(
            self.sentences[place + 1 : place + _PROVISO_REACH + 1], place + 1
        ):
            unit = each.unit
            is_alike = (unit.kind, unit.headings, unit.speaker) == (
                rule.kind,
                rule.headings,
                rule.speaker,
            )
            if not is_alike or (unit.block != rule.block and not is_in_section):
                return
            if wording.limits_from_afar(
                self._said[other], self._said[place], self._said[place + 1 : other]
            ):
                yield other

    def _main_rule(self, place: int) -> list[int]:
        """Outside rules, a sentence with a topic of its own does without it."""
        refines, genre = self.demands.refines, self.demands.genre
        if place not in refines or self._has_query:
            return []
        return [refines[place]] * (genre == Genre.RULES or not wording.has_topic(self._said[place]))

    def _warning(self, place: int) -> list[int]:
        """The nearest one, without which 影響はありません would pass for an all-clear."""
        if not wording.reassures(self.sentences[place].text):
            return []
        near = self._warnings.intersection(range(place - _LOOKS_BACK, place + _LOOKS_BACK))
        return sorted(near, key=lambda other: (abs(other - place), other))[:1]

    def _marked_answer(self, place: int) -> int | None:
        """The A. of a Q., which may come after a profile or under another heading."""
        if wording.is_marked_question(self.sentences[place].text):
            for other, each in enumerate(
                self.sentences[place + 1 : place + _LOOKS_BACK], place + 1
            ):
                if wording.is_marked_question(each.text):
                    break
                if wording.is_answer(each.text):
                    return other
        return None

    def _listed(self, place: int) -> list[int]:
        """The items or rows that 次のとおり leads to, up to one more than can be chosen."""
        lead_in = self.sentences[place]
        if not wording.points_ahead(lead_in.text):
            return []
        following = enumerate(self.sentences[place + 1 : place + _MOST_TOGETHER + 2], place + 1)
        listed = takewhile(lambda each: self._is_under(each[1].unit, lead_in.unit), following)
        places = [other for other, each in listed if each.unit.kind != "header"]
        # One row shows what a long table is like.
        is_long = len(places) > _SHORT_TABLE and self.sentences[places[0]].unit.kind == "row"
        return places[:1] if is_long else places

    def _is_under(self, unit: Unit, lead_in: Unit) -> bool:
        if unit.kind != "item":
            return unit.kind in ("header", "row")
        marker = self.record.text[slice(*unit.marker)] if unit.marker else ""
        return lead_in.kind != "item" or not rules.opens_paragraph(marker)

    def _things(self, place: int) -> Iterator[int]:
        """The sentence that names 本事業 or その議論, or that brings in the 男性 of 男性は."""
        for thing in wording.things_referred_to(self._said[place]):
            recent = range(place, max(place - _LOOKS_BACK, -1), -1)
            yield from [each for each in recent if wording.names_thing(self._said[each], thing)][:1]
        for noun in wording.nouns_referred_to(self._said[place]) * self._is_narrative(place):
            recent = range(place - 1, max(place - _PROVISO_REACH - 1, -1), -1)
            yield from [each for each in recent if noun in self._said[each]][:1]
        if wording.says_i(self._said[place]) and self._is_narrative(place):
            yield from [each for each in self._contributors if each < place][-1:]
        for noun in wording.short_topics(self._said[place]) * self._is_narrative(place):
            recent = range(max(place - _LOOKS_BACK, 0), place)
            yield from [
                each
                for each in recent
                if self.sentences[each].is_prose and noun in self._said[each]
            ][:1]

    def _is_attributed_after(self, place: int) -> bool:
        after = self._beside(place, 1)
        return after is not None and wording.attributes(self.sentences[after].text)

    def _question(self, place: int) -> int | None:
        """What the turn that this sentence is in replies to."""
        speaker = self.sentences[place].unit.speaker
        for before in range(place - 1, max(place - _LOOKS_BACK, -1), -1):
            asked, reply = self.sentences[before], self.sentences[before + 1]
            if asked.unit.kind == "heading":
                return None
            is_new_turn = asked.unit.speaker != speaker or wording.is_answer(reply.text)
            if is_new_turn or wording.is_marked_question(asked.text):
                is_asked = wording.is_question(asked.text) or wording.is_answer(reply.text)
                return before if is_asked else None
        return None

    def _lead_in(self, place: int) -> int | None:
        """次の行為を禁止する。 turns the items under it into their opposite."""
        if self.sentences[place].unit.kind != "item":
            return None
        before = bisect_right(self._not_items, place) - 1
        if before < 0:
            return None
        lead_in = self.sentences[self._not_items[before]]
        is_lead_in = lead_in.unit.kind == "sentence" and wording.points_ahead(lead_in.text)
        return self._not_items[before] if is_lead_in else None

    @cached_property
    def _quotations(self) -> dict[int, tuple[int, int]]:
        """For each sentence of a quotation that runs over several lines: its first and last."""
        found: dict[int, tuple[int, int]] = {}
        first = None
        for place, sentence in enumerate(self.sentences):
            depth = sentence.text.count("「") - sentence.text.count("」")
            if depth > 0:
                first = place
            elif depth < 0 and first is not None:
                if place - first <= _LOOKS_BACK:
                    found |= dict.fromkeys(range(first, place + 1), (first, place))
                first = None
        return found

    @cached_property
    def _contributors(self) -> list[int]:
        return [place for place, said in enumerate(self._said) if wording.names_contributor(said)]

    @cached_property
    def _not_items(self) -> list[int]:
        return [place for place, each in enumerate(self.sentences) if each.unit.kind != "item"]

    @cached_property
    def _mentioned(self) -> list[_Name]:
        """Every name in a sentence, in reading order. A heading or a caption introduces no one."""
        row, start, end, role = Mentions.of(self.part, self.document)
        kind = self.part.batch.kind[row]
        kept = (kind > 0) & (role == Role.TERM)
        spans = [each.unit.span for each in self.sentences]
        place = np.searchsorted([first for first, _ in spans], start[kept], side="right") - 1
        columns = (place, kind[kept], row[kept], start[kept], end[kept])
        return [
            _Name(place, KINDS[kind], row, start, end)
            for place, kind, row, start, end in zip(*(c.tolist() for c in columns), strict=True)
            if place >= 0 and start < spans[place][1] and self.sentences[place].is_prose
        ]

    @cached_property
    def _introductions(self) -> dict[int, _Name]:
        return {name.row: name for name in reversed(self._mentioned)}

    def _names_in(self, first: int, last: int) -> list[_Name]:
        start, end = (
            bisect_right(self._mentioned, each, key=lambda name: name.place)
            for each in (first - 1, last)
        )
        return self._mentioned[start:end]

    def _names(self, place: int) -> Iterator[int]:
        """The sentences that say who 山田氏 or 同社 is, or when 同日 was."""
        sentence = self.sentences[place]
        for name in self._names_in(place, place):
            first, size = self._introductions[name.row], name.end - name.start
            is_full = size >= max(first.end - first.start, _FULL_NAME)
            if name.kind == "person" and self._is_narrative(place) and not is_full:
                yield first.place
        for kind, offset in wording.kinds_referred_to(sentence.text):
            earlier = [
                name.place
                for name in self._names_in(place - _LOOKS_BACK, place)
                if name.kind == kind and name.end <= sentence.unit.span[0] + offset
            ]
            if kind == "date":
                texts = [each.text for each in self.sentences[max(place - _LOOKS_BACK, 0) : place]]
                dated = enumerate([*texts, sentence.text[:offset]], place - len(texts))
                earlier = [other for other, text in dated if wording.has_date(text)]
            if earlier:
                yield earlier[-1]
            elif (before := self._beside(place, -1)) is not None:
                yield before
