"""Every place where a term occurs."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.arrays import Bools, Keys, lengths_of
from jtfidf.reading.records import Record
from jtfidf.tasks.overview import with_starts
from jtfidf.tasks.vocabulary import Part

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


def places(
    parts: Sequence[Part],
    records: Sequence[Record],
    chosen: Bools,
    keys: Keys,
    term: str,
    analyzer: Analyzer | None,
) -> list[Place]:
    """In reading order."""
    found = list(_as_candidate(parts, keys, chosen))
    if analyzer is not None and term:
        # A verb, a stop word or the 猫 of 猫カフェ is no candidate, so the text is searched too.
        spellings = {term, *(place.around(records, 0)[1] for place in found)}
        known = {place[:3] for place in found}
        others = [each for each in _as_written(records, chosen, spellings) if each[:3] not in known]
        found += _whole_words(others, records, analyzer)
    return sorted(found, key=lambda place: (place.document, not place.in_title, place.start))


def _as_candidate(parts: Sequence[Part], keys: Keys, chosen: Bools) -> Iterator[Place]:
    for (records, batch), first in with_starts(parts):
        rows = batch.rows_of(keys)
        for row, document in zip(rows.tolist(), batch.document[rows].tolist(), strict=True):
            for start, end in batch.spans(row) if chosen[first + document] else ():
                shift = len(records[document].title) + 1 if start < 0 else 0
                yield Place(first + document, start < 0, start + shift, end + shift)


def _as_written(records: Sequence[Record], chosen: Bools, spellings: set[str]) -> Iterator[Place]:
    pattern = re.compile("|".join(map(re.escape, sorted(spellings, key=len, reverse=True))))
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
