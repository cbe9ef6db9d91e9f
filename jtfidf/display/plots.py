"""Plots. Each takes axes, or makes its own, and returns them.

The Japanese font is set on each piece of text, so the user's matplotlib settings stay as they are.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from jtfidf.core.arrays import Floats
from jtfidf.core.errors import check_choice, import_extra
from jtfidf.display.text import cell_text, printable, shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BLUE = "#3b78c3"
_COLOURS = ("#a6c8ed", "#fdc692", "#a9dba4", "#f4a9a8", "#cdbbe6", "#e6d48f", "#f2bfe0", "#9fdcdf")
_MOST_TICKS = 12


@cache
def _font_file() -> str:
    # Importing matplotlib_fontja would change the global font, so it is only located.
    package = find_spec("matplotlib_fontja") or import_extra("matplotlib_fontja", "plot").__spec__
    assert package is not None
    return str(next(Path(str(package.origin)).parent.rglob("*.ttf")))


def _font(size: float = 10) -> Any:
    return import_extra("matplotlib.font_manager", "plot").FontProperties(
        fname=_font_file(), size=size
    )


def _label(text: object) -> str:
    """Characters that the font lacks become 〓, as in print, and $ starts no formula."""
    glyphs = import_extra("matplotlib.font_manager", "plot").get_font(_font_file())
    drawable = "".join(
        c if glyphs.get_char_index(ord(c)) else "〓" for c in shortened(printable(str(text)), 24)
    )
    return drawable.replace("$", r"\$")


def _axes(ax: "Axes | None", width: float, height: float) -> "Axes":
    if ax is not None:
        return ax
    made: Axes = import_extra("matplotlib.pyplot", "plot").subplots(
        figsize=(width, height), layout="constrained"
    )[1]
    return made


def scores(terms: Sequence[tuple[str, float]], kind: str, ax: "Axes | None") -> "Axes":
    check_choice("kind", kind, ("bars", "cloud"))
    return bars({"": terms}, ax) if kind == "bars" else _cloud(dict(terms), ax)


def bars(groups: Mapping[Any, Sequence[tuple[str, float]]], ax: "Axes | None") -> "Axes":
    """Each group's terms, best at the top. Several groups get a colour and a heading each."""
    rows, is_several = sum(map(len, groups.values())) + len(groups) - 1, len(groups) > 1
    ax = _axes(ax, 6.4, 0.4 + 0.26 * max(rows, 3))
    places: list[float] = []
    for number, (group, items) in enumerate(groups.items()):
        own, values = np.arange(len(items)) + len(places) + number, [score for _, score in items]
        # Each group has its own scale, or one large score would flatten all the others.
        scale = (max(map(abs, values), default=0) if is_several else 0) or 1
        colour = _COLOURS[number % len(_COLOURS)] if is_several else _BLUE
        drawn = ax.barh(own, np.divide(values, scale), color=colour)
        ax.bar_label(drawn, list(map(cell_text, values)), padding=3, fontproperties=_font(8))
        if is_several and items:
            at = {"x": 0.005, "y": own[0] - 0.95, "transform": ax.get_yaxis_transform()}
            ax.text(**at, s=_label(group), va="center", fontproperties=_font(11))
        places += own.tolist()
    terms = [_label(term) for items in groups.values() for term, _ in items]
    ax.set_yticks(places, terms, fontproperties=_font())
    ax.set(xticks=[], xmargin=0.12, ylim=(max(rows, 1) - 0.3, -0.7 - is_several))
    ax.spines[["top", "right", "bottom"]].set_visible(False)
    return ax


def _cloud(terms: Mapping[str, float], ax: "Axes | None") -> "Axes":
    wordcloud = import_extra("wordcloud", "plot")
    ax = _axes(ax, 8, 4.5)
    sizes = {_label(term).replace(r"\$", "$"): score for term, score in terms.items() if score > 0}
    if sizes:
        picture = wordcloud.WordCloud(
            _font_file(),
            1280,
            720,
            margin=14,
            prefer_horizontal=1,
            background_color="white",
            colormap="Dark2",
            random_state=0,
            max_font_size=110,
            max_words=len(sizes),
        )
        ax.imshow(picture.generate_from_frequencies(sizes).to_array())
    ax.set_axis_off()
    return ax


