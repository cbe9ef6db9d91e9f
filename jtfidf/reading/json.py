"""JSON and JSON Lines."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from jtfidf.core.errors import InputError
from jtfidf.core.regex import regex
from jtfidf.reading import limits
from jtfidf.reading.choosing import ambiguous_text, listed_texts
from jtfidf.reading.columns import Columns, find_column
from jtfidf.reading.decoding import Source, check_decoded
from jtfidf.reading.fields import SAMPLE_ROWS, RecordMaker
from jtfidf.reading.nested import field_with_prose, with_full_text
from jtfidf.reading.records import Record
from jtfidf.reading.tables import Found

_FLAT = {str, int, float, bool, type(None)}
# Some exports are a script that only names the data: window.posts = [{…}];
_ASSIGNMENT = regex(r"\s*(?:var |let |const )?[\w$.]+ *=(?=\s*[\[{])")


def read_json_lines(source: Source, columns: Columns) -> Iterator[Found]:
    is_array = source.opening().lstrip().startswith("[")
    return read_json(source, columns) if is_array else _lines(source.lines(), columns)


def read_json(source: Source, columns: Columns) -> Iterator[Found]:
    text = source.text(limits.MAX_UNPACKED_BYTES)
    if not text.strip():
        return
    if assignment := _ASSIGNMENT.match(text):
        text = text[assignment.end() :].rstrip().removesuffix(";")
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
    if isinstance(value, dict):
        value, columns = _unwrapped(value, columns)
    items = enumerate(value if isinstance(value, list) else [value], 1)
    yield from _records(((f"item {number}", item) for number, item in items), columns)


def _unwrapped(whole: dict[str, Any], columns: Columns) -> tuple[Any, Columns]:
    """The list in {"articles": [{…}, {…}]}, unless the object is itself the document."""
    lists = {name: item for name, item in whole.items() if isinstance(item, list) and item}
    for name, items in lists.items():
        if columns.text == (name,):
            return items, columns._replace(text=())
        if columns.text and all(str(each).startswith(f"{name}.") for each in columns.text):
            inner = tuple(str(each).removeprefix(f"{name}.") for each in columns.text)
            return items, columns._replace(text=inner)
    wanted = next(iter(columns.text), None)
    own = find_column("text", wanted, whole)
    listed = [path for name, items in lists.items() for path in listed_texts(name, [items])]
    choices = list(dict.fromkeys([own, *listed] if own else listed))
    if wanted is None and len(choices) > 1:
        raise ambiguous_text(choices)
    tables = [items for items in lists.values() if isinstance(items[0], dict)]
    if len(tables) > 1:
        tables = [items for items in tables if find_column("text", wanted, items[0]) is not None]
    is_wrapper = own is None and len(tables) == 1 and str(wanted).partition(".")[0] not in whole
    return tables[0] if is_wrapper else whole, columns


def _lines(lines: Iterable[str], columns: Columns) -> Iterator[Found]:
    return _records(_parsed(lines), columns)


def _parsed(lines: Iterable[str]) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(lines, 1):
        # Files that were concatenated have a byte-order mark in the middle.
        if not (line := line.strip().lstrip("\ufeff")):
            continue
        try:
            found = json.loads(check_decoded(line))
        except RecursionError:
            found = limits.too_deep()
        except InputError as error:
            found = error
        except ValueError as error:
            found = _not_json(error)
        yield f"line {number}", found


def _records(items: Iterator[tuple[str, Any]], columns: Columns) -> Iterator[Found]:
    opening = list(islice(items, SAMPLE_ROWS))
    maker = RecordMaker(columns, (item for _, item in opening))
    for place, item in chain(opening, items):
        try:
            found = item if isinstance(item, InputError) else _record(item, maker)
        except InputError as error:
            found = error
        if isinstance(found, Record) and found.metadata and not columns.text:
            found = with_full_text(found)
            if name := field_with_prose(found):
                maker.passed_over[name] = None
        yield place, found
    yield from maker.unread()


def _not_json(error: ValueError) -> InputError:
    cause = (
        f"{error.msg}, at column {error.colno}"
        if isinstance(error, json.JSONDecodeError)
        else error
    )
    return InputError(f"not valid JSON ({cause}).")


def _record(value: Any, maker: RecordMaker) -> Record:
    if isinstance(value, str):
        return Record(None, "", value)
    if not isinstance(value, dict):
        raise InputError(f'expected an object such as {{"text": "…"}}, not {type(value).__name__}.')
    if not _FLAT.issuperset(map(type, value.values())):
        _check_depth(value.values())
    return maker.record(value)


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
