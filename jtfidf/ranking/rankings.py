"""The one way into ranking: a part of a corpus, a stream or one text against a tally."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.names.kinds import KINDS
from jtfidf.core.arrays import Ints
from jtfidf.index.batch import Batch, Part, analyze_batch
from jtfidf.index.collection import Collection
from jtfidf.index.parallel import map_batches
from jtfidf.index.source import Source, Texts
from jtfidf.index.spellings import UsualSpellings
from jtfidf.index.tally import Tally
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.method import Method
from jtfidf.ranking.ranker import ranker_or_default
from jtfidf.ranking.scores import Scores
from jtfidf.ranking.signals import measure
from jtfidf.reading.records import Record

_RANKINGS_KEPT = 3


class Best(NamedTuple):
    """The keywords of a batch, by document and then best first."""

    row: Ints
    term: list[str]
    score: list[float]
    uses: list[int]
    bounds: list[int]
    kind: list[str]
    aliases: dict[int, list[str]]
    """For the keywords that have any, by their place in these lists."""


@dataclass(frozen=True)
class Ranking:
    """The keywords of a part, and what they need in order to explain themselves."""

    part: Part
    source: Source
    method: Method
    tally: Tally
    is_member: bool
    """Whether the tally counts these documents."""
    best: Best

    def scores(self) -> Scores:
        """Worked out again, since they are many times the size of the keywords."""
        return self.method.scores(Evidence(self.part.batch, self.tally, self.is_member))


def rank(
    part: Part,
    source: Source,
    method: Method,
    tally: Tally,
    is_member: bool,
    spellings: UsualSpellings | None = None,
) -> Ranking:
    records, batch = part
    scores = method.scores(Evidence(batch, tally, is_member))
    rows = scores.best(method.top, method.kinds)
    bounds = batch.document[rows].searchsorted(np.arange(batch.documents + 1))
    terms = spellings.terms(part, rows) if spellings else batch.terms(rows, records)
    kinds = list(map(KINDS.__getitem__, batch.kind[rows].tolist()))
    aliases = {place: list(found) for place, found in batch.aliases(rows, records).items()}
    values = scores.score[rows].tolist(), scores.count[rows].tolist(), bounds.tolist()
    return Ranking(
        part, source, method, tally, is_member, Best(rows, terms, *values, kinds, aliases)
    )


def prepare_batch(records: Sequence[Record], analyzer: Analyzer) -> Batch:
    """Analyse, and do the part of the default ranking that needs no other document."""
    batch = analyze_batch(records, analyzer, measure)
    ranker_or_default(None).trees.local_total(batch)
    return batch


def ranked_part(collection: Collection, method: Method, part: int) -> Ranking:
    # The latest rankings of each part are kept, so a loop over documents ranks once.
    kept: deque[Ranking] = collection.remembered(
        (Ranking, part), lambda: deque(maxlen=_RANKINGS_KEPT)
    )
    ranking = next((each for each in list(kept) if each.method == method), None)
    if ranking is None:
        ranking = rank(
            collection.parts[part],
            collection.source,
            method,
            collection.tally,
            True,
            collection.spellings,
        )
        kept.append(ranking)
    return ranking


def ranked_stream(
    records: Iterable[Record],
    analyzer: Analyzer,
    method: Method,
    tally: Tally,
    is_member: bool,
    jobs: int | None,
    spellings: UsualSpellings | None = None,
) -> Iterator[tuple[list[Record], Ranking]]:
    source = Texts(analyzer)
    work = partial(
        _ranked_in_worker,
        source=source,
        method=method,
        tally=tally,
        is_member=is_member,
        spellings=spellings,
    )
    return (
        (batch, Ranking(Part(batch, analysed), source, method, tally, is_member, best))
        for batch, (analysed, best) in map_batches(work, records, jobs)
    )


def _ranked_in_worker(
    records: list[Record],
    source: Texts,
    method: Method,
    tally: Tally,
    is_member: bool,
    spellings: UsualSpellings | None,
) -> tuple[Batch, Best]:
    """Only what the caller lacks is sent back."""
    batch = analyze_batch(records, source.analyzer, measure)
    return batch, rank(Part(records, batch), source, method, tally, is_member, spellings).best
