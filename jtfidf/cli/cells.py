"""A value as the text of a spreadsheet's cell."""

from jtfidf.display.text import UNSAFE


def cell_string(value: object) -> str:
    """Lists share one cell. Line breaks and tabs stay, and other control characters do not."""
    cell = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    return cell if cell.isprintable() else UNSAFE.sub("\ufffd", cell.replace("\r\n", "\n"))
