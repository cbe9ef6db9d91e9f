"""The parts of a document that has markup, before they are joined into its text."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal["heading", "paragraph", "item", "row"]


class Block(NamedTuple):
    kind: Kind
    text: str
    """Of a row, its cells with tabs between them."""
    level: int = 0
    """Of a heading, from 1. It is 0 for the document's title and for the other kinds."""
    linked: int = 0
    """How many characters are the text of links."""


def joined(blocks: Iterable[Block]) -> str:
    return "\n".join(block.text for block in blocks)
