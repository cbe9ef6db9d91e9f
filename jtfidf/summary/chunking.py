"""Chunks for retrieval: the parts of a text, each with its context and its keywords."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.outline import Span, heading_text
from jtfidf.core.errors import check_count
from jtfidf.display.table import Table, plain
from jtfidf.index.batch import Part, analyze_batch
from jtfidf.index.source import Texts
from jtfidf.index.tally import Tally
from jtfidf.ranking.method import Method
from jtfidf.ranking.rankings import rank
from jtfidf.ranking.signals import measure
from jtfidf.reading.records import Record, in_batches
from jtfidf.summary import cutting
from jtfidf.summary.budget import Budget, CountTokens

_DEFAULT_CHARS = 800
_CANDIDATES = 4
"""For each keyword that is asked for."""


@dataclass(frozen=True, slots=True)
class Chunk:
    text: str
    """The verbatim slice. Only this counts toward the budget."""
    span: Span
    headings: list[str]
    """The title, and the headings that its first sentence or row is under, outermost first."""
    keywords: list[str]
    header: str | None
    """If it begins inside a table, that table's header row."""
    speaker: str | None
    """If it begins inside someone's turn, their label."""

    def to_dict(self) -> dict[str, Any]:
        return {name: plain(getattr(self, name)) for name in Chunks.columns}


class Chunks(Table[Chunk]):
    """A document's chunks, in order."""

    columns = ("text", "span", "headings", "keywords", "header", "speaker")


class _Ranked(NamedTuple):
    keys: list[int]
    """Of all its phrases."""
    best: list[tuple[str, float, int]]
    """Term, score and key."""


@dataclass(frozen=True)
class Chunker:
    budget: Budget
    top: int
    analyzer: Analyzer
    tally: Tally

    @classmethod
    def of(
        cls,
        chars: int | None,
        ratio: float | None,
        tokens: int | None,
        count_tokens: CountTokens | None,
        top: int,
        tally: Tally | None,
        analyzer: Analyzer,
    ) -> "Chunker":
        check_count("top", top)
        if (chars, ratio, tokens) == (None, None, None):
            chars = _DEFAULT_CHARS
        budget = Budget.of(None, chars, ratio, tokens, count_tokens)
        return cls(budget, top, analyzer, tally or Tally.empty())

    def __call__(self, records: Sequence[Record]) -> list[list[Chunk]]:
        """The chunks of each record."""
        parts = [list(cutting.cut(record.text, self.budget)) for record in records]
        ranked = self._ranked(
            Record(None, "", record.text[slice(*part.span)])
            for record, own in zip(records, parts, strict=True)
            for part in own
        )
        found = []
        for record, own in zip(records, parts, strict=True):
            keywords = _against_the_rest(list(islice(ranked, len(own))), self.top)
            found.append([_chunk(record, *each) for each in zip(own, keywords, strict=True)])
        return found

    def _ranked(self, texts: Iterator[Record]) -> Iterator[_Ranked]:
        method = Method.of(_CANDIDATES * self.top)
        for records in in_batches(texts):
            batch = analyze_batch(records, self.analyzer, measure)
            best = rank(Part(records, batch), Texts(self.analyzer), method, self.tally, False).best
            listed = list(zip(best.term, best.score, batch.key[best.row].tolist(), strict=True))
            for place, rows in enumerate(batch.rows_by_document()):
                own = slice(*best.bounds[place : place + 2])
                yield _Ranked(batch.key[rows].tolist(), listed[own])


def _against_the_rest(ranked: list[_Ranked], top: int) -> Iterator[list[str]]:
    """A term that every chunk has tells none of them apart."""
    having = Counter(key for each in ranked for key in each.keys)
    for each in ranked:
        scores = {
            term: score * math.log1p(len(ranked) / having[key]) for term, score, key in each.best
        }
        yield sorted(scores, key=scores.__getitem__, reverse=True)[:top]


def _chunk(record: Record, part: cutting.Part, keywords: list[str]) -> Chunk:
    text, (start, end) = record.text, part.span

    def left_behind(span: Span | None) -> str | None:
        return text[slice(*span)] if span and span[0] < start else None

    first = next((unit for unit in part.units if unit.kind != "heading"), part.units[-1])
    spans = (*first.headings, *[first.span] * (first.kind == "heading"))
    headings = [heading_text(text, span) for span in spans]
    if record.title and record.title not in headings[:1]:
        headings.insert(0, record.title)
    context = left_behind(first.header), left_behind(first.speaker)
    return Chunk(text[start:end], part.span, headings, keywords, *context)
