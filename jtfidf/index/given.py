"""Terms that are given ready-made, such as citations: no analysis, no stop words and no signals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.phrases.mentions import Field, Role
from jtfidf.analysis.search_terms import SearchTerms
from jtfidf.analysis.words.background import UNLISTED
from jtfidf.analysis.words.normalize import normalize_all
from jtfidf.core.arrays import (
    Bools,
    Keys,
    key_order,
    lengths_of,
    offsets,
    owners,
    run_bounds,
    sizes_of,
)
from jtfidf.core.errors import check_text
from jtfidf.core.keys import string_keys
from jtfidf.index.batch import Batch, Part, Signals, compact
from jtfidf.index.postings import PostingLists, Postings
from jtfidf.index.source import InContext, Query
from jtfidf.reading.records import Record


@dataclass(frozen=True)
class GivenTerms:
    """The `Source` of a corpus made by `from_terms`."""

    analyzer: None = None

    def text_analyzer(self, purpose: str) -> Analyzer:
        raise ValueError(
            f"A corpus made by from_terms has no analysed text, which {purpose} needs."
        )

    def keys_of(self, term: str) -> Keys:
        check_text("term", term)
        return string_keys([term])

    def why_no_term(self, term: str, record: Record, terms: list[str]) -> str:
        return "it does not occur in this document."

    def are_words(self, stretches: Sequence[InContext]) -> Bools:
        return np.zeros(len(stretches), bool)

    def postings(self, parts: Sequence[Part], jobs: int | None) -> list[PostingLists]:
        return [PostingLists.of(_postings(part.batch)) for part in parts]

    def query_postings(self, queries: Sequence[Query]) -> Iterator[Postings]:
        terms = [
            each.split() if isinstance(each, str) else list(map(str, each)) for each in queries
        ]
        yield _postings(batch_of_terms(terms))

    def search_terms(self, texts: Sequence[str]) -> SearchTerms:
        return SearchTerms(np.zeros(0, np.uint64), np.zeros(0, int), np.zeros(0, int))


def _postings(batch: Batch) -> Postings:
    return Postings(batch.key, batch.document.astype(np.int32), batch.count, batch.documents)


def part_of_terms(documents: Any) -> list[Part]:
    """Documents that are lists of ready-made terms. Integers become strings."""
    lists = []
    for document in documents:
        terms = (
            list(document)
            if isinstance(document, Iterable) and not isinstance(document, str | bytes)
            else [None]
        )
        if not all(isinstance(term, str | Integral) for term in terms):
            raise TypeError(
                f"Each document must be a list of strings or integers, not {document!r:.80}."
            )
        lists.append(list(map(str, terms)))
    records = [Record(None, "", " ".join(terms)) for terms in lists]
    return [Part(records, batch_of_terms(lists))] if lists else []


def batch_of_terms(documents: Sequence[Sequence[str]]) -> Batch:
    """Each document's text is its terms, joined by spaces."""
    terms = [term for document in documents for term in document]
    document_bounds = offsets(lengths_of(documents))
    sizes, document, keys = lengths_of(terms), owners(document_bounds), string_keys(terms)
    places = offsets(sizes + 1)
    start = places[:-1] - places[document_bounds[document]]
    order = key_order(keys)
    bounds = run_bounds(keys[order], document[order])
    firsts, count, nothing = order[bounds[:-1]], compact(sizes_of(bounds)), np.zeros(0, np.int16)
    shown = [terms[place] for place in firsts.tolist()]
    spellings = enumerate(zip(shown, normalize_all(shown) if shown else [], strict=True))
    return Batch(
        documents=len(documents),
        key=keys[firsts],
        document=compact(document[firsts]),
        count=count,
        whole=count,
        free=count,
        asides=np.zeros_like(count),
        rarity=np.full(len(firsts), UNLISTED, np.int16),
        shown=compact(bounds[:-1]),
        spelling=np.zeros(len(firsts), np.uint32),
        kind=np.full(len(firsts), Kind.TERM, np.uint8),
        rule=np.zeros(len(firsts), np.uint8),
        signals=Signals((), np.zeros((0, len(firsts)), np.uint8)),
        forms={row: given for row, (given, normal) in spellings if given != normal},
        mention_field=np.full(len(terms), Field.TEXT, np.uint8),
        start=compact(start[order]),
        end=compact((start + sizes)[order]),
        role=np.full(len(terms), Role.TERM, np.uint8),
        line=nothing,
        alias_key=np.zeros(0, np.uint64),
        alias_row=nothing,
        alias_mention=nothing,
        alias_reason=np.zeros(0, np.uint8),
        inner=nothing,
        outer=nothing,
        line_key=np.zeros(0, np.uint64),
        line_document=nothing,
    )
