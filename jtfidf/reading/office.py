"""How the parts of a Word or PowerPoint file refer to each other."""

import posixpath
import zipfile
from typing import NamedTuple
from xml.etree.ElementTree import fromstring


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
