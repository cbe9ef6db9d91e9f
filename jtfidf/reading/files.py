"""Paths to records: which reader takes a file, folders, ids, and what happens to bad input."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from itertools import compress
from pathlib import Path
from typing import NamedTuple, TypeAlias

from jtfidf.core.errors import InputError, InputWarning, MissingExtraError, check_choice
from jtfidf.reading.ahead import read_ahead
from jtfidf.reading.charsets import codec
from jtfidf.reading.columns import Columns, TextColumns
from jtfidf.reading.decoding import Source
from jtfidf.reading.formats import READERS, format_by_name, format_of
from jtfidf.reading.html_fragments import as_shown
from jtfidf.reading.records import Id, Record
from jtfidf.reading.tables import Found

AnyPath: TypeAlias = str | os.PathLike[str]

STANDARD_INPUT = "-"
_WITH_PICTURES = ("html", "docx", "pptx")
_NO_TEXT = (
    "no text was found in it. Pictures need OCR, and what scripts draw must be saved as shown."
)


class _File(NamedTuple):
    path: Path | None
    """None for standard input."""
    name: str | None
    """The id that it has as a document."""
    category: str


def _warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=2)


def read(
    *paths: AnyPath,
    text: TextColumns = None,
    title: str | None = None,
    id: str | None = None,
    header: bool = True,
    encoding: str | None = None,
    input_format: str | None = None,
    skip_bad: bool = False,
    report: Callable[[str], None] = _warn,
    all_columns: bool = False,
) -> Iterator[Record]:
    """The documents in these files and folders, one at a time. `-` is standard input.

    Args:
        text, title, id: The columns or fields to use, where they are not obvious.
            A list of text columns is joined, with a line for each.
        header: False if a table starts with data. Its columns are then 1, 2 and so on.
        encoding: The encoding of text files, where detection fails.
        input_format: A format such as "csv", where the file's name does not tell.
        skip_bad: Go on past a bad file or line, instead of raising `InputError`.
        report: Is told what was skipped or passed over. By default it warns.
        all_columns: Keep a row's text, title and id in its metadata too, under their own names.
    """
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise TypeError(
                f"read takes paths, not {type(path).__name__}. For a list, use read(*paths)."
            )
        if path != STANDARD_INPUT and not os.path.exists(path):
            raise InputError(f"{str(path)[:200]}: no such file or folder.")
    if input_format is not None:
        check_choice("input_format", input_format, READERS)
    if encoding is not None:
        encoding = codec(encoding)
    columns = Columns.of(text, title, id, header)._replace(all_columns=all_columns)

    def records() -> Iterator[Record]:
        listed = list(_listed(paths))
        files = [each.path for each in listed if isinstance(each, _File)]
        contents = _contents(files, columns, encoding, input_format)
        is_several = len(paths) > 1 or any(map(os.path.isdir, paths))
        yield from _records(listed, contents, is_several, skip_bad, report)

    return records()


def read_each(paths: Sequence[os.PathLike[str]], columns: Columns) -> Iterator[Iterator[Record]]:
    """What `read` gives for each path by itself. Take each to its end before the next."""
    is_file = list(map(os.path.isfile, paths))
    contents = _contents(list(map(Path, compress(paths, is_file))), columns, None, None)
    for path, is_read_ahead in zip(paths, is_file, strict=True):
        if is_read_ahead:
            yield _records(_listed((path,)), contents, False, False, _warn)
        else:
            yield read(path, text=columns.text, title=columns.title, id=columns.id)


def _contents(
    files: Sequence[Path | None], columns: Columns, encoding: str | None, input_format: str | None
) -> Iterator[Iterable[Found]]:
    read_file = partial(_read_file, columns=columns, encoding=encoding, input_format=input_format)
    return read_ahead(read_file, files, input_format)


def _records(
    listed: Iterable[_File | InputError | InputWarning],
    contents: Iterator[Iterable[Found]],
    is_several: bool,
    skip_bad: bool,
    report: Callable[[str], None],
) -> Iterator[Record]:
    """`contents` has an item for each of the files."""
    seen: set[Id | None] = set()
    for entry in listed:
        if isinstance(entry, InputError):
            raise entry
        if isinstance(entry, InputWarning):
            report(str(entry))
            continue
        path, name, category = entry
        origin: dict[str, str | None] = {"category": category} if category else {}
        # The rows of several tables need to say which one they are from.
        row_origin = origin | {"file": name} if is_several else origin
        for place, found in next(contents):
            if isinstance(found, Record) and not place:
                found = replace(found, id=name)
            if isinstance(found, Record) and found.id is not None:
                if found.id in seen:
                    found = InputError(f"duplicate id {found.id!r}.")
                else:
                    seen.add(found.id)
            if isinstance(found, Record):
                known = row_origin if place else origin
                yield replace(found, metadata=known | found.metadata) if known else found
                continue
            message = f"{path or 'standard input'}: {place and place + ': '}{found}"
            if isinstance(found, InputError) and not skip_bad:
                raise InputError(message)
            report(f"skipped {message}")


def _listed(paths: tuple[AnyPath, ...]) -> Iterator[_File | InputError | InputWarning]:
    """The files, and among them what there is to say about a folder, so that it waits its turn."""
    for given in paths:
        root = Path(given)
        if given == STANDARD_INPUT:
            yield _File(None, None, "")
        elif not root.is_dir():
            yield _File(root, root.as_posix(), "")
        else:
            try:
                yield from _in_folder(root, is_alone=len(paths) == 1)
            except InputError as error:
                yield error


def _in_folder(root: Path, *, is_alone: bool) -> Iterator[_File | InputWarning]:
    found = list(files_under(root))
    readable = [path for path in found if format_by_name(path) in READERS]
    if not readable:
        raise InputError(f"{root}: the folder has no files of these types: {', '.join(READERS)}.")
    if others := len(found) - len(readable):
        yield InputWarning(f"{root}: passed over {others} file{'s' * (others > 1)} of other types.")
    for path in readable:
        inside = path.relative_to(root)
        name = inside if is_alone else path
        yield _File(path, name.as_posix(), inside.parts[0] if len(inside.parts) > 1 else "")


def files_under(folder: Path) -> Iterable[Path]:
    def fail(error: OSError) -> None:
        raise InputError(f"{error.filename}: {error.strerror}.")

    seen = set()
    for parent, folders, names in os.walk(folder, onerror=fail, followlinks=True):
        # A link may lead back up.
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        # Office keeps ~$name.xlsx beside an open file.
        yield from (
            Path(parent, name) for name in sorted(names) if not name.startswith((".", "~$"))
        )


def _read_file(
    path: Path | None,
    columns: Columns,
    encoding: str | None,
    input_format: str | None,
) -> Iterator[Found]:
    kind = input_format or (format_by_name(path) if path else "")
    try:
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
            source = Source(stream, encoding, path)
            kind = input_format or format_of(source, kind, columns)
            for found in READERS[kind](source, columns):
                place, item = ("", found) if isinstance(found, Record) else found
                yield place, as_shown(item) if place and isinstance(item, Record) else item
                if kind in _WITH_PICTURES and isinstance(found, Record) and not found.text.strip():
                    yield "", InputWarning(_NO_TEXT)
    except (MissingExtraError, MemoryError):
        raise
    except InputError as error:
        yield "", error
    except UnicodeError:
        yield (
            "",
            InputError("some bytes do not fit its encoding. Name it with --encoding or encoding=."),
        )
    except Exception as error:
        # Each format's library has its own exceptions for a damaged file.
        cause = (
            getattr(error, "strerror", None) or f"damaged, locked or not {kind or 'text'} ({error})"
        )
        yield "", InputError(f"{' '.join(cause.split())}.")
