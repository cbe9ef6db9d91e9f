"""Documents that are already in Python (strings, dicts, columns and frames) to records."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from numbers import Real
from typing import Any, TypeAlias, TypeGuard

from jtfidf.core.errors import InputError, InputWarning
from jtfidf.reading.columns import Columns
from jtfidf.reading.fields import SAMPLE_ROWS, RecordMaker
from jtfidf.reading.files import read, read_each
from jtfidf.reading.records import Id, Record, as_id, as_text, is_missing

Documents: TypeAlias = Iterable[Any] | os.PathLike[str]


def library_of(documents: object) -> str:
    """Such as "pandas" or "polars", told without importing either."""
    packages = {base.__module__.partition(".")[0] for base in type(documents).__mro__}
    return next((name for name in ("pandas", "polars", "dask") if name in packages), "")


def as_records(documents: Documents, columns: Columns = Columns()) -> Iterator[Record]:  # noqa: B008
    if isinstance(documents, os.PathLike):
        yield from read(documents, text=columns.text, title=columns.title, id=columns.id)
        return
    if hasattr(type(documents), "collect"):
        raise TypeError("A lazy frame has no rows yet. Call its collect() first.")
    if library_of(documents) == "dask":
        # Iterating over a Dask frame gives the names of its columns.
        documents = documents.compute()  # type: ignore[attr-defined]
    if isinstance(documents, str | bytes) or not isinstance(documents, Iterable):
        raise TypeError(
            f"Expected a list of documents, not {type(documents).__name__}."
            " Use [text] for one text, or jtfidf.read(path) for a file or folder."
        )
    headings = {}
    if library_of(documents) == "pandas" and hasattr(documents, "columns"):
        # `to_dict` would keep only one of two columns with the same name.
        headings = _headings(documents)
        documents = documents.set_axis(list(headings), axis="columns")  # type: ignore[attr-defined]
    items = iter(_labelled(documents))
    opening = list(islice(items, 1))
    if opening and isinstance(opening[0][1], Mapping):
        # Copied, since a generator may fill one dict again and again.
        opening = [
            (label, dict(item) if isinstance(item, Mapping) else item)
            for label, item in chain(opening, islice(items, SAMPLE_ROWS))
        ]
    maker = RecordMaker(columns, (item for _, item in opening), headings)
    # Not from a generator, which may write each file only when it is asked for it.
    files = read_each(documents, columns) if _is_list_of_paths(documents) else None
    for position, (label, item) in enumerate(chain(opening, items)):
        try:
            records = next(files) if files else _records(item, columns, maker)
            yield from (
                replace(record, id=label) if record.id is None and label is not None else record
                for record in records
            )
        except InputError as error:
            raise InputError(f"document {position}: {error}") from None
    for place, warning in maker.unread():
        warnings.warn(f"skipped {place}: {warning}", InputWarning, stacklevel=2)


def _is_list_of_paths(documents: object) -> TypeGuard[Sequence[os.PathLike[str]]]:
    return isinstance(documents, list | tuple) and all(
        isinstance(item, os.PathLike) for item in documents
    )


def _labelled(documents: Any) -> Iterable[tuple[Id | None, Any]]:
    if isinstance(documents, Mapping):
        if "text" in documents:
            raise TypeError("Expected a list of documents. Use [document] for one.")
        return ((as_id(label), item) for label, item in documents.items())
    library, is_frame = library_of(documents), hasattr(documents, "columns")
    if library == "polars" and is_frame:
        documents = documents.iter_rows(named=True)
    elif library == "pandas" and hasattr(documents, "index"):
        index = documents.index
        documents = documents.to_dict("records") if is_frame else documents
        # The index of a filtered or labelled frame is how its user knows the rows.
        # In pandas 2, `is_unique` can stay false for a slice of an index that was not.
        labels = index.tolist()
        if len(set(labels)) == len(labels) and labels != list(range(len(labels))):
            return zip(map(as_id, index), documents, strict=True)
    return ((None, item) for item in documents)


def _headings(frame: Any) -> dict[Any, list[Any]]:
    """A distinct name for each column of a pandas frame, with the names that it goes by."""
    headings: dict[Any, list[Any]] = {}
    for number, name in enumerate(frame.columns, 1):
        distinct = f"{name} {number}" if name in headings else name
        headings[distinct] = list(name) if isinstance(name, tuple) else [name]
    return headings


def _records(item: object, columns: Columns, maker: RecordMaker) -> Iterable[Record]:
    if isinstance(item, Record):
        return [item]
    # A document of a corpus.
    if hasattr(item, "to_record"):
        return [item.to_record()]
    if isinstance(item, Mapping):
        return [maker.record(item)]
    if isinstance(item, os.PathLike):
        return as_records(item, columns)
    if isinstance(item, str | Real) or is_missing(item):
        return [Record(None, "", as_text("text", item))]
    advice = (
        "Decode it first."
        if isinstance(item, bytes)
        else "For lists of terms, use Corpus.from_terms."
    )
    raise TypeError(f"A document is a str, a dict or a Path, not {type(item).__name__}. {advice}")


def unnumbered(records: Iterable[Record]) -> Iterator[Record]:
    """Take back the running positions of a corpus, so that it can join another."""
    for position, record in enumerate(records):
        yield replace(record, id=None) if record.id == position else record


def numbered(records: Iterable[Record], start: int = 0) -> Iterator[Record]:
    """Give each record without an id its running position."""
    for position, record in enumerate(records, start):
        yield (
            record
            if record.id is not None
            else Record(position, record.title, record.text, record.metadata)
        )
