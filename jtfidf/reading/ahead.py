"""Reading the slow formats ahead of their turn, in the workers of whoever asks for the records."""

import os
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeAlias

from jtfidf.core.errors import MissingExtraError
from jtfidf.core.pool import Pool, Task, lent_pool
from jtfidf.reading.formats import format_by_name
from jtfidf.reading.tables import Found

ReadFile: TypeAlias = Callable[[Path | None], Iterable[Found]]

# The rough work for each byte. A table is not here: it may be larger than memory, and must stream.
_WORK = {"pdf": 10, "docx": 1, "pptx": 1, "epub": 1, "html": 1, "md": 1, "eml": 1}
_BYTES_FOR_OPENING = 2000
_WORK_OF_A_TASK = 300_000
_MOST_AHEAD = 200
"""How many tasks may go by a long one. Their results wait on the disk."""
POOL_FROM_WORK = 1_000_000
"""Below about half a second of reading, starting workers takes longer than they save."""


def read_ahead(
    read: ReadFile, paths: Sequence[Path | None], input_format: str | None
) -> Iterator[Iterable[Found]]:
    """`read` of each path, in order."""
    work = [_work(path, input_format) for path in paths] if lent_pool() else []
    if sum(work) < POOL_FROM_WORK or sum(map(bool, work)) < 2:
        yield from map(read, paths)
        return
    waiting: deque[tuple[Sequence[Path | None], Task | None]] = deque()
    for start, end in _groups(work):
        # Asked each time, since one caller may take the first records and another the rest.
        pool, group = lent_pool(), paths[start:end]
        is_sent = pool and pool.workers > 1 and work[start]
        task = pool.submit(group, partial(_read_all, read)) if pool and is_sent else None
        waiting.append((group, task))
        while waiting and not (pool and _has_room(pool, len(waiting), waiting[0][1])):
            yield from _finished(read, *waiting.popleft())
    while waiting:
        yield from _finished(read, *waiting.popleft())


def _has_room(pool: Pool, waiting: int, first: Task | None) -> bool:
    """One long report among short ones must not leave the other workers idle."""
    if waiting <= pool.most_waiting:
        return True
    return first is not None and waiting < _MOST_AHEAD and pool.idles_before(first)


def _work(path: Path | None, input_format: str | None) -> int:
    """0 for what this process reads itself."""
    factor = _WORK.get(input_format or format_by_name(path), 0) if path else 0
    if path and factor and os.path.isfile(path):
        return factor * (os.path.getsize(path) + _BYTES_FOR_OPENING)
    return 0


def _groups(work: list[int]) -> Iterator[tuple[int, int]]:
    """Runs of files that are together worth a task, or that are all read here."""
    start, total = 0, 0
    for place, amount in enumerate(work):
        if total >= _WORK_OF_A_TASK or bool(amount) != bool(work[start]):
            yield start, place
            start, total = place, 0
        total += amount
    yield start, len(work)


def _finished(
    read: ReadFile, paths: Sequence[Path | None], task: Task | None
) -> Iterator[Iterable[Found]]:
    results = task.result() if task and task.pool.is_running else [None] * len(paths)
    for path, found in zip(paths, results, strict=True):
        yield read(path) if found is None else found


def _read_all(read: ReadFile, paths: Sequence[Path]) -> list[list[Found] | None]:
    return [_read_quietly(read, path) for path in paths]


def _read_quietly(read: ReadFile, path: Path) -> list[Found] | None:
    """None if it raises or warns: the caller then reads it, and so hears of that in its turn."""
    with warnings.catch_warnings(record=True) as warned:
        try:
            found = list(read(path))
        except (MissingExtraError, MemoryError):
            return None
    return None if warned else found
