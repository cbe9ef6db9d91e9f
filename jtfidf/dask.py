"""The same batch functions on a Dask bag or DataFrame. Needs the `dask` extra.

Documents stay on the workers: partitions are counted, the counts are merged in a tree, and each
partition is then ranked against the total.
"""

import os
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain
from typing import Any, TypeAlias

from jtfidf.analysis.analyzer import Analyzer, analyzer_or_default
from jtfidf.core.errors import import_extra
from jtfidf.frequencies import Frequencies
from jtfidf.index.batch import Part, analyze_batch
from jtfidf.index.spellings import Spellings, UsualSpellings
from jtfidf.index.tally import Tally, count_batch
from jtfidf.ranking.method import Kinds, Method
from jtfidf.ranking.ranker import AnyRanker
from jtfidf.ranking.rankings import ranked_stream
from jtfidf.ranking.results import keywords_of
from jtfidf.reading.columns import Columns, TextColumns
from jtfidf.reading.records import Record, in_batches
from jtfidf.reading.values import as_records, numbered
from jtfidf.texts import Reference, resolve_reference
from jtfidf.weighting.scheme import Weighting

_dask = import_extra("dask", "dask")
_bag = import_extra("dask.bag", "dask")

_MERGED_AT_ONCE = 8


def frequencies(
    documents: Any,
    *,
    analyzer: Analyzer | None = None,
    text: TextColumns = None,
    title: str | None = None,
) -> Frequencies:
    """Count now, and bring only the counts to the client."""
    analyzer = analyzer_or_default(analyzer)
    tallies = _counted(_count, _partitions(documents), analyzer, Columns.of(text, title))
    return Frequencies(_merged(tallies, Tally.merged).compute(), analyzer)


def keywords(
    documents: Any,
    top: int | None = 10,
    *,
    reference: Reference = None,
    analyzer: Analyzer | None = None,
    weighting: Weighting | None = None,
    plain: bool = False,
    ranker: AnyRanker = None,
    text: TextColumns = None,
    title: str | None = None,
    id: str | None = None,
    kinds: Kinds = None,
) -> Any:
    """A lazy bag of what `Keywords.to_dict` gives, as `Corpus` ranks them."""
    method, columns = Method.of(top, weighting, plain, ranker, kinds), Columns.of(text, title, id)
    tally, analyzer = resolve_reference(reference, analyzer)
    partitions = _partitions(documents)
    # As single opaque values, each is sent to a worker once and not with every task.
    shared_method, shared_analyzer = (
        _dask.delayed(value, traverse=False) for value in (method, analyzer)
    )
    if tally:
        total = _dask.delayed((tally, None), traverse=False)
    else:
        counts = _merged(_counted(_count_spelt, partitions, analyzer, columns), _merge_spelt)
        total = _dask.delayed(_with_usual_spellings)(counts)
    size = _dask.delayed(_size)
    starts = _dask.delayed(_starts)([size(partition, tuple(columns)) for partition in partitions])
    rank = _dask.delayed(_rank)
    return _bag.from_delayed(
        [
            rank(
                partition,
                starts[number],
                tuple(columns),
                shared_analyzer,
                shared_method,
                total,
                tally is None,
            )
            for number, partition in enumerate(partitions)
        ]
    )


def _partitions(documents: Any) -> list[Any]:
    if not hasattr(documents, "to_delayed"):
        raise TypeError(
            f"Expected a Dask bag, Series or DataFrame, not {type(documents).__name__}."
        )
    if isinstance(documents, _bag.Bag):
        # A bag's partition may be an iterator, and each is read twice.
        return list(documents.map_partitions(list).to_delayed())
    return list(documents.to_delayed())


def _records(partition: Any, columns: Iterable[Any]) -> Iterator[Record]:
    # An index restarts in each partition of many frames, so it cannot serve as the id.
    rows = partition.reset_index(drop=True) if hasattr(partition, "reset_index") else partition
    return as_records(rows, Columns(*columns))


def _size(partition: Any, columns: Iterable[Any]) -> int:
    """How many documents it has. A path may hold any number."""
    if any(isinstance(item, os.PathLike) for item in partition):
        return sum(1 for _ in _records(partition, columns))
    return len(partition)


def _starts(sizes: list[int]) -> list[int]:
    return list(accumulate(sizes, initial=0))


def _count(partition: Any, columns: Iterable[Any], analyzer: Analyzer) -> Tally:
    return Tally.summed(
        count_batch(batch, analyzer) for batch in in_batches(_records(partition, columns))
    )


Counts: TypeAlias = tuple[Tally, Spellings]


def _count_spelt(partition: Any, columns: Iterable[Any], analyzer: Analyzer) -> Counts:
    # An empty partition still needs tables of the right types.
    batches = chain(in_batches(_records(partition, columns)), [[Record(None, "", "")]])
    parts = (Part(records, analyze_batch(records, analyzer)) for records in batches)
    *counts, (_, nothing) = ((Tally.of(part.batch), Spellings.written(part)) for part in parts)
    return _merge_spelt([(Tally.empty(), nothing), *counts])


def _merge_spelt(counts: list[Counts]) -> Counts:
    tallies, spellings = zip(*counts, strict=True)
    return Tally.merged(tallies), Spellings.merged(spellings)


def _with_usual_spellings(counts: Counts) -> tuple[Tally, UsualSpellings]:
    return counts[0], UsualSpellings(counts[1].usual())


def _counted(count: Any, partitions: list[Any], analyzer: Analyzer, columns: Columns) -> list[Any]:
    shared = _dask.delayed(analyzer, traverse=False)
    return [_dask.delayed(count)(partition, tuple(columns), shared) for partition in partitions]


def _merged(tallies: list[Any], combine: Any) -> Any:
    merge = _dask.delayed(combine)
    while len(tallies) > 1:
        tallies = [
            merge(tallies[start : start + _MERGED_AT_ONCE])
            for start in range(0, len(tallies), _MERGED_AT_ONCE)
        ]
    return tallies[0]


def _rank(
    partition: Any,
    start: int,
    columns: Iterable[Any],
    analyzer: Analyzer,
    method: Method,
    counts: tuple[Tally, UsualSpellings | None],
    is_member: bool,
) -> list[dict[str, Any]]:
    records = numbered(_records(partition, columns), start)
    rankings = ranked_stream(records, analyzer, method, counts[0], is_member, 1, counts[1])
    return [found.to_dict() for _, ranking in rankings for found in keywords_of(ranking)]
