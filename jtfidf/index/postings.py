"""What search keeps of some texts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.search_terms import search_terms
from jtfidf.core.arrays import Ints, Keys, key_order, run_bounds, sizes_of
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


def postings_of(records: Sequence[Record], analyzer: Analyzer) -> Postings:
    terms = search_terms([f"{record.title}\n{record.text}" for record in records], analyzer)
    return Postings.of(terms.key, terms.document, len(records))
