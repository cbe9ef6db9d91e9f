"""Tables of signals, for keywords and sentences alike: adding to one, and measuring it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from jtfidf.ranking.measures import HIGHEST

Values: TypeAlias = Any
"""An array of any type of number."""
Function: TypeAlias = Callable[[Any], Values]


class Signal(NamedTuple):
    name: str
    group: str
    meaning: str
    function: Function


def adding_to(table: list[Signal]) -> Callable[[str, str], Callable[[Function], Function]]:
    def described(group: str, meaning: str) -> Callable[[Function], Function]:
        def add(function: Function) -> Function:
            table.append(Signal(function.__name__, group, meaning, function))
            return function

        return add

    return described


def table_of(signals: Sequence[Signal], given: object, rows: int) -> NDArray[np.uint8]:
    table = np.empty((len(signals), rows), np.int16)
    for line, each in zip(table, signals, strict=True):
        line[:] = each.function(given)
    # Read without their sign, negative values are too high as well.
    if table.view(np.uint16).max(initial=0) > HIGHEST:
        wrong = signals[table.view(np.uint16).max(axis=1).argmax()].name
        raise OverflowError(f"The signal {wrong!r} has values outside 0 to {HIGHEST}.")
    return table.astype(np.uint8)
