"""Plain text."""

from collections.abc import Iterator

from jtfidf.reading.aozora import is_aozora, read_aozora
from jtfidf.reading.columns import Columns
from jtfidf.reading.decoding import Source
from jtfidf.reading.records import Record
from jtfidf.reading.wrapping import unwrap


def read_text(source: Source, columns: Columns) -> Iterator[Record]:
    text = source.text()
    if is_aozora(text):
        yield read_aozora(text)
        return
    # Unseen spaces at the ends of lines would move every later word, and so change its score.
    yield Record(None, "", "\n".join(line.rstrip(" \t") for line in unwrap(text).split("\n")))
