"""Every place where a term occurs."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np

from jtfidf.analysis.phrases.mentions import Field
from jtfidf.analysis.words.normalize import normalize
from jtfidf.core.arrays import Bools, Ints, Keys
from jtfidf.index.batch import Part, with_starts
from jtfidf.index.collection import Collection
from jtfidf.reading.records import Record

_FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}
_PARSED_AROUND = 8
"""Characters on each side: enough for MeCab to tell where a word starts and ends."""


class Use(NamedTuple):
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

    collection: Collection

    def places(self, term: str, chosen: Bools) -> list[Use]:
        """In reading order."""
        found = list(
            _as_candidate(self.collection.parts, self.collection.source.keys_of(term), chosen)
        )
        spellings = {term, *(place.around(self.collection.records, 0)[1] for place in found)}
        found += self._as_words(spellings, chosen, {place[:3] for place in found})
        return sorted(found, key=lambda place: (place.document, not place.in_title, place.start))

    def having(self, term: str, chosen: Bools) -> Bools:
        """The chosen documents that have the term."""
        documents = uses_of(self.collection.parts, self.collection.source.keys_of(term), chosen)[1]
        has_term = np.bincount(documents, minlength=len(chosen)) > 0
        has_term[[place.document for place in self._as_words({term}, chosen & ~has_term, ())]] = (
            True
        )
        return has_term

    def _as_words(self, spellings: set[str], chosen: Bools, known: Container[object]) -> list[Use]:
        if "" in spellings:
            return []
        found = [
            each
            for each in _as_written(self.collection.records, chosen, spellings)
            if each[:3] not in known
        ]
        stretches = [place.around(self.collection.records, _PARSED_AROUND) for place in found]
        return list(compress(found, self.collection.source.are_words(stretches).tolist()))


def _as_candidate(parts: Sequence[Part], keys: Keys, chosen: Bools) -> Iterator[Use]:
    for (_, batch), first in with_starts(parts):
        rows = batch.rows_of(keys)
        for row, document in zip(rows.tolist(), batch.document[rows].tolist(), strict=True):
            for field, start, end in batch.places(row) if chosen[first + document] else ():
                yield Use(first + document, field == Field.TITLE, start, end)


def _as_written(records: Sequence[Record], chosen: Bools, spellings: set[str]) -> Iterator[Use]:
    # 3密 and ３密
    normal = {normalize(spelling).text for spelling in spellings} - {""}
    forms = spellings | normal | {spelling.translate(_FULL_WIDTH) for spelling in normal}
    pattern = re.compile("|".join(map(re.escape, sorted(forms, key=len, reverse=True))))
    for document, record in compress(enumerate(records), chosen.tolist()):
        for in_title, text in ((True, record.title), (False, record.text)):
            for match in pattern.finditer(text):
                yield Use(document, in_title, *match.span())


def uses_of(parts: Sequence[Part], keys: Keys, chosen: Bools) -> tuple[Ints, Ints, Ints]:
    """For every use of one of these keys by a chosen document: which key, the document, a count."""
    uses = [np.zeros((3, 0), np.int64)]
    for (_, batch), start in with_starts(parts):
        rows, which = batch.rows_by_key(keys)
        document = batch.document[rows].astype(np.int64) + start
        uses.append(np.stack([which, document, batch.count[rows]])[:, chosen[document]])
    which, document, count = np.concatenate(uses, axis=1)
    return which, document, count
