"""Paths to records: which reader takes a file, folders, ids, and what happens to bad input."""

import codecs
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from jtfidf.errors import InputError, InputWarning, MissingExtraError, check_choice
from jtfidf.reading.csv import read_csv, read_tsv
from jtfidf.reading.decoding import UNPACKERS, Source
from jtfidf.reading.excel import read_excel
from jtfidf.reading.html import read_html
from jtfidf.reading.json import read_json, read_json_lines
from jtfidf.reading.markdown import read_markdown
from jtfidf.reading.pdf import read_pdf
from jtfidf.reading.records import Columns, Id, Record
from jtfidf.reading.tables import Found
from jtfidf.reading.text import read_text
from jtfidf.reading.word import read_word

AnyPath: TypeAlias = str | os.PathLike[str]

# A reader of one document yields it. A reader of many yields each with its place.
READERS: dict[str, Callable[[Source, Columns], Iterator[Record | Found]]] = {
    "txt": read_text,
    "md": read_markdown,
    "html": read_html,
    "pdf": read_pdf,
    "docx": read_word,
    "csv": read_csv,
    "tsv": read_tsv,
    "xlsx": read_excel,
    "json": read_json,
    "jsonl": read_json_lines,
}
_OTHER_SUFFIXES = {
    "text": "txt",
    "markdown": "md",
    "htm": "html",
    "xhtml": "html",
    "xlsm": "xlsx",
    "ndjson": "jsonl",
}
_UNREADABLE = {
    "xls": "save it as .xlsx or .csv",
    "doc": "save it as .docx",
    "rtf": "save it as .docx",
    "zip": "unpack it first",
    "jtfidf": "it is a saved index, which Corpus.load opens",
}
STANDARD_INPUT = "-"


def _warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=2)


def read(
    *paths: AnyPath,
    text: str | None = None,
    title: str | None = None,
    id: str | None = None,
    encoding: str | None = None,
    input_format: str | None = None,
    skip_bad: bool = False,
    report: Callable[[str], None] = _warn,
) -> Iterator[Record]:
    """The documents in these files and folders, one at a time. `-` is standard input.

    Args:
        text, title, id: The columns or fields to use, where they are not obvious.
        encoding: The encoding of text files, where detection fails.
        input_format: A format such as "csv", where the file's name does not tell.
        skip_bad: Go on past a bad file or line, instead of raising `InputError`.
        report: Is told what was skipped or passed over. By default it warns.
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
        encoding = _codec(encoding)
    columns = Columns.of(text, title, id)

    def records() -> Iterator[Record]:
        seen: set[Id | None] = set()
        is_several = len(paths) > 1 or any(map(os.path.isdir, paths))
        for path, name, category in _files(paths, report):
            origin: dict[str, str | None] = {"category": category} if category else {}
            # The rows of several tables need to say which one they are from.
            row_origin = origin | {"file": name} if is_several else origin
            for place, found in _read_file(path, name, columns, encoding, input_format):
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

    return records()


def _codec(encoding: str) -> str:
    try:
        name = codecs.lookup(encoding).name
    except LookupError:
        raise ValueError(f"Unknown encoding {encoding!r}. Try utf-8, cp932 or euc-jp.") from None
    # What people call Shift_JIS is Windows' form of it, with ① and 髙.
    return "cp932" if name == "shift_jis" else name


def _format_of(path: Path) -> str:
    plain = path.with_suffix("") if path.suffix.lower() in UNPACKERS else path
    suffix = plain.suffix.lower().lstrip(".")
    return _OTHER_SUFFIXES.get(suffix, suffix)


def _files(
    paths: tuple[AnyPath, ...], report: Callable[[str], None]
) -> Iterator[tuple[Path | None, str | None, str]]:
    """Each file, the id that it has as a document, and its category."""
    for given in paths:
        root = Path(given)
        if given == STANDARD_INPUT:
            yield None, None, ""
        elif not root.is_dir():
            yield root, root.as_posix(), ""
        else:
            found = list(files_under(root))
            readable = [path for path in found if _format_of(path) in READERS]
            if not readable:
                raise InputError(
                    f"{root}: the folder has no files of these types: {', '.join(READERS)}."
                )
            if others := len(found) - len(readable):
                report(f"{root}: passed over {others} file{'s' * (others > 1)} of other types.")
            for path in readable:
                inside = path.relative_to(root)
                name = inside if len(paths) == 1 else path
                yield path, name.as_posix(), inside.parts[0] if len(inside.parts) > 1 else ""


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
    name: str | None,
    columns: Columns,
    encoding: str | None,
    input_format: str | None,
) -> Iterator[Found]:
    kind = input_format or (_format_of(path) if path else "")
    try:
        if kind in _UNREADABLE:
            raise InputError(f"this type of file cannot be read: {_UNREADABLE[kind]}.")
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
            source = Source(stream, encoding, path)
            if kind == "txt" and columns.text and not input_format:
                # Excel's "Unicode text" is a table named .txt.
                kind = (
                    "tsv" if columns.text in source.opening() and "\t" in source.opening() else kind
                )
            for found in READERS[kind if kind in READERS else _guess(source, columns)](
                source, columns
            ):
                yield ("", replace(found, id=name)) if isinstance(found, Record) else found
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


def _guess(source: Source, columns: Columns) -> str:
    """The format of input whose name does not tell."""
    opening = source.opening().lstrip()
    if re.match(r'\[\s*[{"]|\{\s*\n', opening):
        return "json"
    if re.match(r'\{\s*"', opening):
        return "jsonl"
    if re.match(r"(?i)<!doctype html|<html", opening):
        return "html"
    return "csv" if columns.text else "txt"
