"""How the parts of an Office file refer to each other."""

import posixpath
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

from jtfidf.reading.blocks import Block
from jtfidf.reading.scripts import Run, text_of_runs


class Part(NamedTuple):
    kind: str
    """Such as styles or footnotes."""
    name: str


def related(archive: zipfile.ZipFile, name: str = "") -> dict[str, Part]:
    """The parts that this one, or else the whole file, refers to, by their ids."""
    folder, file = posixpath.split(name)
    links = posixpath.join(folder, "_rels", f"{file}.rels")
    return {
        each.attrib["Id"]: Part(
            each.get("Type", "").rpartition("/")[2],
            posixpath.normpath(posixpath.join("/", folder, each.attrib["Target"])).lstrip("/"),
        )
        for each in (fromstring(archive.read(links)) if links in archive.namelist() else ())
    }


def drawn_text(paragraph: Element) -> str:
    """Of a paragraph in a shape, without what is struck out."""
    return text_of_runs(map(_drawn_run, paragraph)).strip()


def _drawn_run(run: Element) -> Run:
    if run.tag.endswith("}br"):
        return "\n", ""
    settings = next((each.attrib for each in run.iterfind("{*}rPr")), {})
    if settings.get("strike", "noStrike") != "noStrike":
        return "", ""
    height = settings.get("baseline", "0").rstrip("%")
    return run.findtext("{*}t", ""), "" if height == "0" else "sub" if "-" in height else "sup"


def figure_blocks(archive: zipfile.ZipFile, name: str) -> Iterator[Block]:
    """The words of a part's SmartArt and the titles of its charts, which are stored apart."""
    for part in dict.fromkeys(related(archive, name).values()):
        if part.kind in ("diagramData", "chart"):
            paragraphs = fromstring(archive.read(part.name)).iterfind(".//{*}p")
            yield from (Block("paragraph", drawn_text(each)) for each in paragraphs)
