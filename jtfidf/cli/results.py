"""A result's three outlets: its plot, its rows, and its note on standard error."""

from pathlib import Path
from typing import Any

from jtfidf.cli.job import save_plot, say
from jtfidf.cli.output import Output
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
