"""Looking into the XML of a Word document."""

from typing import Any
from xml.etree.ElementTree import Element, fromstring

_USUAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
W = f"{{{_USUAL}}}"


def parse(xml: bytes) -> Element:
    return fromstring(xml.replace(_STRICT.encode(), _USUAL.encode(), 1))


def find(element: Any, path: str) -> Any:
    for step in path.split("/"):
        if element is None:
            break
        element = element.find(W + step)
    return element


def value(element: Any, path: str) -> str | None:
    """A property's value. A switch that has none is on."""
    found = find(element, path)
    return None if found is None else found.get(f"{W}val", "1")
