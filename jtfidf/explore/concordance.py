"""Every place where a term occurs."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np

from jtfidf.analysis.analyzer import Analyzer, keys_of_term
from jtfidf.analysis.words.normalize import normalize
from jtfidf.core.arrays import Bools, Keys, lengths_of
from jtfidf.explore.overview import uses_of, with_starts
from jtfidf.index.vocabulary import Part
from jtfidf.reading.records import Record

_FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}
_PARSED_AROUND = 8
"""Characters on each side: enough for MeCab to tell where a word starts and ends."""


class Place(NamedTuple):
    document: int
    in_title: bool
    start: int
    end: int

    def around(self, records: Sequence[Record], width: int) -> tuple[str, str, str]:
        """What is before it, it as it is written, and what is after it."""
        record, start, end = records[self.document], self.start, self.end
        text = record.title if self.in_title else record.text
        return text[max(start - width, 0) : start], text[start:end], text[end : end + width]


@dataclass(frozen=True)
class Finder:
    """A verb, a stop word or the 猫 of 猫カフェ is no candidate, so the text is searched too."""

    parts: Sequence[Part]
    records: Sequence[Record]
    analyzer: Analyzer | None

    def places(self, term: str, chosen: Bools) -> list[Place]:
        """In reading order."""
        found = list(_as_candidate(self.parts, keys_of_term(term, self.analyzer), chosen))
        spellings = {term, *(place.around(self.records, 0)[1] for place in found)}
        found += self._as_words(spellings, chosen, {place[:3] for place in found})
        return sorted(found, key=lambda place: (place.document, not place.in_title, place.start))

    def having(self, term: str, chosen: Bools) -> Bools:
        """The chosen documents that have the term."""
        documents = uses_of(self.parts, keys_of_term(term, self.analyzer), chosen)[1]
        has_term = np.bincount(documents, minlength=len(chosen)) > 0
        has_term[[place.document for place in self._as_words({term}, chosen & ~has_term, ())]] = (
            True
        )
        return has_term

    def _as_words(
        self, spellings: set[str], chosen: Bools, known: Container[object]
    ) -> list[Place]:
        if self.analyzer is None or "" in spellings:
            return []
        found = [
            each for each in _as_written(self.records, chosen, spellings) if each[:3] not in known
        ]
        return _whole_words(found, self.records, self.analyzer)


def _as_candidate(parts: Sequence[Part], keys: Keys, chosen: Bools) -> Iterator[Place]:
    for (records, batch), first in with_starts(parts):
        rows = batch.rows_of(keys)
        for row, document in zip(rows.tolist(), batch.document[rows].tolist(), strict=True):
            for start, end in batch.spans(row) if chosen[first + document] else ():
                shift = len(records[document].title) + 1 if start < 0 else 0
                yield Place(first + document, start < 0, start + shift, end + shift)


def _as_written(records: Sequence[Record], chosen: Bools, spellings: set[str]) -> Iterator[Place]:
    # 3密 and ３密
    normal = {normalize(spelling).text for spelling in spellings} - {""}
    forms = spellings | normal | {spelling.translate(_FULL_WIDTH) for spelling in normal}
    pattern = re.compile("|".join(map(re.escape, sorted(forms, key=len, reverse=True))))
    for document, record in compress(enumerate(records), chosen.tolist()):
        for in_title, text in ((True, record.title), (False, record.text)):
            for match in pattern.finditer(text):
                yield Place(document, in_title, *match.span())


def _whole_words(found: list[Place], records: Sequence[Record], analyzer: Analyzer) -> list[Place]:
    """京都 is not in 東京|都."""
    if not found:
        return []
    pieces = [place.around(records, _PARSED_AROUND) for place in found]
    tokens = analyzer.tokenize(list(map("".join, pieces)))
    starts, ends = tokens.normal.given_spans(tokens.start, tokens.end)
    start = tokens.text_starts[:-1] + lengths_of([before for before, _, _ in pieces])
    end = start + lengths_of([written for _, written, _ in pieces])
    return list(compress(found, (np.isin(start, starts) & np.isin(end, ends)).tolist()))
