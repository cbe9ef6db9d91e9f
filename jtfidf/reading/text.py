"""Plain text."""

from collections.abc import Iterator

from jtfidf.reading.aozora import is_aozora, read_aozora
from jtfidf.reading.decoding import Source
from jtfidf.reading.records import Columns, Record
from jtfidf.reading.wrapping import unwrap


def read_text(source: Source, columns: Columns) -> Iterator[Record]:
    text = source.text()
    yield read_aozora(text) if is_aozora(text) else Record(None, "", unwrap(text))
