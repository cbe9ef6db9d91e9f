"""A progress bar for long work, on a terminal or in a notebook and nowhere else."""

import sys
import time
from collections.abc import Iterable, Iterator, Sized
from typing import Any, TypeVar

Result = TypeVar("Result")
Documents = TypeVar("Documents", bound=Sized)

_QUIET_SECONDS = 1.0


def with_progress(
    batches: Iterable[tuple[Documents, Result]], label: str, total: int | None = None
) -> Iterator[tuple[Documents, Result]]:
    is_watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
    started, done = time.monotonic(), 0
    bar: Any = None
    try:
        for documents, result in batches:
            done += len(documents)
            if bar is None and is_watched and time.monotonic() - started > _QUIET_SECONDS:
                bar = _Bar(label, total)
            if bar is not None:
                bar.show(done, time.monotonic() - started)
            yield documents, result
    finally:
        if bar is not None:
            bar.clear()


# rich.progress clears its bar by moving the cursor up, which notebooks do not follow. tqdm by
# default starts a thread that outlives its bar, and with a second thread no worker can be forked.
class _Bar:
    """One line, redrawn after a carriage return: notebooks follow that without any widgets."""

    def __init__(self, label: str, total: int | None) -> None:
        from rich.console import Console

        self._label, self._total = label, total
        self._console = Console(
            stderr=True, force_jupyter=False, force_terminal=True, highlight=False
        )

    def show(self, done: int, seconds: float) -> None:
        from rich.progress_bar import ProgressBar

        count = f"{done:,}" if self._total is None else f"{done:,} of {self._total:,}"
        with self._console.capture() as line:
            self._console.print(f"{self._label} ", end="")
            self._console.print(ProgressBar(self._total, done, width=20), end="")
            self._console.print(f" {count} documents, {seconds:.0f} s", end="")
        print(f"\r{line.get()}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        print(f"\r{' ' * 72}\r", end="", file=sys.stderr, flush=True)
