"""Looking into the XML of a Word document."""

from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def find(element: Any, path: str) -> Any:
    if element is None:
        return None
    return element.find("/".join(W + step for step in path.split("/")))


def value(element: Any, path: str) -> str | None:
    """A property's value. A switch that has none is on."""
    found = find(element, path)
    return None if found is None else found.get(f"{W}val", "1")
