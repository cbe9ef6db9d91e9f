"""Text that a JSON object holds outside its text field."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from jtfidf.core.regex import regex
from jtfidf.reading.choosing import is_prose
from jtfidf.reading.records import Record

# 窓口の… https://t.co/x, 窓口の… [+200 chars]
_CUT = regex(r"(?:…|\.\.\.) ?(?:https?://\S+|\[[^\[\]]*\])?\Z| https?://\S+\Z")
# A reply may start with the same words.
_FULLER = regex("(?i)full|extended|long|note_|全文")
_SHORTEST_START = 10
# An answer is empty whatever its question says.
_NO_ANSWER = regex("(?i)question|title|name|質問|設問|名$")


def with_full_text(record: Record) -> Record:
    """A text that is visibly cut gives way to a longer one that starts with it."""
    if not (cut := _CUT.search(record.text, max(len(record.text) - 100, 0))):
        return record
    start = record.text[: cut.start()].rstrip("… ")
    if len(start) < _SHORTEST_START:
        return record
    longer = (
        text
        for name, text in _strings(record.metadata)
        if _FULLER.search(name) and text.startswith(start) and len(_CUT.sub("", text)) > len(start)
    )
    return replace(record, text=max(longer, key=len, default=record.text))


def field_with_prose(record: Record) -> str | None:
    """Where a record with no text has its sentences, such as attachments.text."""
    fields = () if record.text else _strings(record.metadata)
    return next(
        (name for name, text in fields if is_prose([text]) and not _NO_ANSWER.search(name)), None
    )


def _strings(value: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item, path)
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from _strings(item, f"{path}.{name}" if path else name)
