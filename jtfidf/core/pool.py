"""Running any function over any items in worker processes: in order, and only a little ahead."""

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
from pathlib import Path
from typing import Any, TypeVar

from jtfidf.core.errors import WorkerError, check_count
from jtfidf.core.temporary import removed_afterwards

Item = TypeVar("Item")
Result = TypeVar("Result")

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


def may_have_children() -> bool:
    multiprocessing = sys.modules.get("multiprocessing")
    return not (multiprocessing and multiprocessing.current_process().daemon)


def in_pool(
    function: Callable[[Any], Result],
    items: Iterable[Item],
    workers: int,
    pack: Callable[[Item], object] = lambda item: item,
) -> Iterator[tuple[Item, Result]]:
    """Each item with `function(pack(item))`. `pack` runs here, and makes what a worker is sent."""
    # Results come back through files. A worker that died halfway through writing one to the
    # pool's pipe would leave the pool waiting for ever.
    folder = tempfile.mkdtemp(prefix="jtfidf-")
    with removed_afterwards(Path(folder)):
        yield from _through_folder(function, items, workers, pack, folder)


def in_forks(function: Callable[[int], Result], count: int, workers: int) -> Iterator[Result]:
    """`function` of each number below `count`, for work on data that is too large to send.

    Forked workers have that data already. Where forking is not safe, this process does the work.
    """
    if workers > 1 and may_have_children() and _context() is not None:
        return (result for _, result in in_pool(function, range(count), workers))
    return map(function, range(count))


def _through_folder(
    function: Callable[[Any], Result],
    items: Iterable[Item],
    workers: int,
    pack: Callable[[Item], object],
    folder: str,
) -> Iterator[tuple[Item, Result]]:
    # joblib's own pool, because that of concurrent.futures breaks in a script with no main guard
    # where processes are spawned. joblib.Parallel's generator does not wait for a slow reader: it
    # took all of 3,000 items while one result was read.
    from joblib.externals import loky

    pool = loky.ProcessPoolExecutor(
        workers, context=_context(), initializer=_start, initargs=(function, os.getpid(), folder)
    )
    waiting: deque[tuple[Item, Any]] = deque()
    try:
        for number, item in enumerate(items):
            waiting.append((item, pool.submit(_run, pack(item), Path(folder, str(number)))))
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
        # Killing the workers while items wait makes the pool's thread print a traceback.
        pool.shutdown(kill_workers=not waiting)


def _collected(item: Item, future: Any) -> tuple[Item, Any]:
    path = future.result()
    result = pickle.loads(path.read_bytes())
    path.unlink()
    return item, result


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


def _start(function: Callable[[Any], Any], parent: int, folder: str) -> None:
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


def _run(packed: object, path: Path) -> Path:
    with path.open("wb") as file:
        pickle.dump(_work(packed), file, pickle.HIGHEST_PROTOCOL)
    return path
