"""The errors that users can act on, and the checks that every layer shares."""

import difflib
import importlib
from collections.abc import Collection
from numbers import Integral
from types import ModuleType


class InputError(ValueError):
    """A file or document that cannot be used. The message names the place and the cause."""


class InputWarning(UserWarning):
    """Some input was skipped or passed over."""


class MissingExtraError(ImportError):
    """An optional library is not installed. The message names the extra that brings it."""


class WorkerError(RuntimeError):
    """A worker process died before it returned its documents."""


def check_choice(option: str, value: object, choices: Collection[str]) -> None:
    if isinstance(value, str) and value in choices:
        return
    close = difflib.get_close_matches(str(value), choices, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    raise ValueError(f"Unknown {option} {value!r}.{hint} Choose from: {', '.join(choices)}.")


def check_count(option: str, value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise ValueError(f"{option} must be a whole number of at least 1, not {value!r}.")


def check_text(option: str, value: object) -> None:
    if isinstance(value, str):
        return
    if isinstance(value, bytes | bytearray):
        advice = "Decode it first, or open the file with jtfidf.read(path)."
    elif isinstance(value, int):
        advice = "Name a count, as in top=5 or sentences=2."
    elif value is None:
        advice = 'Pass "" if there is none.'
    else:
        advice = "Use jtfidf.Corpus(documents) for many texts and jtfidf.read(path) for files."
    raise TypeError(f"{option} must be a str, not {type(value).__name__}. {advice}")


def import_extra(module: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"This needs {module.partition('.')[0]}: install jtfidf with its '{extra}' extra"
            f' (pip install ".[{extra}]" in a checkout).'
        ) from error
