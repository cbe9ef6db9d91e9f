"""Running one function over batches of records: in order, and on all cores when that pays."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.core.pool import Pool, in_forks, may_have_children, worker_count
from jtfidf.core.progress import with_progress
from jtfidf.index.batch import Batch, Part, analyze_batch
from jtfidf.reading.records import Record, in_batches

Result = TypeVar("Result")

POOL_FROM_BATCHES = 10
"""Below about a million characters, starting workers takes longer than they save."""


def workers_for(batches: int, jobs: int | None) -> int:
    return worker_count(jobs) if batches >= POOL_FROM_BATCHES and may_have_children() else 1


def map_batches(
    function: Callable[[list[Record]], Result], records: Iterable[Record], jobs: int | None
) -> Iterator[tuple[list[Record], Result]]:
    """Each batch with its result. Only a few batches are held at a time."""
    if jobs is not None:
        worker_count(jobs)
    results = _mapped(function, records, jobs)
    # Input that is bad from its start is refused by this call, and not by the first result.
    next(results)
    return results


def _mapped(
    function: Callable[[list[Record]], Any], records: Iterable[Record], jobs: int | None
) -> Iterator[Any]:
    """None once the opening is read, and then the results."""
    with closing(Pool(jobs, partial(_on_unpacked, function))) as pool:
        batches = pool.lent_to(in_batches(records))
        opening = [] if jobs == 1 else list(islice(batches, POOL_FROM_BATCHES))
        # The reading of files may have started it.
        is_pooled = pool.is_running or workers_for(len(opening), jobs) > 1
        everything = chain(iter(opening), batches)
        del opening
        yield None
        if is_pooled:
            yield from pool.map(everything, _packed)
        else:
            yield from ((batch, function(batch)) for batch in everything)


def is_large(parts: Sequence[Part]) -> bool:
    """Whether they have enough text for a pool."""
    batches = in_batches(record for part in parts for record in part.records)
    return len(list(islice(batches, POOL_FROM_BATCHES))) == POOL_FROM_BATCHES


def map_parts(function: Callable[[int], Result], parts: int, jobs: int | None) -> Iterator[Result]:
    """Of each part's number, for work on documents that are analysed already."""
    return in_forks(function, parts, workers_for(parts, jobs))


def analyzed_parts(
    records: Iterable[Record],
    analyzer: Analyzer,
    jobs: int | None,
    total: int | None = None,
    analyze: Callable[..., Batch] = analyze_batch,
) -> list[Part]:
    batches = map_batches(partial(analyze, analyzer=analyzer), records, jobs)
    return [Part(*part) for part in with_progress(batches, "Analysing", total)]


def _packed(batch: list[Record]) -> list[tuple[str, bytes]]:
    # Pickling a string would leave a UTF-8 copy attached to it for as long as it lives.
    return [(record.title, record.text.encode("utf-8", "surrogatepass")) for record in batch]


def _on_unpacked(
    function: Callable[[list[Record]], Result], packed: list[tuple[str, bytes]]
) -> Result:
    return function(
        [Record(None, title, text.decode("utf-8", "surrogatepass")) for title, text in packed]
    )
