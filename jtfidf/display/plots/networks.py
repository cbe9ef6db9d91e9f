"""Terms that occur together, as a network."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from jtfidf.core.arrays import Floats
from jtfidf.core.errors import import_extra
from jtfidf.display.plots import canvas

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_TERMS = 80
_MOST_LINKS = 300


def network(links: Sequence[tuple[str, str, float]], ax: "Axes | None") -> "Axes":
    networkx = import_extra("networkx", "plot")
    ax = canvas.axes(ax, 10, 6.5)
    ax.set(xlim=(0, 1), ylim=(0, 1))
    ax.set_axis_off()
    graph = networkx.Graph()
    every_link, links = links, _strongest(links)
    graph.add_weighted_edges_from(links)
    if not links:
        canvas.say_nothing_found(ax)
        return ax
    canvas.footnote(ax, [canvas.part_shown(len(links), len(every_link), "links", "strongest")])
    labels = {}
    for number, community in enumerate(
        networkx.community.greedy_modularity_communities(graph, "weight")
    ):
        box = {
            "boxstyle": "round,pad=0.3",
            "facecolor": canvas.PALE[number % len(canvas.PALE)],
            "edgecolor": "none",
        }
        for term in sorted(community):
            labels[term] = ax.text(
                0.5,
                0.5,
                canvas.label(term),
                ha="center",
                va="center",
                color="black",
                bbox=box,
                fontproperties=canvas.font(),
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


def _strongest(links: Sequence[tuple[str, str, float]]) -> list[tuple[str, str, float]]:
    """As many as leave room for their terms."""
    terms: set[str] = set()
    kept = []
    for link in sorted(links, key=lambda link: -link[2])[:_MOST_LINKS]:
        terms.update(link[:2])
        if len(terms) > _MOST_TERMS:
            break
        kept.append(link)
    return kept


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
