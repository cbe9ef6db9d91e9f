"""Where a corpus's terms come from: the analysis of texts, or a user who gives them ready-made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol, TypeAlias

import numpy as np

from jtfidf.analysis import reasons
from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.search_terms import SearchTerms, search_terms
from jtfidf.analysis.words.tokens import Tokens
from jtfidf.core.arrays import Bools, Ints, Keys, lengths_of
from jtfidf.core.errors import check_text
from jtfidf.core.progress import with_progress
from jtfidf.index.batch import Part
from jtfidf.index.parallel import is_large, map_parts
from jtfidf.index.postings import PostingLists, Postings, posting_lists_of, postings_of
from jtfidf.reading.records import Record, in_batches

Query: TypeAlias = str | Sequence[str | int]
InContext: TypeAlias = tuple[str, str, str]
"""A stretch of text, between what stands before it and what after."""


def parsed_in_context(
    stretches: Sequence[InContext], analyzer: Analyzer
) -> tuple[Tokens, Ints, Ints]:
    """The tokens of them all, and where each stretch itself starts and ends among those."""
    tokens = analyzer.tokenize([*map("".join, stretches), ""])
    start = tokens.text_starts[:-2] + lengths_of([before for before, _, _ in stretches])
    return tokens, start, start + lengths_of([written for _, written, _ in stretches])


class Source(Protocol):
    """All that differs between the two. `given.py` has the ready-made side."""

    @property
    def analyzer(self) -> Analyzer | None: ...

    def text_analyzer(self, purpose: str) -> Analyzer:
        """The analyzer, or an error that says why `purpose` is impossible."""

    def keys_of(self, term: str) -> Keys:
        """The keys that a term which a user names may have."""

    def why_no_term(self, term: str, record: Record, terms: list[str]) -> str: ...

    def are_words(self, stretches: Sequence[InContext]) -> Bools:
        """Whether each starts and ends where a word does."""

    def postings(self, parts: Sequence[Part], jobs: int | None) -> list[PostingLists]: ...

    def query_postings(self, queries: Sequence[Query]) -> Iterator[Postings]: ...

    def search_terms(self, texts: Sequence[str]) -> SearchTerms: ...


@dataclass(frozen=True)
class Texts:
    analyzer: Analyzer

    def text_analyzer(self, purpose: str) -> Analyzer:
        return self.analyzer

    def keys_of(self, term: str) -> Keys:
        check_text("term", term)
        return _keys_of(term, self.analyzer)

    def why_no_term(self, term: str, record: Record, terms: list[str]) -> str:
        return reasons.why_no_term(term, f"{record.title}\n{record.text}", terms, self.analyzer)

    def are_words(self, stretches: Sequence[InContext]) -> Bools:
        # 京都 is not in 東京|都.
        tokens, start, end = parsed_in_context(stretches, self.analyzer)
        starts, ends = tokens.normal.given_spans(tokens.start, tokens.end)
        return np.isin(start, starts) & np.isin(end, ends)

    def postings(self, parts: Sequence[Part], jobs: int | None) -> list[PostingLists]:
        # Parts may be many and tiny, when documents were added one by one.
        done = map_parts(
            lambda number: posting_lists_of(parts[number], self.analyzer),
            len(parts),
            jobs if is_large(parts) else 1,
        )
        batches = zip((part.records for part in parts), done, strict=True)
        total = sum(len(part.records) for part in parts)
        return [postings for _, postings in with_progress(batches, "Indexing", total)]

    def query_postings(self, queries: Sequence[Query]) -> Iterator[Postings]:
        for query in queries:
            check_text("query", query)
        batches = in_batches(Record(None, "", str(query)) for query in queries)
        return (postings_of(batch, self.analyzer) for batch in batches)

    def search_terms(self, texts: Sequence[str]) -> SearchTerms:
        return search_terms(texts, self.analyzer)


@lru_cache(maxsize=64)
def _keys_of(term: str, analyzer: Analyzer) -> Keys:
    return np.unique(analyzer.keys_of([term]))
