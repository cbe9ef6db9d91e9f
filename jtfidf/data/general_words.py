"""The words of general Japanese, from the data of the wordfreq package.

The data (CC BY-SA 4.0, by Robyn Speer) is read from the installed package. Importing wordfreq
itself would take longer than analysing an article, and its file format is documented and frozen:
a header, then one list of words for each centibel of rarity.
"""

import gzip
from importlib.util import find_spec
from pathlib import Path


def words_by_rarity() -> tuple[tuple[bytes, ...], ...]:
    """The words, in UTF-8, of each rarity from 0 on. Rarity is −100 · log10(frequency)."""
    import msgpack

    package = find_spec("wordfreq")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("jtfidf needs the wordfreq package.")
    data = Path(package.origin).with_name("data") / "large_ja.msgpack.gz"
    return tuple(msgpack.unpackb(gzip.decompress(data.read_bytes()), raw=True, use_list=False)[1:])
