"""The formats: which reader takes each, which are refused, and how a file's format is told."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import TypeAlias

from jtfidf.core.errors import InputError
from jtfidf.reading.columns import Columns
from jtfidf.reading.decoding import UNPACKERS, Source
from jtfidf.reading.records import Record
from jtfidf.reading.subtitles import TIMING
from jtfidf.reading.tables import Found

Reader: TypeAlias = Callable[[Source, Columns], Iterator[Record | Found]]
"""A reader of one document yields it. A reader of many yields each with its place."""


def _reader(module: str, name: str) -> Reader:
    """Imported when it is first used: importing them all takes a tenth of a short command."""
    return lambda *given: getattr(import_module(f"jtfidf.reading.{module}"), name)(*given)


READERS = {
    "txt": _reader("text", "read_text"),
    "md": _reader("markdown", "read_markdown"),
    "html": _reader("html", "read_html"),
    "pdf": _reader("pdf", "read_pdf"),
    "docx": _reader("word", "read_word"),
    "pptx": _reader("slides", "read_slides"),
    "epub": _reader("epub", "read_epub"),
    "eml": _reader("mail", "read_mail"),
    "vtt": _reader("subtitles", "read_subtitles"),
    "srt": _reader("subtitles", "read_subtitles"),
    "csv": _reader("csv", "read_csv"),
    "tsv": _reader("csv", "read_tsv"),
    "xlsx": _reader("excel", "read_excel"),
    "xls": _reader("excel", "read_excel"),
    "xlsb": _reader("excel", "read_excel"),
    "ods": _reader("excel", "read_excel"),
    "json": _reader("json", "read_json"),
    "jsonl": _reader("json", "read_json_lines"),
}
_OTHER_SUFFIXES = {
    "text": "txt",
    "markdown": "md",
    "htm": "html",
    "xhtml": "html",
    "shtml": "html",
    "xlsm": "xlsx",
    "ndjson": "jsonl",
}
_AS_TEXT = "save its text as .txt"
_AS_TABLE = "export it as .csv or .jsonl"
_ADVICE = {
    "doc odt rtf pages jtd": "save it as .docx",
    "ppt odp key": "save it as .pptx",
    "xml rss atom rdf parquet feather arrow orc avro sqlite db numbers pkl pickle": _AS_TABLE,
    "zip 7z rar tar tgz lzh bz2 zst": "unpack it first",
    "png jpg jpeg gif tif tiff bmp webp heic": "an image needs OCR first",
    "mp3 m4a wav flac ogg mp4 mov": "a recording needs transcribing first",
    "msg mbox pst emlx": "save each mail as .eml",
    "mht mhtml webarchive": "save the page as .html",
    "ass ssa ttml sbv": "convert it to .vtt or .srt",
    "xps xdw ps": "print it to .pdf",
    "tex ipynb svg mobi azw3 ics": _AS_TEXT,
    "jtfidf": "it is a saved index, which Corpus.load opens",
}
_UNREADABLE = {kind: advice for kinds, advice in _ADVICE.items() for kind in kinds.split()}
_BINARY_SIGNATURES = {
    "pdf": rb"%PDF-\d",
    "epub": rb"PK\x03\x04.{26}mimetypeapplication/epub",
    "odt": rb"PK\x03\x04.{26}mimetypeapplication/vnd.oasis.opendocument.text",
    "odp": rb"PK\x03\x04.{26}mimetypeapplication/vnd.oasis.opendocument.presentation",
    "ZIP or Office": rb"PK\x03\x04",
    "older or password-protected Office": rb"\xd0\xcf\x11\xe0\xa1\xb1",
    "gzip or xz": rb"\x1f\x8b\x08|\xfd7zXZ",
    "png": rb"\x89PNG\r\n",
    "jpg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "tiff": rb"II\*\0|MM\0\*",
    "webp": rb"RIFF....WEBP",
    "wav": rb"RIFF....WAVE",
    "mp3": rb"ID3[\x02-\x04]",
    "mp4": rb"\0\0..ftyp",
    "parquet": rb"PAR1\x15",
    "arrow": rb"ARROW1\0",
    "sqlite": rb"SQLite format 3\0",
    "7z": rb"7z\xbc\xaf",
    "rar": rb"Rar!\x1a",
    "bz2": rb"BZh\d1AY",
    "zst": rb"\x28\xb5\x2f\xfd",
    "rtf": rb"\{\\rtf",
}
# No prose starts so, whatever the file is named.
_MARKUP_OPENINGS = {
    "html": r"(?is)(?:<\?xml[^>]*>\s*)?(?:<!--.{0,500}?-->\s*)?"
    r"<(?:!doctype html|(?:html|head)[^>]*>\s*<)",
    "xml": r"<\?xml\s|<(?:rss|feed|svg)\s",
    "vtt": r"WEBVTT\s",
    "srt": rf"\d+\s*\n{TIMING.pattern}",
}
_OTHER_OPENINGS = {
    "json": r'\[\s*[{"]|\{\s*\n|(?:window\.|var |let |const )[\w$.]+ *=\s*[\[{]',
    "jsonl": r'\{\s*"',
    "mbox": r"From \S+ +\w{3} \w{3} ",
    "eml": r"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:MIME-Version|Received|Message-ID): ",
}
# Their libraries tell a damaged file from a locked one.
_BINARY = ("pdf", "docx", "pptx", "epub", "xlsx", "xls", "xlsb", "ods")


def format_by_name(path: Path) -> str:
    plain = path.with_suffix("") if path.suffix.lower() in UNPACKERS else path
    suffix = plain.suffix.lower().lstrip(".")
    return _OTHER_SUFFIXES.get(suffix, suffix)


def format_of(source: Source, named: str, columns: Columns) -> str:
    """The key of `READERS` for a file whose name says `named`, or a refusal."""
    kind = (
        named if named in _BINARY or named in _UNREADABLE else _by_content(source, named, columns)
    )
    if kind in READERS:
        return kind
    if kind in _UNREADABLE:
        raise InputError(f"a .{kind} file cannot be read: {_UNREADABLE[kind]}.")
    raise InputError(f"its first bytes show another format: {kind}. Give it its real suffix.")


def _by_content(source: Source, named: str, columns: Columns) -> str:
    for kind, signature in _BINARY_SIGNATURES.items():
        if re.match(signature, source.first_bytes(), re.DOTALL):
            return kind
    if named in READERS and named != "txt":
        return named
    # A mail declares the charset of each part, so the file as a whole needs none.
    if named != "txt" and re.match(_OTHER_OPENINGS["eml"], source.first_bytes().decode("latin-1")):
        return "eml"
    opening = source.opening().lstrip()
    for kind, pattern in (_MARKUP_OPENINGS | ({} if named == "txt" else _OTHER_OPENINGS)).items():
        if re.match(pattern, opening):
            return kind
    if named == "txt":
        # Excel's "Unicode text" is a table named .txt.
        is_table = not columns.header or any(str(name) in opening for name in columns.text)
        return "tsv" if is_table and "\t" in opening else "txt"
    return "csv" if columns.text or not columns.header else "txt"
