"""Which of the lists in `data/words.txt` a word is in, as one bit for each list."""

from functools import cache

import numpy as np

from jtfidf.data.loader import word_lists

_MOST_LISTS = 64


@cache
def bit_of(name: str) -> np.uint64:
    if name not in word_lists():
        raise LookupError(f"data/words.txt has no list [{name}].")
    return np.uint64(1 << list(word_lists()).index(name))


@cache
def bits_by_word() -> dict[str, int]:
    if len(word_lists()) > _MOST_LISTS:
        raise OverflowError(f"data/words.txt may have at most {_MOST_LISTS} lists.")
    bits: dict[str, int] = {}
    for place, words in enumerate(word_lists().values()):
        for word in words:
            bits[word] = bits.get(word, 0) | 1 << place
    return bits
