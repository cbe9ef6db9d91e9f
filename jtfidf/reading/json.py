"""JSON and JSON Lines."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from jtfidf.errors import InputError
from jtfidf.reading import limits
from jtfidf.reading.decoding import Source, check_decoded
from jtfidf.reading.records import Columns, Record, find_column, record_from_fields
from jtfidf.reading.tables import Found

_FLAT = {str, int, float, bool, type(None)}


def read_json_lines(source: Source, columns: Columns) -> Iterator[Found]:
    is_array = source.opening().lstrip().startswith("[")
    return read_json(source, columns) if is_array else _lines(source.lines(), columns)


def read_json(source: Source, columns: Columns) -> Iterator[Found]:
    text = source.text(limits.MAX_UNPACKED_BYTES)
    if not text.strip():
        return
    try:
        value = json.loads(text)
    except RecursionError:
        raise limits.too_deep() from None
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise InputError(f"line {error.lineno}: {_not_json(error)}") from None
        # JSON Lines is often saved as .json.
        yield from _lines(text.split("\n"), columns)
        return
    if isinstance(value, dict) and find_column("text", columns.text, value) is None:
        # {"articles": [{…}, {…}]}
        lists = [
            item
            for item in value.values()
            if isinstance(item, list) and item and isinstance(item[0], dict)
        ]
        value = lists[0] if len(lists) == 1 else value
    for number, item in enumerate(value if isinstance(value, list) else [value], 1):
        try:
            yield f"item {number}", _record(item, columns)
        except InputError as error:
            yield f"item {number}", error


def _lines(lines: Iterable[str], columns: Columns) -> Iterator[Found]:
    for number, line in enumerate(lines, 1):
        found: Record | InputError
        # Files that were concatenated have a byte-order mark in the middle.
        if not (line := line.strip().lstrip("\ufeff")):
            continue
        try:
            found = _record(json.loads(check_decoded(line)), columns)
        except RecursionError:
            found = limits.too_deep()
        except InputError as error:
            found = error
        except ValueError as error:
            found = _not_json(error)
        yield f"line {number}", found


def _not_json(error: ValueError) -> InputError:
    cause = (
        f"{error.msg}, at column {error.colno}"
        if isinstance(error, json.JSONDecodeError)
        else error
    )
    return InputError(f"not valid JSON ({cause}).")


def _record(value: Any, columns: Columns) -> Record:
    if isinstance(value, str):
        return Record(None, "", value)
    if not isinstance(value, dict):
        raise InputError(f'expected an object such as {{"text": "…"}}, not {type(value).__name__}.')
    if not _FLAT.issuperset(map(type, value.values())):
        _check_depth(value.values())
    return record_from_fields(value, columns)


def _check_depth(values: Iterable[Any]) -> None:
    for _ in range(limits.MAX_NESTING):
        values = [
            item
            for value in values
            if isinstance(value, dict | list)
            for item in (value.values() if isinstance(value, dict) else value)
        ]
        if not values:
            return
    raise limits.too_deep()
