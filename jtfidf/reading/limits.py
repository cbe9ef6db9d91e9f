"""How large an input may be. Each limit is far above real documents and is checked quickly."""

from jtfidf.core.errors import InputError

MAX_CHARACTERS = 10_000_000
"""Of one document: about fifty novels."""

MAX_UNPACKED_BYTES = 256 * 2**20
"""Of a file that has to be read whole: JSON, xlsx, docx."""

MAX_MARKUP_CHARACTERS = MAX_UNPACKED_BYTES // 8
"""Of an HTML page, with its tags and scripts."""

MAX_PACKING_RATIO = 100
"""JSON Lines and CSV stream, so past MAX_UNPACKED_BYTES only this ratio limits them."""

MAX_CELLS = 20_000_000
"""Of the rectangle that a worksheet uses."""

MAX_NESTING = 100
"""Of JSON and YAML values and of Markdown blocks. HTML may nest ten times as deep."""


def too_long() -> InputError:
    return InputError(f"a document is over the limit of {MAX_CHARACTERS:,} characters. Split it.")


def too_large() -> InputError:
    return InputError(
        f"its unpacked size is over the limit of {MAX_UNPACKED_BYTES >> 20} MB."
        " Split it, or save it as plain JSON Lines or CSV."
    )


def too_deep(limit: int = MAX_NESTING) -> InputError:
    return InputError(f"it is nested deeper than the limit of {limit:,} levels.")
