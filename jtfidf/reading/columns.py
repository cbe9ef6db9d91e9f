"""The columns that a caller names, and how a name finds its field."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from jtfidf.core.errors import InputError

TextColumns: TypeAlias = str | int | Sequence[str | int] | None

_SURELY_TEXT = "text body 本文 テキスト 記事本文 自由記述 自由回答"
# In order of preference.
_OBVIOUS = {
    "text": f"""{_SURELY_TEXT} content contents article 記事 文章 ご意見 意見 ご感想 感想 回答
        コメント comment review レビュー 内容""",
    "title": "title タイトル headline 見出し 題名 表題 件名",
    "id": "id",
}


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
