"""The saved file: a zip of NumPy arrays and JSON, with no pickle. `docs/scale.md` describes it."""

import json
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, fields
from itertools import pairwise
from typing import Any

import numpy as np

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.phrases.rules import RULES_VERSION
from jtfidf.analysis.words.tagger import DICTIONARY
from jtfidf.core.arrays import lengths_of, offsets
from jtfidf.core.atomic import replacing
from jtfidf.core.errors import InputError
from jtfidf.core.zipped import opened_zip, read_array, write_arrays
from jtfidf.data.loader import data_version
from jtfidf.index.batch import Batch, Part, Signals
from jtfidf.index.collection import Collection
from jtfidf.index.given import batch_of_terms
from jtfidf.index.postings import PostingLists
from jtfidf.index.tally import Counts, Tally
from jtfidf.index.vocabulary import Limits
from jtfidf.reading.records import Record, is_missing

FORMAT = "jtfidf index"
VERSION = 2
SUFFIX = ".jtfidf"

_HEADER = "jtfidf.json"
_TABLES = ("phrases", "lines")
_BATCH_ARRAYS = [
    field.name
    for field in fields(Batch)
    if field.name not in ("documents", "signals", "forms", "memo")
]
_POSTING_ARRAYS = [field.name for field in fields(PostingLists)]


def save(
    path: str | os.PathLike[str],
    tally: Tally,
    analyzer: Analyzer | None,
    collection: Collection | None = None,
) -> None:
    """Without a collection, the file holds the frequencies alone."""
    tables = {name: getattr(tally, name) for name in _TABLES}
    header = {
        "format": FORMAT,
        "version": VERSION,
        "rules": RULES_VERSION,
        "data": data_version(),
        "dictionary": DICTIONARY,
        "signals": collection.parts[0].batch.signals.names
        if collection and collection.parts
        else [],
        "analyzer": analyzer and analyzer.settings(),
        "totals": tally.totals,
        "columns": {name: list(table.columns) for name, table in tables.items()},
        "parts": collection and len(collection.parts),
        "limits": collection and asdict(collection.limits),
    }
    # Ready-made terms need no parsing, so their postings are not worth the space.
    postings = collection.postings if collection and analyzer else []
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(_HEADER, _as_json(header))
        for name, table in tables.items():
            write_arrays(archive, {"keys": table.keys} | table.columns, f"{name}/")
        for number, (records, batch) in enumerate(collection.parts if collection else ()):
            texts = [record.text.encode("utf-8", "surrogatepass") for record in records]
            described = {
                "documents": [
                    [record.id, record.title, _named(record.metadata)] for record in records
                ],
                "text_bounds": offsets(lengths_of(texts)).tolist(),
                "forms": list(batch.forms.items()),
            }
            archive.writestr(f"{number}/documents.json", _as_json(described))
            archive.writestr(f"{number}/texts.txt", b"".join(texts))
            arrays = {name: getattr(batch, name) for name in _BATCH_ARRAYS}
            write_arrays(archive, arrays | {"signals": batch.signals.table}, f"{number}/")
        for number, lists in enumerate(postings):
            write_arrays(archive, vars(lists), f"{number}/search/")


def _named(value: Any) -> Any:
    """A frame's columns, and the keys within a cell, may be numbers or dates."""
    if isinstance(value, dict):
        return {str(name): _named(each) for name, each in value.items()}
    return list(map(_named, value)) if isinstance(value, list | tuple) else value


def _as_json(value: object) -> bytes:
    def plain(other: Any) -> object:
        is_numpy = isinstance(other, np.ndarray | np.number | np.bool_)
        return other.tolist() if is_numpy else None if is_missing(other) else str(other)

    return json.dumps(value, ensure_ascii=False, default=plain).encode("utf-8", "backslashreplace")


