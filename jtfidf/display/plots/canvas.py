"""What all plots share: axes, colours and Japanese text.

The font is set on each piece of text, so the user's matplotlib settings stay as they are.
"""

import math
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jtfidf.core.errors import import_extra
from jtfidf.display.text import cell_text, printable, shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BLUE = "#3b78c3"
GREY = "#555555"
PALE = ("#a6c8ed", "#fdc692", "#a9dba4", "#f4a9a8", "#cdbbe6", "#e6d48f", "#f2bfe0", "#9fdcdf")


@cache
def font_file() -> str:
    # Importing matplotlib_fontja would change the global font, so it is only located.
    package = find_spec("matplotlib_fontja") or import_extra("matplotlib_fontja", "plot").__spec__
    assert package is not None
    return str(next(Path(str(package.origin)).parent.rglob("*.ttf")))


def _fonts() -> Any:
    return import_extra("matplotlib.font_manager", "plot")


def font(size: float = 11) -> Any:
    return _fonts().FontProperties(fname=font_file(), size=size)


def drawable(value: object, size: int = 24) -> str:
    """Characters that the font lacks become 〓, as in print."""
    glyphs = _fonts().get_font(font_file())
    text = cell_text(value) if isinstance(value, tuple) else printable(str(value))
    return "".join(c if glyphs.get_char_index(ord(c)) else "〓" for c in shortened(text, size))


def label(value: object, size: int = 24) -> str:
    """A user's text, in which $ starts no formula."""
    return drawable(value, size).replace("$", r"\$")


def numbers(values: Iterable[float]) -> str:
    """One format for all the values of a plot, with three digits for the largest."""
    values = list(values)
    largest = max(map(abs, values), default=0)
    if all(float(value).is_integer() for value in values):
        return "{:,.0f}"
    return f"{{:,.{min(max(2 - math.floor(math.log10(largest)), 0), 6)}f}}"


def axes(ax: "Axes | None", width: float, height: float) -> "Axes":
    """Axes whose title and labels can be set in Japanese."""
    if ax is None:
        pyplot = import_extra("matplotlib.pyplot", "plot")
        figure, ax = pyplot.subplots(figsize=(width, height), layout="constrained")
        # A later suptitle reuses this one.
        figure.suptitle("", fontproperties=font(14))
    assert ax is not None
    text_type = import_extra("matplotlib.text", "plot").Text
    texts: list[Any] = [each for each in ax.get_children() if isinstance(each, text_type)]
    for text in [*texts, ax.xaxis.label, ax.yaxis.label]:
        own_font = _fonts().get_font(_fonts().findfont(text.get_fontproperties()))
        if not own_font.get_char_index(ord("あ")):
            text.get_fontproperties().set_file(font_file())
    return ax


def footnote(ax: "Axes", notes: Iterable[str]) -> None:
    """Small print under the axis, such as what was left out."""
    if lines := [label(note, 120) for note in notes if note]:
        ax.annotate(
            "\n".join(lines),
            (1, 0),
            (0, -6),
            xycoords=("axes fraction", ax.xaxis.label),
            textcoords="offset points",
            ha="right",
            va="top",
            color=GREY,
            fontproperties=font(9),
            annotation_clip=False,
        )


def part_shown(shown: int, count: int, things: str, which: str = "first") -> str:
    return f"The {which} {shown:,} of {count:,} {things}." if shown < count else ""


def say_nothing_found(ax: "Axes") -> None:
    at = {"ha": "center", "va": "center", "transform": ax.transAxes}
    ax.text(0.5, 0.5, "Nothing found", at, color=GREY, fontproperties=font())
