"""The one way to the files of this folder. `README.md` here gives their sources and licences."""

import zlib
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
RANKER = FOLDER / "ranker.json"
_WORDS = FOLDER / "words.txt"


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
    return f"{zlib.crc32(repr(word_lists()).encode()):08x}"
