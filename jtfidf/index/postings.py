"""What search keeps of some texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.search_terms import ParsedWords, search_terms
from jtfidf.core.arrays import Ints, Keys, key_order, locate, ranges, run_bounds, sizes_of
from jtfidf.index.batch import Part
from jtfidf.reading.records import Record


class Postings(NamedTuple):
    """The terms of some texts, ordered by key."""

    key: Keys
    document: Ints
    f: Ints
    documents: int

    @classmethod
    def of(cls, keys: Keys, document: Ints, documents: int) -> "Postings":
        """From occurrences, among which those of one key are in document order."""
        order = key_order(keys)
        keys, document = keys[order], document[order]
        bounds = run_bounds(keys, document)
        return cls(
            keys[bounds[:-1]],
            document[bounds[:-1]].astype(np.int32),
            sizes_of(bounds).astype(np.int32),
            documents,
        )


@dataclass(frozen=True)
class PostingLists:
    """The postings of a part as they are kept and saved: each key once, and narrow numbers."""

    keys: Keys
    bounds: Ints
    """Where the postings of each key start."""
    document: Ints
    f: Ints
    length: Ints
    """The sum of f in each document."""

    @classmethod
    def of(cls, postings: Postings) -> "PostingLists":
        key, document, f, documents = postings
        bounds, length = run_bounds(key), np.bincount(document, f, documents).astype(np.int64)
        return cls(key[bounds[:-1]], *map(_narrow, (bounds, document, f, length)))

    def among(self, keys: Keys) -> tuple[Ints, Ints, Ints]:
        """The postings of these keys: the place of each one's key, its document and f."""
        places = locate(self.keys, keys)
        found = (places >= 0).nonzero()[0]
        first = self.bounds[places[found]].astype(np.int64)
        sizes = self.bounds[places[found] + 1] - first
        own = ranges(first, sizes)
        return found.repeat(sizes), self.document[own], self.f[own]


def _narrow(values: Ints) -> Ints:
    return values.astype(np.min_scalar_type(values.max(initial=0)))


def postings_of(records: Sequence[Record], analyzer: Analyzer) -> Postings:
    terms = search_terms([f"{record.title}\n{record.text}" for record in records], analyzer)
    return Postings.of(terms.key, terms.document, len(records))


def posting_lists_of(part: Part, analyzer: Analyzer) -> PostingLists:
    """From the words that the analysis kept. Only an index saved without postings lacks them."""
    texts = [f"{record.title.strip()}\n{record.text.strip()}" for record in part.records]
    words = part.batch.memo.get(ParsedWords) or ParsedWords.of(analyzer.tokenize(texts))
    keys, document = words.terms(texts, analyzer)
    return PostingLists.of(Postings.of(keys, document, len(texts)))
