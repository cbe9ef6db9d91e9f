"""Terms as bars, alone or in groups. All the bars of a plot are on one scale."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from jtfidf.core.errors import check_choice
from jtfidf.display.plots import canvas
from jtfidf.display.plots.canvas import font, label, part_shown
from jtfidf.display.plots.clouds import cloud

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_GROUPS = 12
MOST_ROWS = 72


class Heading(NamedTuple):
    group: Any
    size: int


def scores(
    terms: Sequence[tuple[str, float]], kind: str, ax: "Axes | None", axis: str = "score"
) -> "Axes":
    check_choice("kind", kind, ("bars", "cloud"))
    return bars({"": terms}, ax, axis) if kind == "bars" else cloud(dict(terms), ax)


def bars(
    groups: Mapping[Any, Sequence[tuple[str, float]]],
    ax: "Axes | None",
    axis: str = "score",
    notes: Sequence[str] = (),
) -> "Axes":
    """Each group's terms, best at the top. Several groups get a colour and a heading each."""
    ax, places, items = _drawn(groups, ax, axis, notes)
    number = canvas.numbers(value for _, value in items)
    for place, (_, value) in zip(places, items, strict=True):
        _write(ax, number.format(value), max(value, 0), place)
    if items and number == "{:,.0f}":
        ax.locator_params(axis="x", integer=True)
    return ax


def shares(
    groups: Mapping[Any, Sequence[tuple[str, float, float]]],
    ax: "Axes | None",
    notes: Sequence[str] = (),
) -> "Axes":
    """For each term, a bar for its share of the group, and a dot for its share of the rest."""
    percentages = {
        group: [(term, 100 * share, 100 * rest) for term, share, rest in items]
        for group, items in groups.items()
    }
    ax, places, items = _drawn(
        percentages, ax, "% of documents (bar: the group, ●: the rest)", notes
    )
    rests = [rest for _, _, rest in items]
    ax.plot(rests, places, "o", color=canvas.GREY, markersize=4.5, clip_on=False, zorder=3)
    for place, (_, share, rest) in zip(places, items, strict=True):
        _write(ax, f"{share:.1f}%", max(share, rest), place)
    # Room for the figures may reach past 100%, but no tick does.
    ax.set_xticks([tick for tick in ax.get_xticks() if 0 <= tick <= min(ax.get_xlim()[1], 100)])
    return ax


def _drawn(
    groups: Mapping[Any, Sequence[Any]], ax: "Axes | None", axis: str, notes: Sequence[str]
) -> tuple["Axes", list[int], list[Any]]:
    """The axes with their bars, and each bar's row and item."""
    has_headings = list(groups) != [""]
    shown = dict(islice(groups.items(), MOST_GROUPS))
    most = MOST_ROWS // max(len(shown), 1) - has_headings
    longest = max(map(len, shown.values()), default=0)
    rows = sum(min(len(own), most) + has_headings for own in shown.values())
    ax = canvas.axes(ax, 9 if has_headings else 7.5, 1.3 + 0.23 * max(rows, 6))
    places: list[int] = []
    items: list[Any] = []
    for number, (group, own) in enumerate(shown.items()):
        first, own = len(places) + (number + 1) * has_headings, own[:most]
        colour = canvas.PALE[number % len(canvas.PALE)] if has_headings else canvas.BLUE
        ax.barh(range(first, first + len(own)), [item[1] for item in own], color=colour)
        if has_headings:
            at = {"va": "center", "transform": ax.get_yaxis_transform()}
            heading = _heading(group) + ": no terms" * (not own)
            ax.text(0.005, first - 0.95, heading, at, fontproperties=font())
        places += range(first, first + len(own))
        items += own[:most]
    values = [0, *(value for item in items for value in item[1:])]
    ax.set_yticks(places, [label(item[0], 20) for item in items], fontproperties=font())
    ax.set(xlim=(1.05 * min(values), 1.12 * max(values) or 1), ylim=(max(rows, 1) - 0.3, -0.7))
    ax.set_xlabel(label(axis, 80))
    ax.tick_params(axis="y", length=0, pad=6)
    ax.spines[["top", "right"]].set_visible(False)
    if not items and not (has_headings and shown):
        canvas.say_nothing_found(ax)
    cuts = part_shown(len(shown), len(groups), "groups"), part_shown(most, longest, "terms")
    canvas.footnote(ax, [" ".join(filter(None, cuts)), *notes])
    return ax, places, items


def _heading(group: Any) -> str:
    if isinstance(group, Heading):
        return f"{label(group.group, 32)} (n = {group.size:,})"
    return label(group, 40)


def _write(ax: "Axes", text: str, x: float, row: int) -> None:
    ax.annotate(
        text, (x, row), (5, 0), textcoords="offset points", va="center", fontproperties=font(9)
    )
