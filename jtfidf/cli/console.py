"""Writing to a console, whose encoding need not be UTF-8: it may be CP932."""

import codecs
import io
import sys
from typing import Any

import click

from jtfidf.display.text import printable

_STAND_INS = "jtfidf-stand-ins"
"""The error handler for what an encoding lacks: a sign that reads the same, or an escape."""

_SIGNS = {"·": "*", "×": "*", "−": "-", "–": "-", "²": "^2", "≥": ">=", "≤": "<=", "Σ": "sum"}


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    return _SIGNS.get(character, ascii(character)[1:-1]), error.start + 1


codecs.register_error(_STAND_INS, _stand_in)


class Program(click.Group):
    """Prepares standard output before anything, even `--help`, is written."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors=_STAND_INS)
        return super().main(*arguments, **options)


def result_encoding(*, is_table: bool) -> str:
    """People read the console's encoding, if it has Japanese. Programs always get UTF-8."""
    own = sys.stdout.encoding
    has_japanese = "あ".encode(own, "ignore") != b""
    return own if has_japanese and (is_table or sys.stdout.isatty()) else "utf-8"


def say(message: str) -> None:
    """One safe line on standard error."""
    click.echo(f"jtfidf: {printable(message)}", err=True)
