"""How the fields of a row or an object become a document."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from jtfidf.core.errors import InputWarning
from jtfidf.reading.choosing import Headings, text_columns, unread_prose
from jtfidf.reading.columns import Columns, find_column, missing_column, nested_field
from jtfidf.reading.dates import column_order, is_date_field, normal_date
from jtfidf.reading.records import Record, as_id, as_text

SAMPLE_ROWS = 500
"""How many rows are looked at to tell what a column holds."""


class Roles(NamedTuple):
    """The actual names of the fields."""

    text: list[Any]
    title: Any
    id: Any
    dates: dict[Any, str | None]
    """With the order of day and month that each has."""


class RecordMaker:
    """Makes records of rows like its sample. Objects may differ in their fields."""

    def __init__(
        self, columns: Columns, sample: Iterable[Any], headings: Headings | None = None
    ) -> None:
        self._columns, self._headings = columns, headings or {}
        named = (*columns.text, columns.title, columns.id)
        self._paths = [name for name in named if isinstance(name, str) and "." in name]
        self._sample: dict[Any, list[Any]] = defaultdict(list)
        # Only some objects may have attachments.text.
        self._known: set[str] = set()
        for fields in sample:
            if isinstance(fields, Mapping):
                self._known.update(path for path in self._paths if nested_field(fields, path))
                for name, value in fields.items():
                    self._sample[name].append(value)
        self.passed_over: dict[Any, None] = {}
        self.roles = lru_cache(maxsize=256)(self._roles)

    def _roles(self, names: tuple[Any, ...]) -> Roles:
        found = []
        for role, wanted in (("title", self._columns.title), ("id", self._columns.id)):
            found.append(find_column(role, wanted, names))
            if wanted is not None and found[-1] is None:
                raise missing_column(role, wanted, names)
        title, identifier = found
        choices = [name for name in names if self._columns.text or name not in found]
        if find_column("text", None, choices) is None:
            choices = list(names)
        text = text_columns(self._columns.text, choices, self._sample, self._headings)
        if not self._columns.text:
            others = [name for name in names if name not in (*text, *found)]
            self.passed_over |= dict.fromkeys(unread_prose(text, others, self._sample))
        dates = {
            name: column_order(name, self._sample[name])
            for name in names
            if is_date_field(name) and name not in (*text, *found)
        }
        return Roles(text, None if title in text else title, identifier, dates)

    def unread(self) -> Iterator[tuple[str, InputWarning]]:
        """What to say of the columns, among the rows so far, whose sentences were not read."""
        for name in self.passed_over:
            advice = "To read it too, name each text column with --text or text=."
            yield f"column {name}", InputWarning(f"its sentences are kept as metadata. {advice}")

    def record(self, fields: Mapping[Any, Any]) -> Record:
        metadata = dict(fields)
        for path in self._paths:
            value = nested_field(fields, path)
            if path not in fields and (value is not None or path in self._known):
                metadata[path] = value
        roles = self.roles(tuple(metadata))
        identifier = None if roles.id is None else as_id(metadata[roles.id])
        if len(roles.text) == 1 and type(metadata[roles.text[0]]) is str:
            text = metadata.pop(roles.text[0])
        else:
            text = self._joined({name: metadata.pop(name) for name in roles.text})
        title = "" if roles.title is None else as_text(roles.title, metadata.pop(roles.title))
        metadata.pop(roles.id, None)
        for name, order in roles.dates.items():
            metadata[name] = normal_date(metadata[name], order)
        if self._columns.all_columns:
            metadata = {**fields, **metadata}
        return Record(identifier, title, text, metadata)

    def _joined(self, answers: Mapping[Any, Any]) -> str:
        lines = []
        for name, value in answers.items():
            is_list = isinstance(value, list) and self._columns.text
            lines += [as_text(name, item) for item in (value if is_list else [value])]
        return "\n".join(filter(None, lines))
