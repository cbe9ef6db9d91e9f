"""The parts of a document that has markup, and how its text shows them."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from jtfidf.core.regex import regex
from jtfidf.reading.wrapping import STARTS_ITEM

Kind: TypeAlias = Literal["heading", "paragraph", "item", "row"]

BULLET = "-"
# Writers put quotations and notes in code blocks too, and code does not begin in Japanese.
PROSE_AS_CODE = regex(r"\s*[「『（・ぁ-ヶ一-鿿]|[^\n#/=;(\"']*[ぁ-ん][^\n]*。")
_DEEPEST = 6


class Block(NamedTuple):
    kind: Kind
    text: str
    """Of a row, its cells with tabs between them."""
    level: int = 0
    """Of a heading from 1, or 0 for the document's title. Of an item, how deep it is nested."""
    linked: int = 0
    """How many characters are the text of links."""
    marker: str = ""
    """The number or bullet that the format draws before it."""
    opens_table: bool = False

    def written(self) -> str:
        # A writer may type ① into a list whose own marks a style sheet hides.
        is_typed = self.marker[-1:] in (BULLET, ".") and STARTS_ITEM.match(self.text)
        text = f"{self.marker} {self.text}" if self.marker and not is_typed else self.text
        if self.kind == "heading":
            return f"{'#' * min(self.level or 1, _DEEPEST)} {one_line(text)}"
        if self.kind == "item":
            indent = "  " * min(self.level, _DEEPEST)
            return indent + text.replace("\n", f"\n{indent}  ")
        return text


def one_line(text: str) -> str:
    return " ".join(filter(None, map(str.strip, text.replace("\t", "\n").split("\n"))))


def row_of(cells: Iterable[str], opens_table: bool) -> Block:
    """An empty cell keeps its tab, so that the others stay under their headers."""
    return Block("row", "\t".join(map(one_line, cells)).rstrip("\t"), opens_table=opens_table)


def joined(blocks: Iterable[Block], gap: str = "\n") -> str:
    """A line for each. `gap` stands around paragraphs and headings."""
    pieces: list[str] = []
    last = None
    for block in blocks:
        if not block.text.strip():
            continue
        if last == block.kind and last in ("item", "row"):
            pieces.append("\n\n" if block.opens_table else "\n")
        elif last:
            # Without a blank line, a paragraph could be the rest of the last item.
            pieces.append("\n\n" if (last, block.kind) == ("item", "paragraph") else gap)
        pieces.append(block.written())
        last = block.kind
    return "".join(pieces)
