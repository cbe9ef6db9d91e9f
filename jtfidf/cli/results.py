"""A result's three outlets: its plot, its rows, and its note on standard error."""

from pathlib import Path
from typing import Any

from jtfidf.cli.console import say
from jtfidf.cli.output import Output
from jtfidf.core.atomic import replacing
from jtfidf.core.errors import import_extra
from jtfidf.display.table import Tabular


def write_result(output: Output, found: Any, plot: Path | None = None) -> None:
    save_plot(plot, lambda: found.plot())
    output.write(found.columns, found.rows())
    if not found:
        say("Nothing found.")
    say_note(found)


def say_note(found: Tabular) -> None:
    """Group sizes and what was left out are no rows, and must not be missed."""
    if note := found._note():
        say(note)


def save_plot(path: Path | None, draw: Any) -> None:
    if path is not None:
        import_extra("matplotlib", "plot").use("agg")
        figure = draw().figure
        with replacing(path) as file:
            figure.savefig(file, format=path.suffix.lstrip(".") or "png", dpi=150)
