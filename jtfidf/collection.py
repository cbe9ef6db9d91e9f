"""Analysed documents, and what is derived from them when it is first needed.

A collection never changes, so its caches cannot go stale: adding documents makes a new one.
"""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.core.arrays import Bools, Keys
from jtfidf.core.errors import InputError
from jtfidf.core.locks import cached_property
from jtfidf.core.progress import with_progress
from jtfidf.explore.concordance import Finder
from jtfidf.explore.overview import Terms, pooled_keywords, with_starts
from jtfidf.index.batch import analyze_batch
from jtfidf.index.parallel import map_batches
from jtfidf.index.tally import Tally
from jtfidf.index.vocabulary import Limits, Part, Vocabulary
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.method import Method, prepare_batch
from jtfidf.ranking.results import RankedBatch
from jtfidf.reading.records import Id, Record
from jtfidf.reading.values import numbered
from jtfidf.search.scoring import Postings, SearchIndex, postings_of
from jtfidf.summary.rating import Focus, Rated, Rater
from jtfidf.weighting.matrix import CountMatrix

_GROUP_KEYWORDS = 200
_RANKINGS_KEPT = 3


def analyzed_parts(
    records: Iterable[Record],
    analyzer: Analyzer,
    jobs: int | None,
    total: int | None = None,
    *,
    will_rank: bool = False,
) -> list[Part]:
    batches = map_batches(
        partial(prepare_batch if will_rank else analyze_batch, analyzer=analyzer), records, jobs
    )
    return [Part(*part) for part in with_progress(batches, "Analysing", total)]


@dataclass(frozen=True, eq=False)
class Collection:
    parts: list[Part]
    analyzer: Analyzer | None
    """None if the terms were given ready-made."""
    limits: Limits = field(default_factory=Limits)
    jobs: int | None = None
    _rankings: dict[int, deque[RankedBatch]] = field(default_factory=dict, init=False)
    _raters: dict[int, Rater] = field(default_factory=dict, init=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the caches, which are large and may hold a user's lambda."""
        return Collection, (self.parts, self.analyzer, self.limits, self.jobs)

    def grown(self, parts: list[Part]) -> "Collection":
        """With these parts at its end, where a document without an id takes its position."""
        added = [
            Part(list(numbered(part.records, len(self.records) + start)), part.batch)
            for part, start in with_starts(parts)
        ]
        grown = replace(self, parts=self.parts + added)
        grown.positions  # noqa: B018 - refuses a duplicate id
        return grown

    @cached_property
    def records(self) -> list[Record]:
        return [record for part in self.parts for record in part.records]

    @cached_property
    def positions(self) -> dict[Any, int]:
        """Of each id."""
        positions: dict[Any, int] = {}
        for position, record in enumerate(self.records):
            if positions.setdefault(record.id, position) != position:
                raise InputError(
                    f"duplicate id {record.id!r}: documents {positions[record.id]} and {position}."
                    " A document without an id takes its running position."
                )
        return positions

    def position_of(self, identifier: Id) -> int:
        if identifier not in self.positions:
            examples = list(islice(self.positions, 3))
            raise KeyError(f"No document has the id {identifier!r}. Ids here look like {examples}.")
        return self.positions[identifier]

    @cached_property
    def _part_starts(self) -> list[int]:
        return [start for _, start in with_starts(self.parts)]

    def place_of(self, position: int) -> tuple[int, int]:
        """A document's part, and its number within that."""
        part = bisect_right(self._part_starts, position) - 1
        return part, position - self._part_starts[part]

    @cached_property
    def tally(self) -> Tally:
        return Tally.summed(Tally.of(part.batch) for part in self.parts)

    def evidence(self, part: int) -> Evidence:
        return Evidence(self.parts[part].batch, self.tally, is_member=True)

    def ranked(self, method: Method, part: int) -> RankedBatch:
        # The latest rankings of each part are kept, so a loop over documents ranks once.
        kept = self._rankings.setdefault(part, deque(maxlen=_RANKINGS_KEPT))
        ranked = next((each for each in list(kept) if each.method == method), None)
        if ranked is None:
            records = self.parts[part].records
            kept.append(
                ranked := RankedBatch.of(records, self.evidence(part), method, self.analyzer)
            )
        return ranked

    def rater(self, part: int) -> Rater:
        rater = self._raters.get(part)
        if rater is None:
            # Only the latest is kept, which is enough for a loop over documents.
            self._raters.clear()
            self._raters[part] = rater = Rater(self.parts[part].records, self.evidence(part))
        return rater

    def group_sentences(self, chosen: Bools, query: Focus | None) -> list[Rated]:
        """The sentences of the chosen documents, rated by the keywords of them all."""
        group = self.top_terms(chosen, _GROUP_KEYWORDS, np.zeros(0, np.uint64))
        rated = []
        for part, documents in self._chosen_parts(chosen).items():
            rater = Rater(self.parts[part].records, self.evidence(part), group)
            for document in documents.nonzero()[0].tolist():
                rated += rater.rate(document, query)
        return rated

    def _chosen_parts(self, chosen: Bools) -> dict[int, Bools]:
        masks = np.split(chosen, self._part_starts[1:])
        return {part: mask for part, mask in enumerate(masks) if mask.any()}

    def top_terms(self, chosen: Bools, top: int | None, without: Keys) -> Terms:
        method = Method.of()
        rankings = (
            (self.ranked(method, part), mask) for part, mask in self._chosen_parts(chosen).items()
        )
        return pooled_keywords(
            ((each.batch, each.ranked, mask) for each, mask in rankings), top, without
        )

    @property
    def finder(self) -> Finder:
        return Finder(self.parts, self.records, self.analyzer)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.of(self.parts)

    @cached_property
    def counts(self) -> CountMatrix:
        return self.vocabulary.count([part.batch for part in self.parts])

    @cached_property
    def limited(self) -> tuple[Vocabulary, CountMatrix]:
        """The columns within `limits`."""
        if self.limits.keep_all:
            return self.vocabulary, self.counts
        vocabulary = self.vocabulary.only(self.limits.kept(self.counts))
        return vocabulary, vocabulary.count([part.batch for part in self.parts])

    @cached_property
    def search_index(self) -> SearchIndex:
        if self.analyzer is None:
            postings = [Postings.of_terms(part.batch) for part in self.parts]
        else:
            batches = map_batches(
                partial(postings_of, analyzer=self.analyzer), self.records, self.jobs
            )
            postings = [
                result for _, result in with_progress(batches, "Indexing", len(self.records))
            ]
        return SearchIndex(postings)
