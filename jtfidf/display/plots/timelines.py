"""Shares over time."""

import datetime
import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from jtfidf.display.plots import canvas
from jtfidf.display.plots.canvas import font, label

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_LINES = 10
_MOST_MARKERS = 60
_POINTS_A_CHARACTER = 7.5
_ROUND_STEPS = (1, 2, 3, 4, 6, 12)


def timeline(
    periods: Sequence[str],
    lines: Mapping[str, Sequence[float]],
    ax: "Axes | None",
    notes: Sequence[str],
) -> "Axes":
    ax = canvas.axes(ax, 9, 4.5)
    unit, places = _in_time(periods)
    shown = dict(islice(lines.items(), _MOST_LINES))
    marker = "o" if len(periods) <= _MOST_MARKERS else ""
    drawn = [
        ax.plot(places, 100 * np.array(shares), marker=marker, markersize=3.5, clip_on=False)[0]
        for shares in shown.values()
    ]
    names = [label(period, 12) for period in periods]
    ticks = _ticks(places, unit, names, room=0.85 * ax.bbox.width / ax.figure.dpi * 72)
    ax.set_xticks([places[n] for n in ticks], [names[n] for n in ticks], fontproperties=font(10))
    ax.set(xlabel=unit, ylabel="% of documents")
    ax.set_ylim(bottom=0)
    ax.grid(axis="y", alpha=0.3)
    ax.spines[["top", "right"]].set_visible(False)
    if drawn:
        terms = [label(term, 12) for term in shown]
        ax.legend(drawn, terms, prop=font(), frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    else:
        canvas.say_nothing_found(ax)
    canvas.footnote(ax, [canvas.part_shown(len(shown), len(lines), "terms"), *notes])
    return ax


def _in_time(periods: Sequence[str]) -> tuple[str, list[int]]:
    """The periods' unit and their places, so that a month without documents keeps its room."""
    day = datetime.date.fromisoformat
    units = {
        "year": (r"\d{4}", int),
        "quarter": (r"\d{4}-Q\d", lambda text: 4 * int(text[:4]) + int(text[6:]) - 1),
        "month": (r"\d{4}-\d\d", lambda text: 12 * int(text[:4]) + int(text[5:]) - 1),
        "week": (r"\d{4}-W\d\d", lambda text: day(f"{text}-1").toordinal() // 7),
        "day": (r"\d{4}-\d\d-\d\d", lambda text: day(text).toordinal()),
    }
    for unit, (pattern, place_of) in units.items():
        if periods and all(re.fullmatch(pattern, period) for period in periods):
            try:
                return unit, list(map(place_of, periods))
            except ValueError:
                break
    return "period", list(range(len(periods)))


def _ticks(places: list[int], unit: str, names: list[str], room: float) -> list[int]:
    """Which periods are named: as many as fit level in `room` points, at round steps."""
    if not places:
        return []
    widest = max(sum(1 if c.isascii() else 1.6 for c in name) for name in names)
    needed = (max(places) - min(places)) * (widest + 1) * _POINTS_A_CHARACTER / room
    year = {"month": 12, "quarter": 4}.get(unit, 1)
    steps = [step for step in _ROUND_STEPS if year % step == 0 and step >= needed]
    step = steps[0] if steps else year * int(np.ceil(needed / year))
    ticks: list[int] = []
    in_order = sorted(range(len(places)), key=places.__getitem__)
    on_step = [n for n in in_order if year > 1 and places[n] % step == 0]
    for n in on_step if len(on_step) * 2 * step > max(places) - min(places) + step else in_order:
        if not ticks or places[n] - places[ticks[-1]] >= step:
            ticks.append(n)
    return ticks
