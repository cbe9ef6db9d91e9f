"""The one way to the files of this folder. `README.md` here gives their sources and licences."""

import zlib
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jtfidf.core.keys import KeySet

FOLDER = Path(__file__).parent
RANKER = FOLDER / "ranker.json"
SUMMARY_TREES = FOLDER / "summary.json", FOLDER / "key_sentences.json"
_WORDS = FOLDER / "words.txt"
_SHAPE_THE_ANALYSIS = ("known", "meanings", "same", "name_features", "name_words", "name_spans")


@cache
def array(name: str) -> NDArray[Any]:
    """Mapped, so that a process reads only the pages that it needs, and workers share them."""
    return np.asarray(np.load(FOLDER / f"{name}.npy", mmap_mode="r"))


@cache
def key_set(name: str) -> KeySet:
    return KeySet(array(name))


@cache
def word_lists() -> dict[str, tuple[str, ...]]:
    """Each [name] of `words.txt`, and the words under it."""
    lists: dict[str, tuple[str, ...]] = {}
    for line in _WORDS.read_text("utf-8").splitlines():
        if line.startswith("[") and line.endswith("]"):
            name = line[1:-1]
            lists[name] = ()
        elif line and not line.startswith("# "):
            lists[name] += tuple(line.split())
    return lists


@cache
def data_version() -> str:
    """A checksum of all that can change a text's terms, so that no one has to raise a number."""
    checksum = zlib.crc32(repr(word_lists()).encode())
    for name in _SHAPE_THE_ANALYSIS:
        checksum = zlib.crc32(array(name).data, checksum)
    return f"{checksum:08x}"
