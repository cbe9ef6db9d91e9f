"""Which writing systems a character or word uses."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.words.pos import Script
from jtfidf.core.arrays import lengths_of, offsets
from jtfidf.core.keys import code_points

_RANGES = {
    # Hangul has no rule of its own and is treated like unknown kanji.
    Script.KANJI: ["々〇", "㐀䶿", "一鿿", "\uf900\ufaff", "\U00020000\U0003ffff", "가힣"],
    Script.HIRAGANA: ["ぁゖ"],
    Script.KATAKANA: ["ァヺ"],
    Script.LOWER: ["az", "ßö", "øɏ", "αω", "ая"],
    Script.UPPER: ["AZ", "ÀÖ", "ØÞ", "ΑΩ", "АЯ"],
    Script.DIGIT: ["09"],
}


@cache
def _table() -> NDArray[np.uint8]:
    table = np.zeros(0x110000, np.uint8)
    for script, pairs in _RANGES.items():
        for pair in pairs:
            table[ord(pair[0]) : ord(pair[1]) + 1] = script
    return table


def of_characters(codes: NDArray[np.uint32]) -> NDArray[np.uint8]:
    return _table().take(codes)


def of_words(words: Sequence[str]) -> NDArray[np.uint8]:
    starts = offsets(lengths_of(words) + 1)[:-1]
    return np.bitwise_or.reduceat(of_characters(code_points("\n".join(words) + "\n")), starts)
