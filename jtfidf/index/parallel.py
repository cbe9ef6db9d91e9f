"""Running one function over batches of records: in order, and on all cores when that pays."""

import gc
import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.core.errors import WorkerError, check_count
from jtfidf.core.progress import with_progress
from jtfidf.core.temporary import removed_afterwards
from jtfidf.index.batch import Batch, Part, analyze_batch
from jtfidf.reading.records import Record, in_batches

Result = TypeVar("Result")

POOL_FROM_BATCHES = 10
"""Below about a million characters, starting workers takes longer than they save."""
_WAITING_PER_WORKER = 4

_work: Any = None
"""In a worker: its function, which is sent once because it may hold a large reference."""


def worker_count(jobs: int | None) -> int:
    """None and -1 mean all cores."""
    if jobs is not None and jobs != -1:
        check_count("jobs", jobs)
        return jobs
    from joblib import cpu_count

    return int(cpu_count())


def map_batches(
    function: Callable[[list[Record]], Result], records: Iterable[Record], jobs: int | None
) -> Iterator[tuple[list[Record], Result]]:
    """Each batch with its result. Only a few batches are held at a time."""
    if jobs is not None:
        worker_count(jobs)
    batches = in_batches(records)
    opening = (
        []
        if jobs == 1
        else [batch for _, batch in zip(range(POOL_FROM_BATCHES), batches, strict=False)]
    )
    workers = (
        worker_count(jobs) if len(opening) == POOL_FROM_BATCHES and _may_have_children() else 1
    )
    everything = chain(iter(opening), batches)
    del opening
    if workers == 1:
        return ((batch, function(batch)) for batch in everything)
    return _in_pool(function, everything, workers)


def analyzed_parts(
    records: Iterable[Record],
    analyzer: Analyzer,
    jobs: int | None,
    total: int | None = None,
    analyze: Callable[..., Batch] = analyze_batch,
) -> list[Part]:
    batches = map_batches(partial(analyze, analyzer=analyzer), records, jobs)
    return [Part(*part) for part in with_progress(batches, "Analysing", total)]


def _may_have_children() -> bool:
    multiprocessing = sys.modules.get("multiprocessing")
    return not (multiprocessing and multiprocessing.current_process().daemon)


def _in_pool(
    function: Callable[[list[Record]], Result], batches: Iterator[list[Record]], workers: int
) -> Iterator[tuple[list[Record], Result]]:
    # Results come back through files. A worker that died halfway through writing one to the
    # pool's pipe would leave the pool waiting for ever.
    folder = tempfile.mkdtemp(prefix="jtfidf-")
    with removed_afterwards(Path(folder)):
        yield from _through_folder(function, batches, workers, folder)


def _through_folder(
    function: Callable[[list[Record]], Result],
    batches: Iterator[list[Record]],
    workers: int,
    folder: str,
) -> Iterator[tuple[list[Record], Result]]:
    # joblib's own pool, which needs no main guard. `Parallel` would run ahead of a slow reader.
    from joblib.externals import loky

    pool = loky.ProcessPoolExecutor(
        workers, context=_context(), initializer=_start, initargs=(function, os.getpid(), folder)
    )
    waiting: deque[tuple[list[Record], Any]] = deque()
    try:
        for number, batch in enumerate(batches):
            waiting.append((batch, pool.submit(_run, _packed(batch), Path(folder, str(number)))))
            if len(waiting) > _WAITING_PER_WORKER * workers:
                yield _collected(*waiting.popleft())
        while waiting:
            yield _collected(*waiting.popleft())
    except loky.BrokenProcessPool as error:
        raise WorkerError(
            "A worker process died, most often because memory ran out."
            " Try again with fewer workers: jobs=1 or --jobs 1."
        ) from error
    finally:
        # Killing the workers while batches wait makes the pool's thread print a traceback.
        pool.shutdown(kill_workers=not waiting)


def _collected(batch: list[Record], future: Any) -> tuple[list[Record], Any]:
    path = future.result()
    result = pickle.loads(path.read_bytes())
    path.unlink()
    return batch, result


def _context() -> Any:
    """Forking saves each worker half a second of imports, but is safe only without threads."""
    import multiprocessing

    can_fork = sys.platform == "linux" and threading.active_count() == 1 and _is_only_thread()
    return multiprocessing.get_context("fork") if can_fork else None


def _is_only_thread() -> bool:
    """Asks Linux, because Python does not know of the threads of Polars or Arrow."""
    # NumPy's OpenBLAS has threads too, but ends them before any fork. So they are counted after
    # a fork whose child does nothing.
    with warnings.catch_warnings(action="ignore"), suppress(OSError):
        if (child := os.fork()) == 0:
            os._exit(0)
        os.waitpid(child, 0)
        return len(os.listdir("/proc/self/task")) == 1
    return False


def _start(function: Callable[[list[Record]], Any], parent: int, folder: str) -> None:
    global _work
    _work = function
    # The collector would otherwise touch, and so copy, every object inherited from the parent.
    gc.freeze()
    # Ctrl-C reaches the whole process group: a worker just ends, and the parent reports it.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # On Windows a launcher may stand between the two processes.
    if os.getppid() == parent:
        threading.Thread(target=_end_with, args=(parent, folder), daemon=True).start()


def _end_with(parent: int, folder: str) -> None:
    """A parent that is killed cannot end its pool."""
    while os.getppid() == parent:
        time.sleep(1)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def _packed(batch: list[Record]) -> list[tuple[str, bytes]]:
    # Pickling a string would leave a UTF-8 copy attached to it for as long as it lives.
    return [(record.title, record.text.encode("utf-8", "surrogatepass")) for record in batch]


def _run(packed: list[tuple[str, bytes]], path: Path) -> Path:
    batch = [Record(None, title, text.decode("utf-8", "surrogatepass")) for title, text in packed]
    with path.open("wb") as file:
        pickle.dump(_work(batch), file, pickle.HIGHEST_PROTOCOL)
    return path
