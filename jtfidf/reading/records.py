"""A document as it arrives, and the names and values of its fields."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeAlias

from jtfidf.core.errors import InputError
from jtfidf.reading import limits

Id: TypeAlias = str | int
TextColumns: TypeAlias = str | int | Sequence[str | int] | None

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

    text: tuple[str | int, ...] = ()
    title: str | None = None
    id: str | None = None
    header: bool = True
    all_columns: bool = False
    """Whether the metadata keeps these fields too."""

    @classmethod
    def of(
        cls, text: TextColumns, title: str | None = None, id: str | None = None, header: bool = True
    ) -> "Columns":
        is_several = isinstance(text, Iterable) and not isinstance(text, str | bytes)
        texts: tuple[Any, ...] = () if text is None else tuple(text) if is_several else (text,)  # type: ignore[arg-type]
        if not all(isinstance(name, str | int | None) for name in (*texts, title, id)):
            raise TypeError("text names a column or a list of them; title and id each name one.")
        return cls(texts, title, id, header)


def plain_name(name: object) -> str:
    """Ｔｅｘｔ and text are the same column."""
    return "".join(unicodedata.normalize("NFKC", str(name)).casefold().split())


def is_surely_text(name: object) -> bool:
    """本文 names the text. 内容 and コメント may name something else, or be a cell of the data."""
    return plain_name(name) in _SURELY_TEXT.split()


def find_column(role: str, wanted: str | int | None, names: Iterable[Any]) -> Any:
    names = list(names)
    if wanted in names:
        return wanted
    by_plain_name = {plain_name(name): name for name in reversed(names)}
    choices = _OBVIOUS[role].split() if wanted is None else [plain_name(wanted)]
    return next((by_plain_name[choice] for choice in choices if choice in by_plain_name), None)


def nested_field(fields: Any, name: str) -> Any:
    """source.name in {"source": {"name": …}}, or None. A list gives the field of each item."""
    for part in name.split("."):
        if isinstance(fields, list):
            fields = [item[part] for item in fields if isinstance(item, Mapping) and part in item]
        else:
            fields = fields.get(part) if isinstance(fields, Mapping) else None
    return fields


def missing_column(role: str, wanted: str | int | None, names: Iterable[Any]) -> InputError:
    cause = f"no obvious {role} column" if wanted is None else f"no column {wanted!r}"
    listing = ", ".join(str(name)[:40] for name in names if name != "")[:500] or "none"
    return InputError(f"{cause}. Name one with --{role} or {role}=. The columns are: {listing}.")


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
