"""How a command fails: with one line and a status, and no traceback."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from jtfidf.cli.console import say
from jtfidf.core.errors import MissingExtraError, WorkerError


@contextmanager
def failures_in_one_line() -> Iterator[None]:
    """A warning takes one line too."""
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: say(str(message))
            yield
    except BrokenPipeError:
        # Python flushes again as it exits, which must not fail a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(0)
    except KeyboardInterrupt:
        sys.exit(130)
    except (ValueError, OSError, MemoryError, MissingExtraError, WorkerError) as error:
        say(_cause(error))
        sys.exit(1)


def _cause(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "out of memory. Count with 'index --frequencies-only', then use --reference."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or 'writing failed'}: {error.strerror}."
    return str(error)
