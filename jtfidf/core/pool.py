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
from contextlib import ExitStack, closing, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from jtfidf.core.errors import WorkerError, check_count
from jtfidf.core.locks import cached_property
from jtfidf.core.temporary import removed_afterwards

Item = TypeVar("Item")
Result = TypeVar("Result")

_WAITING_PER_WORKER = 4

_work: Any = None
"""In a worker: its function, which is sent once because it may hold a large reference."""

_lent: "ContextVar[Pool | None]" = ContextVar("lent", default=None)


def worker_count(jobs: int | None) -> int:
    """None and -1 mean all cores."""
    if jobs is not None and jobs != -1:
        check_count("jobs", jobs)
        return jobs
    from joblib import cpu_count

    return int(cpu_count())


def may_have_children() -> bool:
    """Not inside another pool's worker: its cores are taken, and joblib's refuses to fork there."""
    multiprocessing = sys.modules.get("multiprocessing")
    return not (multiprocessing and multiprocessing.parent_process())


class Pool:
    """Workers that start with the first task, and end with `close`."""

    def __init__(self, jobs: int | None, function: Callable[[Any], Any] | None = None) -> None:
        self._jobs, self._function = jobs, function
        self._executor: Any = None
        self._cleanup = ExitStack()
        self._sent = self.uncollected = 0
        self._unfinished: list[Any] = []

    @cached_property
    def workers(self) -> int:
        return worker_count(self._jobs) if may_have_children() else 1

    @property
    def most_waiting(self) -> int:
        return _WAITING_PER_WORKER * self.workers

    @property
    def is_running(self) -> bool:
        return self._executor is not None

    def submit(self, item: object, function: Callable[[Any], Any] | None = None) -> "Task":
        """Run the pool's own function on an item, or else a small one that is sent with it."""
        if self._executor is None:
            self._start()
        self._sent += 1
        self.uncollected += 1
        with _reporting_deaths():
            future = self._executor.submit(_run, function, item, self._folder / str(self._sent))
        self._unfinished = [future, *(each for each in self._unfinished if not each.done())]
        return Task(self, future)

    def idles_before(self, task: "Task") -> bool:
        """Waits until the task is done, or else until the other workers need more to do."""
        from concurrent.futures import FIRST_COMPLETED, wait

        while not task.future.done():
            unfinished = [each for each in self._unfinished if not each.done()]
            if len(unfinished) < 2 * self.workers:
                return True
            wait(unfinished, return_when=FIRST_COMPLETED)
        return False

    def map(
        self, items: Iterable[Item], pack: Callable[[Item], object]
    ) -> Iterator[tuple[Item, Any]]:
        waiting: deque[tuple[Item, Task]] = deque()
        for item in items:
            waiting.append((item, self.submit(pack(item))))
            if len(waiting) > self.most_waiting:
                yield waiting[0][0], waiting.popleft()[1].result()
        while waiting:
            yield waiting[0][0], waiting.popleft()[1].result()

    def lent_to(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items. The code that makes them finds this pool with `lent_pool`.

        So reading and analysis share one set of workers, whatever generators stand between them.
        """
        iterator = iter(items)
        while True:
            token = _lent.set(self)
            try:
                item = next(iterator)
            except StopIteration:
                return
            finally:
                _lent.reset(token)
            yield item

    def close(self) -> None:
        executor, self._executor = self._executor, None
        with self._cleanup:
            if executor is not None:
                # Killing the workers while tasks wait makes the pool's thread print a traceback.
                # Without their folder, those that have not begun fail at once.
                shutil.rmtree(self._folder, ignore_errors=True)
                executor.shutdown(kill_workers=not self.uncollected)

    def _start(self) -> None:
        # joblib's own pool, because that of concurrent.futures breaks in a script with no main
        # guard where processes are spawned. joblib.Parallel's generator does not wait for a slow
        # reader: it took all of 3,000 items while one result was read.
        from joblib.externals import loky

        # Results come back through files. A worker that died halfway through writing one to the
        # pool's pipe would leave the pool waiting for ever.
        self._folder = Path(tempfile.mkdtemp(prefix="jtfidf-"))
        self._cleanup.enter_context(removed_afterwards(self._folder))
        self._executor = loky.ProcessPoolExecutor(
            self.workers,
            context=_context(),
            initializer=_start,
            initargs=(self._function, os.getpid(), self._folder),
        )


class Task(NamedTuple):
    pool: Pool
    future: Any

    def result(self) -> Any:
        """Once, and while the pool runs."""
        self.pool.uncollected -= 1
        with _reporting_deaths():
            path = self.future.result()
        result = pickle.loads(path.read_bytes())
        path.unlink()
        return result


def lent_pool() -> Pool | None:
    return _lent.get()


def with_workers(items: Iterable[Item], jobs: int | None) -> Iterator[Item]:
    """The items, made with a pool at hand: the one that is lent already, or else a new one."""
    if lent_pool():
        yield from items
        return
    with closing(Pool(jobs)) as pool:
        yield from pool.lent_to(items)


def in_pool(
    function: Callable[[Any], Result],
    items: Iterable[Item],
    workers: int,
    pack: Callable[[Item], object] = lambda item: item,
) -> Iterator[tuple[Item, Result]]:
    """Each item with `function(pack(item))`. `pack` runs here, and makes what a worker is sent."""
    with closing(Pool(workers, function)) as pool:
        yield from pool.map(items, pack)


def in_forks(function: Callable[[int], Result], count: int, workers: int) -> Iterator[Result]:
    """`function` of each number below `count`, for work on data that is too large to send.

    Forked workers have that data already. Where forking is not safe, this process does the work.
    """
    if workers > 1 and may_have_children() and _context() is not None:
        return (result for _, result in in_pool(function, range(count), workers))
    return map(function, range(count))


@contextmanager
def _reporting_deaths() -> Iterator[None]:
    from joblib.externals import loky

    try:
        yield
    except loky.BrokenProcessPool as error:
        raise WorkerError(
            "A worker process died, most often because memory ran out."
            " Try again with fewer workers: jobs=1 or --jobs 1."
        ) from error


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


def _start(function: Callable[[Any], Any] | None, parent: int, folder: Path) -> None:
    from joblib.externals.loky import process_executor

    global _work
    _work = function
    _lent.set(None)
    # loky replaces, with a warning, a worker that has grown by 300 MB since its first task, and
    # has no option for that. One that reads a file first grows so by mapping MeCab's dictionary.
    process_executor._MAX_MEMORY_LEAK_SIZE = sys.maxsize
    # The collector would otherwise touch, and so copy, every object inherited from the parent.
    gc.freeze()
    # Tasks make many objects and few cycles.
    gc.set_threshold(100_000)
    # Ctrl-C reaches the whole process group: a worker just ends, and the parent reports it.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # On Windows a launcher may stand between the two processes.
    if os.getppid() == parent:
        threading.Thread(target=_end_with, args=(parent, folder), daemon=True).start()


def _end_with(parent: int, folder: Path) -> None:
    """A parent that is killed cannot end its pool."""
    while os.getppid() == parent:
        time.sleep(1)
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def _run(function: Callable[[Any], Any] | None, packed: object, path: Path) -> Path:
    with path.open("wb") as file:
        pickle.dump((function or _work)(packed), file, pickle.HIGHEST_PROTOCOL)
    return path
