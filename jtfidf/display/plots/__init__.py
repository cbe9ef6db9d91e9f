"""Plots. Each takes axes, or makes its own, and returns them."""

from jtfidf.display.plots.bar_charts import MOST_GROUPS, Heading, bars, scores, shares
from jtfidf.display.plots.heat_maps import heat_map
from jtfidf.display.plots.networks import network
from jtfidf.display.plots.timelines import timeline

__all__ = ["MOST_GROUPS", "Heading", "bars", "heat_map", "network", "scores", "shares", "timeline"]
