"""The entries of a compiled user dictionary that MeCab cannot find in normalized text."""

from pathlib import Path

import numpy as np

from jtfidf.analysis.words.normalize import normalize_all

_HEADER_BYTES = 72
_TRIE_SIZE_AT = 6
"""Which of the header's 32-bit numbers is the size of the trie in bytes."""


def unreachable_entries(path: Path) -> list[str]:
    """ＡＢＣ＋ and らき☆すた！ are written otherwise in the text that MeCab gets."""
    surfaces = _surfaces(path)
    return [
        normal
        for surface, normal in zip(surfaces, normalize_all(surfaces), strict=True)
        if surface != normal and normal.strip()
    ]


def _surfaces(path: Path) -> list[str]:
    """The keys of MeCab's double array, read from each leaf up to the root.

    A unit is a base and a check. The child of a node for the byte c lies at its base + c + 1 and
    has that base as its check. A key ends in a unit whose check is its own place.
    """
    size = int(np.fromfile(path, "<u4", _TRIE_SIZE_AT + 1)[-1])
    base, check = np.fromfile(path, "<i4", size // 4, offset=_HEADER_BYTES).reshape(-1, 2).T
    places = np.arange(len(base))
    node_of_base = np.zeros(len(base), np.int64)
    node_of_base[base[base > 0]] = places[base > 0]
    nodes = node_of_base[(base < 0) & (check == places)]
    backwards = [np.full(len(nodes), ord("\n"), np.uint8)]
    while nodes.any():
        backwards.append(np.where(nodes > 0, nodes - check[nodes] - 1, 0).astype(np.uint8))
        nodes = node_of_base[check[nodes]]
    data = np.stack(backwards[::-1], axis=1).ravel()
    return data[data > 0].tobytes().decode("utf-8", "replace").split("\n")[:-1]
