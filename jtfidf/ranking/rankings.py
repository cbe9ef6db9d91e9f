"""The one way into ranking: a part of a corpus, a stream or one text against a tally."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import NamedTuple, TypeVar

import numpy as np

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.names.kinds import KINDS
from jtfidf.core.arrays import Ints
from jtfidf.index.batch import Batch, Part, analyze_batch
from jtfidf.index.collection import Collection
from jtfidf.index.parallel import map_batches, map_parts
from jtfidf.index.source import Source, Texts
from jtfidf.index.spellings import Spellings, UsualSpellings
from jtfidf.index.tally import Tally
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.method import Method
from jtfidf.ranking.scores import Scores
from jtfidf.ranking.signals import measure
from jtfidf.reading.records import Record

Taken = TypeVar("Taken")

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


@dataclass(frozen=True, eq=False)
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
    """Analyse, and count what the batch will add to its corpus."""
    batch = analyze_batch(records, analyzer, measure, for_search=True)
    batch.memo.update({Tally: Tally.of(batch), Spellings: Spellings.of(batch)})
    return batch


def ranked_part(collection: Collection, method: Method, part: int) -> Ranking:
    ranking = _remembered(collection, method, part)
    if ranking is None:
        given = collection.source, method, collection.tally, True, collection.spellings
        _kept(collection, part).append(ranking := rank(collection.parts[part], *given))
    return ranking


def ranked_parts(collection: Collection, method: Method, parts: Sequence[int]) -> list[Ranking]:
    """The same for many parts, on all cores."""
    new = [part for part in parts if _remembered(collection, method, part) is None]
    for part, best in zip(
        new, from_rankings(collection, method, new, attrgetter("best")), strict=True
    ):
        if _remembered(collection, method, part) is None:
            given = collection.source, method, collection.tally, True, best
            _kept(collection, part).append(Ranking(collection.parts[part], *given))
    return [ranked_part(collection, method, part) for part in parts]


def from_rankings(
    collection: Collection, method: Method, parts: Sequence[int], take: Callable[[Ranking], Taken]
) -> Iterator[Taken]:
    """What `take` makes of each part's ranking. Only that comes back from a worker."""
    # Workers inherit these, so that each need not work them out.
    collection.tally, collection.spellings  # noqa: B018
    return map_parts(
        lambda place: take(ranked_part(collection, method, parts[place])),
        len(parts),
        collection.jobs,
    )


def _kept(collection: Collection, part: int) -> deque[Ranking]:
    """The latest rankings of each part are kept, so a loop over documents ranks once."""
    return collection.remembered((Ranking, part), lambda: deque(maxlen=_RANKINGS_KEPT))


def _remembered(collection: Collection, method: Method, part: int) -> Ranking | None:
    return next((each for each in list(_kept(collection, part)) if each.method == method), None)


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
