"""Locks that survive a fork."""

import os
import sys
import threading
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

__all__ = ["cached_property", "fork_safe_lock"]

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property
else:

    class cached_property:  # noqa: N801
        """Python 3.11's own holds one lock for all instances, which a child may inherit held."""

        def __init__(self, compute):
            self.compute, self.__doc__ = compute, compute.__doc__

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            return vars(instance).setdefault(self.compute.__name__, self.compute(instance))


def fork_safe_lock() -> AbstractContextManager[bool]:
    """A lock that is never freed, and that a fork waits for.

    A child has only the thread that forked. It would wait for ever on a lock that another thread
    held, and find that thread's work half done.
    """
    lock = threading.RLock()
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(
            before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release
        )
    return lock
