"""Chosen sentences as one text, with the headings, labels and gap marks that they need."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from jtfidf.analysis.outline import Span, Unit, heading_text
from jtfidf.core.regex import regex
from jtfidf.summary.passages import Passage
from jtfidf.summary.prose import is_general_heading

CUT_MARK = "…"
_CLAUSE_END = regex(r".*[^\s、，,](?=[、，]|,(?!\d)|\s)", re.DOTALL)
_FULL_STOPS = "。．｡！？"
_SHAPES = "■□◆◇▼▽ "
"""Unlike a number or a bullet, these tell a later sentence of their line nothing."""


class Pick(NamedTuple):
    """A sentence, by the number of its passage and its place there. Picks sort in reading order."""

    passage: int
    place: int


class Joiner(NamedTuple):
    passages: Sequence[Passage]
    names_sources: bool
    """Whether each document's sentences follow its id."""

    def joined(self, picks: Sequence[Pick]) -> str:
        return "".join(map(self.piece, [None, *picks], picks))

    def piece(self, previous: Pick | None, pick: Pick) -> str:
        """A sentence, and all that stands between it and the one before."""
        passage = self.passages[pick.passage]
        sentence = passage.sentences[pick.place]
        if previous is None or previous.passage != pick.passage:
            source = f"[{passage.record.id}] " * self.names_sources
            labels = _labels(passage, sentence.unit, None)
            if (title := passage.demands.title) and not self.names_sources:
                heading = f"{heading_text(passage.record.text, title)}\n"
                labels = heading + labels.removeprefix(heading)
            return "\n" * (previous is not None) + source + labels + sentence.text
        before = passage.sentences[previous.place]
        labels = _labels(passage, sentence.unit, before.unit)
        has_gap = any(
            passage.sentences[place].unit.is_body for place in range(previous.place + 1, pick.place)
        )
        ending = before.text[-1]
        if ending not in f"{_FULL_STOPS}.!?" or before.unit.kind == "row":
            return f"\n{CUT_MARK}" * has_gap + "\n" + labels + sentence.text
        is_new_line = labels or _is_set_apart(before.unit, sentence.unit)
        space = "\n" if is_new_line else " " * (ending not in _FULL_STOPS)
        return CUT_MARK * has_gap + space + labels + sentence.text


def _is_set_apart(before: Unit, unit: Unit) -> bool:
    return before.speaker != unit.speaker or (
        before.block != unit.block and {before.kind, unit.kind} != {"sentence"}
    )


def _labels(passage: Passage, unit: Unit, before: Unit | None) -> str:
    """What the reader has not been told yet: its section, table, speaker and step."""
    text = passage.record.text

    def written(span: Span | None, known: Span | None, ending: str) -> str:
        if span is None or span == known or span[0] >= unit.span[0]:
            return ""
        label = text[span[0] : span[1]].strip()
        return label + ("" if ending == " " and label[-1:] in "：】）―・" else ending)

    titles = set(passage.title_headings)
    known = before.headings if before else passage.title_headings
    # はじめに and おわりに say nothing, unless they end another section.
    if all(is_general_heading(text[start:end]) for start, end in {*known, *unit.headings} - titles):
        known = unit.headings
    return "".join(
        [
            *(f"{heading_text(text, span)}\n" for span in unit.headings if span not in known),
            written(unit.header, before.header if before else None, "\n"),
            written(unit.speaker, before.speaker if before else None, " "),
            written(unit.marker, before.marker if before else None, " ").lstrip(_SHAPES),
        ]
    )


def cut_at_clause(sentence: str, size: int) -> str:
    """At most `size` characters, with the mark. With no clause that short, it cuts anywhere."""
    clause = _CLAUSE_END.match(sentence[:size])
    return (clause[0] if clause else sentence[: size - 1]) + CUT_MARK