class Saved:
    """An open file."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._header = json.loads(archive.read(_HEADER))
        self.version: int = self._header["version"]

    @property
    def has_documents(self) -> bool:
        return self._header["parts"] is not None

    @property
    def is_current(self) -> bool:
        """Whether its keys are those that this installation would compute."""
        made_with = [self._header.get(name) for name in ("rules", "data", "dictionary")]
        return self._header["analyzer"] is None or made_with == [
            RULES_VERSION,
            data_version(),
            DICTIONARY,
        ]

    def has_batches(self, signals: tuple[str, ...]) -> bool:
        """Whether `parts` gives what a new analysis with these signals would."""
        if self._header["analyzer"] is None:
            return True
        return (
            self.version == VERSION
            and self.is_current
            and tuple(self._header["signals"]) == signals
        )

    def analyzer(self, user_dictionary: str | os.PathLike[str] | None) -> Analyzer | None:
        settings = self._header["analyzer"]
        if settings is None:
            return None
        return Analyzer(
            **settings | {"user_dictionary": user_dictionary or settings["user_dictionary"]}
        )

    def limits(self) -> Limits:
        return Limits(**self._header["limits"] or {})

    def tally(self) -> Tally:
        phrases, lines = (
            Counts(
                self._array(f"{name}/keys"),
                {
                    column: self._array(f"{name}/{column}")
                    for column in self._header["columns"][name]
                },
            )
            for name in _TABLES
        )
        return Tally(self._header["totals"], phrases, lines)

    def _part_numbers(self) -> range:
        if not self.has_documents:
            raise InputError("it holds frequencies and no documents. Use it as a reference.")
        return range(self._header["parts"])

    def records(self) -> Iterator[Record]:
        return (record for number in self._part_numbers() for record in self._documents(number)[0])

    def parts(self) -> Iterator[Part]:
        members = set(self._archive.namelist())
        for number in self._part_numbers():
            records, forms = self._documents(number)
            if self._header["analyzer"] is None:
                yield Part(records, batch_of_terms(self._given_terms(number, records)))
                continue
            arrays = {name: self._array(f"{number}/{name}") for name in _BATCH_ARRAYS}
            signals = Signals(tuple(self._header["signals"]), self._array(f"{number}/signals"))
            batch = Batch(len(records), signals=signals, forms=forms, **arrays)
            if f"{number}/search/keys.npy" in members:
                batch.memo[PostingLists] = PostingLists(
                    *(self._array(f"{number}/search/{name}") for name in _POSTING_ARRAYS)
                )
            yield Part(records, batch)

    def _given_terms(self, number: int, records: list[Record]) -> list[list[str]]:
        """From the four arrays that every format has, since a term may have a space in it."""
        document, count, start, end = (
            self._array(f"{number}/{name}") for name in ("document", "count", "start", "end")
        )
        terms: list[list[str]] = [[] for _ in records]
        places = zip(document.repeat(count).tolist(), start.tolist(), end.tolist(), strict=True)
        for owner, first, after in sorted(places):
            terms[owner].append(records[owner].text[first:after])
        return terms

    def _documents(self, number: int) -> tuple[list[Record], dict[int, str]]:
        described = json.loads(self._archive.read(f"{number}/documents.json"))
        data = self._archive.read(f"{number}/texts.txt")
        places = zip(described["documents"], pairwise(described["text_bounds"]), strict=True)
        records = [
            Record(identifier, title, data[start:end].decode("utf-8", "surrogatepass"), metadata)
            for (identifier, title, metadata), (start, end) in places
        ]
        return records, dict(described["forms"])

    def _array(self, name: str) -> Any:
        return read_array(self._archive, name)


def is_saved(path: str | os.PathLike[str]) -> bool:
    """By its suffix or, under any other name, by its first member."""
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return os.fspath(path).endswith(SUFFIX) or file.read(41)[30:] == _HEADER.encode()


def has_documents(path: str | os.PathLike[str]) -> bool:
    with opened(path) as saved:
        return saved.has_documents


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[Saved]:
    with opened_zip(path, "a jtfidf index") as archive:
        saved = Saved(archive)
        if saved.version > VERSION:
            raise InputError(
                f"it has format {saved.version}, from a newer jtfidf. Upgrade to open it."
            )
        yield saved
