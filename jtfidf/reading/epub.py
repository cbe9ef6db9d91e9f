"""EPUB: the chapters in reading order, as one document."""

import io
import posixpath
from collections.abc import Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import fromstring

from jtfidf.core.errors import InputError
from jtfidf.reading import limits
from jtfidf.reading.columns import Columns
from jtfidf.reading.decoding import Source
from jtfidf.reading.html_blocks import text_of_markup
from jtfidf.reading.records import Record


def read_epub(source: Source, columns: Columns) -> Iterator[Record]:
    archive = source.archive()
    container = fromstring(archive.read("META-INF/container.xml"))
    index = container.findall(".//{*}rootfile")[0].attrib["full-path"]
    package = fromstring(archive.read(index))
    items = {item.get("id"): item for item in package.findall("{*}manifest/{*}item")}
    locks = "META-INF/encryption.xml"
    locked = unquote(archive.read(locks).decode()) if locks in archive.namelist() else ""
    chapters, size = [], 0
    for entry in package.findall("{*}spine/{*}itemref"):
        item = items[entry.get("idref")]
        if "html" not in item.get("media-type", "") or "nav" in item.get("properties", "").split():
            continue
        name = posixpath.join(posixpath.dirname(index), unquote(item.attrib["href"]))
        if (name := posixpath.normpath(name)) in locked:
            raise InputError("the EPUB is locked by DRM.")
        markup = Source(io.BytesIO(archive.read(name)), None).text(limits.MAX_MARKUP_CHARACTERS)
        # A spine may name one chapter any number of times.
        if (size := size + len(markup)) > limits.MAX_UNPACKED_BYTES:
            raise limits.too_large()
        chapters.append(text_of_markup(markup))
    if not any(chapters):
        raise InputError("the EPUB has only pictures. It needs OCR first.")
    title = package.findtext("{*}metadata/{*}title", "").strip()
    # What LibreOffice and calibre write where there is none.
    title = "" if title in ("Unknown Title", "Unknown") else title
    yield Record(None, title, "\n".join(filter(None, chapters)))
