"""Shares by group, coloured by how far they are from chance."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from jtfidf.display.plots import canvas
from jtfidf.display.plots.canvas import font, label, part_shown

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_ROWS = 40
_MOST_COLUMNS = 16
_SIGNIFICANT = 1.96
_DARKEST = 10
_CHARACTERS_AN_INCH = 6.6


def heat_map(
    row_labels: Sequence[Any],
    column_labels: Sequence[Any],
    shares: ArrayLike,
    residuals: ArrayLike,
    ax: "Axes | None",
    row_name: str,
    column_name: str,
    notes: Sequence[str],
) -> "Axes":
    """`shares`, from 0 to 1, and adjusted `residuals` have a row for each of `row_labels`."""
    shape = len(row_labels), len(column_labels)
    share, residual = (np.asarray(each, float).reshape(shape) for each in (shares, residuals))
    # Many groups, such as months, read better down the page.
    if shape[1] > _MOST_COLUMNS >= shape[0]:
        turned = column_labels, row_labels, share.T, residual.T
        return heat_map(*turned, ax, column_name, row_name, notes)
    share, residual = (each[:_MOST_ROWS, :_MOST_COLUMNS] for each in (share, residual))
    rows, columns = share.shape
    cell_width = float(np.clip(8 / max(columns, 1), 0.8, 1.5))
    ax = canvas.axes(
        ax, 3.4 + cell_width * max(columns, 3), 2 + max(0.3 * rows, min(0.6 * rows, 3), 1.6)
    )
    ax.set(xlabel=label(column_name), ylabel=label(row_name))
    if not share.size:
        canvas.say_nothing_found(ax)
        return ax
    residual = np.nan_to_num(residual)
    largest = np.abs(residual).max()
    limit = np.clip(largest, 4, _DARKEST)
    cells = ax.pcolormesh(
        np.arange(columns + 1) - 0.5,
        np.arange(rows + 1) - 0.5,
        residual,
        cmap="RdBu_r",
        vmin=-limit,
        vmax=limit,
        edgecolors="white",
        linewidth=1,
    )
    for (row, column), value in np.ndenumerate(residual):
        sign = "" if abs(value) < _SIGNIFICANT else "↑" if value > 0 else "↓"
        text = "" if np.isnan(share[row, column]) else f"{share[row, column]:.1%}{sign}"
        colour = "white" if abs(value) > 0.6 * limit else "black"
        ax.text(column, row, text, ha="center", va="center", color=colour, fontproperties=font(10))
    # Labels are wrapped and never turned: a turned × reads as +.
    headings = [_wrapped(each, cell_width) for each in column_labels[:columns]]
    ax.set_xticks(range(columns), headings, fontproperties=font(10))
    ax.set_yticks(
        range(rows), [label(each, 20) for each in row_labels[:rows]], fontproperties=font()
    )
    ax.set_ylim(rows - 0.5, -0.5)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    extend = "both" if largest > limit else "neither"
    scale = ax.figure.colorbar(cells, ax=ax, extend=extend, pad=0.02, aspect=max(rows, 20))
    scale.set_label("adjusted residual", fontproperties=font(10))
    cuts = part_shown(rows, shape[0], "rows"), part_shown(columns, shape[1], "columns")
    legend = "% of each group's documents. ↑↓: more or fewer than by chance (p < 0.05)."
    canvas.footnote(ax, [legend, " ".join(filter(None, cuts)), *notes])
    return ax


def _wrapped(value: object, inches: float) -> str:
    text = canvas.drawable(value, 30)
    # Latin letters and digits are half as wide as kanji.
    mean_width = sum(0.6 if c.isascii() else 1 for c in text) / max(len(text), 1) or 1
    lines = textwrap.wrap(text, int(inches * _CHARACTERS_AN_INCH / mean_width))
    return "\n".join(map(label, lines))
