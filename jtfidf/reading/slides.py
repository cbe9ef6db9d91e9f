"""PowerPoint: the text of each shown slide, followed by its speaker's notes."""

import posixpath
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from jtfidf.reading.decoding import Source
from jtfidf.reading.records import Columns, Record

_TITLES = ("title", "ctrTitle")
_MARGINS = ("sldNum", "dt", "ftr", "hdr")


def read_slides(source: Source, columns: Columns) -> Iterator[Record]:
    archive, index = source.archive(), "ppt/presentation.xml"
    parts = _related(archive, index)
    lines: list[tuple[str | None, str]] = []
    for entry in fromstring(archive.read(index)).findall("{*}sldIdLst/{*}sldId"):
        name = next(parts[value] for key, value in entry.items() if key.endswith("}id"))
        slide = fromstring(archive.read(name))
        if slide.get("show") not in ("0", "false"):
            lines += _lines(slide)
            for part in _related(archive, name).values():
                if "/notesSlides/" in part:
                    lines += _lines(fromstring(archive.read(part)))
    first = next((line for line in lines[:5] if line[0] in _TITLES), None)
    if first:
        lines.remove(first)
    title = " ".join(first[1].split("\n")) if first else ""
    yield Record(None, title, "\n".join(text for _, text in lines))


def _related(archive: zipfile.ZipFile, name: str) -> dict[str, str]:
    """The parts that this one refers to, by their ids."""
    folder, file = posixpath.split(name)
    return {
        each.attrib["Id"]: posixpath.normpath(
            posixpath.join("/", folder, each.attrib["Target"])
        ).lstrip("/")
        for each in fromstring(archive.read(f"{folder}/_rels/{file}.rels"))
    }


def _lines(parent: Element, role: str | None = None) -> Iterator[tuple[str | None, str]]:
    """Each paragraph, with the role of the placeholder that holds it."""
    if (placeholder := parent.find("{*}nvSpPr/{*}nvPr/{*}ph")) is not None:
        role = placeholder.get("type")
    if role in _MARGINS:
        return
    for element in parent:
        if element.tag.endswith("}p"):
            runs = ("\n" if run.tag.endswith("}br") else run.findtext("{*}t") for run in element)
            if text := "".join(filter(None, runs)).strip():
                yield role, text
        elif not element.tag.endswith("}Fallback"):
            yield from _lines(element, role)
