"""A document as it arrives, and the values of its fields."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from numbers import Integral, Real
from typing import Any, TypeAlias

from jtfidf.core.errors import InputError
from jtfidf.reading import limits

Id: TypeAlias = str | int

BATCH_CHARACTERS = 120_000


@dataclass(frozen=True, slots=True)
class Record:
    """One document. If `id` is None, a corpus gives it its running position."""

    id: Id | None
    title: str
    text: str
    metadata: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if len(self.title) + len(self.text) > limits.MAX_CHARACTERS:
            raise limits.too_long()


def field_names(records: Sequence[Record]) -> list[Any]:
    return list(dict.fromkeys(chain.from_iterable([record.metadata for record in records])))


def is_missing(value: object) -> bool:
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def as_text(name: object, value: object) -> str:
    if isinstance(value, str):
        return value
    if is_missing(value):
        return ""
    # A survey answer of "0" or a title of "1984" arrives as a number.
    if isinstance(value, Real):
        return re.sub(r"\.0$", "", str(value))
    advice = " Decode it first." if isinstance(value, bytes) else ""
    if isinstance(value, Mapping) and value:
        inner = max(value, key=lambda key: _wordiness(value[key]))
        advice = f" Name a field inside it, such as {name}.{inner}."
    raise InputError(f"{name} must be a string, not {type(value).__name__}.{advice}")


def _wordiness(value: object) -> int:
    """Prose has Japanese or spaces, and a code such as MULTI_LINE_TEXT has neither."""
    return len(re.findall("[^!-~]", value)) if isinstance(value, str) else -1


def as_id(value: object) -> Id | None:
    if isinstance(value, str):
        # Exports write ="007" so that a spreadsheet keeps the zeros.
        is_formula = value.startswith('="') and value.endswith('"')
        return (value[2:-1] if is_formula else value).strip() or None
    if is_missing(value):
        return None
    if isinstance(value, Integral) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    return str(value)


def in_batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    """Lists large enough to make NumPy calls cheap, and small enough to stay in the cache."""
    batch, characters = [], 0
    for record in records:
        batch.append(record)
        characters += len(record.title) + len(record.text) + 20
        if characters >= BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
