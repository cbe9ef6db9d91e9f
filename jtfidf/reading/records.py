"""A document as it arrives, and how the fields of a row or an object become one."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeAlias

from jtfidf.errors import InputError
from jtfidf.reading import limits
from jtfidf.reading.dates import is_date_field, normal_date

Id: TypeAlias = str | int

BATCH_CHARACTERS = 120_000

_SURELY_TEXT = "text body 本文 テキスト 記事本文 自由記述 自由回答"
# In order of preference.
_OBVIOUS = {
    "text": f"""{_SURELY_TEXT} content contents article 記事 文章 ご意見 意見 ご感想 感想 回答
        コメント comment review レビュー 内容""",
    "title": "title タイトル headline 見出し 題名 表題 件名",
    "id": "id",
}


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


class Columns(NamedTuple):
    """The names of the fields to use. None finds an obvious one."""

    text: str | None = None
    title: str | None = None
    id: str | None = None

    @classmethod
    def of(cls, text: str | None, title: str | None = None, id: str | None = None) -> "Columns":
        if not all(isinstance(name, str | int | None) for name in (text, title, id)):
            raise TypeError("text, title and id each name one column. Join several columns first.")
        return cls(text, title, id)


def plain_name(name: object) -> str:
    """Ｔｅｘｔ and text are the same column."""
    return "".join(unicodedata.normalize("NFKC", str(name)).casefold().split())


def is_surely_text(name: object) -> bool:
    """本文 names the text. 内容 and コメント may name something else, or be a cell of the data."""
    return plain_name(name) in _SURELY_TEXT.split()


def find_column(role: str, wanted: str | None, names: Iterable[Any]) -> Any:
    names = list(names)
    if wanted in names:
        return wanted
    by_plain_name = {plain_name(name): name for name in reversed(names)}
    choices = _OBVIOUS[role].split() if wanted is None else [plain_name(wanted)]
    return next((by_plain_name[choice] for choice in choices if choice in by_plain_name), None)


def nested_field(fields: Any, name: str) -> Any:
    """source.name in {"source": {"name": …}}, or None."""
    for part in name.split("."):
        fields = fields.get(part) if isinstance(fields, Mapping) else None
    return fields


def missing_column(role: str, wanted: str | None, names: Iterable[Any]) -> InputError:
    cause = f"no obvious {role} column" if wanted is None else f"no column {wanted!r}"
    listing = ", ".join(str(name)[:40] for name in names if name != "")[:500] or "none"
    return InputError(f"{cause}. Name one with --{role} or {role}=. The columns are: {listing}.")


@lru_cache(maxsize=64)
def resolve_columns(columns: Columns, names: tuple[Any, ...]) -> tuple[Columns, list[Any]]:
    """The actual names of the three fields, and of the fields that hold dates."""
    found = {role: find_column(role, wanted, names) for role, wanted in columns._asdict().items()}
    for role, wanted in columns._asdict().items():
        if found[role] is None and (role == "text" or wanted is not None):
            raise missing_column(role, wanted, names)
    if found["title"] == found["text"]:
        found["title"] = None
    dates = [name for name in names if is_date_field(name) and name not in found.values()]
    return Columns(**found), dates


def record_from_fields(fields: Mapping[Any, Any], columns: Columns) -> Record:
    metadata = dict(fields)
    for name in columns:
        if (
            isinstance(name, str)
            and name not in fields
            and (value := nested_field(fields, name)) is not None
        ):
            metadata[name] = value
    found, date_fields = resolve_columns(columns, tuple(metadata))
    identifier = as_id(metadata.get(found.id))
    text = as_text(found.text, metadata.pop(found.text))
    title = as_text(found.title, metadata.pop(found.title, None))
    metadata.pop(found.id, None)
    for name in date_fields:
        metadata[name] = normal_date(metadata[name])
    return Record(identifier, title, text, metadata)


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
        advice = f" Name a field inside it, such as {name}.{next(iter(value))}."
    raise InputError(f"{name} must be a string, not {type(value).__name__}.{advice}")


def as_id(value: object) -> Id | None:
    if isinstance(value, str):
        return value.strip() or None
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