def timeline(
    periods: Sequence[str], lines: Mapping[str, Sequence[float]], ax: "Axes | None"
) -> "Axes":
    ax = _axes(ax, 8, 3.6)
    drawn = [
        ax.plot(100 * np.array(shares), marker="o", markersize=3)[0] for shares in lines.values()
    ]
    ticks = range(0, len(periods), math.ceil(len(periods) / _MOST_TICKS) or 1)
    ax.set_xticks(
        ticks,
        [_label(periods[tick]) for tick in ticks],
        rotation=45,
        ha="right",
        fontproperties=_font(),
    )
    ax.set_ylabel("% of documents")
    ax.set_ylim(bottom=0)
    ax.legend(
        drawn,
        list(map(_label, lines)),
        prop=_font(),
        frameon=False,
        loc="upper left",
        bbox_to_anchor=(1, 1),
    )
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def network(links: Sequence[tuple[str, str, float]], ax: "Axes | None") -> "Axes":
    networkx = import_extra("networkx", "plot")
    ax = _axes(ax, 9, 6.5)
    ax.set(xlim=(0, 1), ylim=(0, 1))
    ax.set_axis_off()
    graph = networkx.Graph()
    graph.add_weighted_edges_from(links)
    if not links:
        return ax
    labels = {}
    for number, community in enumerate(
        networkx.community.greedy_modularity_communities(graph, "weight")
    ):
        box = {
            "boxstyle": "round,pad=0.3",
            "facecolor": _COLOURS[number % len(_COLOURS)],
            "edgecolor": "none",
        }
        for term in sorted(community):
            labels[term] = ax.text(
                0.5,
                0.5,
                _label(term),
                ha="center",
                va="center",
                color="black",
                bbox=box,
                fontproperties=_font(),
            )
    ax.figure.canvas.draw()
    sizes = (
        np.array([labels[term].get_window_extent().padded(8).size for term in graph])
        / ax.get_window_extent().size
    )
    # Unconnected clusters are put a fixed distance apart, or they would fly to the corners.
    distances = np.minimum(networkx.floyd_warshall_numpy(graph, weight=None), 4)
    layout = networkx.kamada_kawai_layout(
        graph,
        dist={
            a: dict(zip(graph, row, strict=True)) for a, row in zip(graph, distances, strict=True)
        },
    )
    places = dict(
        zip(graph, _spread(np.array([layout[term] for term in graph]), sizes), strict=True)
    )
    strongest = max(weight for _, _, weight in links)
    for one, other, weight in links:
        ax.plot(
            *zip(places[one], places[other], strict=True),
            color="gray",
            alpha=0.6,
            linewidth=0.5 + 2.5 * weight / strongest,
        )
    for term, label in labels.items():
        label.set_position(tuple(places[term]))
    return ax


def _spread(layout: Floats, sizes: Floats) -> Floats:
    """Fit boxes into the unit square, and push them apart until none overlap."""
    centres: Floats = (layout - layout.min(axis=0)) / np.maximum(np.ptp(layout, axis=0), 1e-9)
    numbers = np.arange(len(centres))
    # Two boxes that are level part by their order.
    order = np.sign(numbers[:, None] - numbers)[..., None]
    for _ in range(500):
        centres = np.clip(centres, sizes / 2, 1 - sizes / 2)
        apart = centres[:, None] - centres
        depth = (sizes[:, None] + sizes) / 2 - np.abs(apart)
        overlaps = (depth > 0).all(axis=2, keepdims=True) & (order != 0)
        if not overlaps.any():
            break
        push = np.where(apart == 0, order, np.sign(apart)) * (0.002, 0.006)
        centres += (push * overlaps).sum(axis=1)
    return centres
