"""Removing temporary files, also when the process is told to end."""

import os
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

# By default these end Python without running any `finally`.
_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]

_owners: dict[Path, int] = {}
"""The process that made each path: a forked child must leave its parent's files alone."""


@contextmanager
def removed_afterwards(path: Path) -> Iterator[None]:
    """Remove a file or folder when the block ends. A program's own signal handlers are kept."""
    _owners[path] = os.getpid()
    _swap_handlers(signal.SIG_DFL, _remove_all_and_end)
    try:
        yield
    finally:
        _remove(path)
        del _owners[path]
        if not _owners:
            _swap_handlers(_remove_all_and_end, signal.SIG_DFL)


def _swap_handlers(old: object, new: "signal._HANDLER") -> None:
    if threading.current_thread() is threading.main_thread():
        for ending in _ENDINGS:
            if signal.getsignal(ending) == old:
                signal.signal(ending, new)


def _remove_all_and_end(ending: int, frame: object) -> None:
    for path, owner in list(_owners.items()):
        if owner == os.getpid():
            _remove(path)
    signal.signal(ending, signal.SIG_DFL)
    signal.raise_signal(ending)
    # The first process of a container is not ended by its own signal.
    os._exit(128 + ending)


def _remove(path: Path) -> None:
    if os.path.isdir(path):
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()
