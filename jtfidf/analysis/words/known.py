"""What is known of about 700,000 words and phrases, from SudachiDict and Wikipedia's titles.

A table is sorted 64-bit numbers: the high bits of a folded spelling's key, and a value below them.
"""

import numpy as np
from numpy.typing import NDArray

from jtfidf.core.arrays import Keys
from jtfidf.data import loader

VALUE_BITS = 16
VALUE = np.uint64((1 << VALUE_BITS) - 1)


class Fact:
    CONTINUES = 1 << 0  # 表現の: a longer entry starts so
    COMMON = 1 << 1  # 百日咳
    PROPER = 1 << 2  # 日本維新の会
    PLACE = 1 << 3  # 関ヶ原
    COUNTRY = 1 << 4  # 日本
    SURNAME = 1 << 5  # 森保
    GIVEN_NAME = 1 << 6  # 榛花
    PERSON = 1 << 7  # 石破茂
    ARTICLE = 1 << 8  # ガウスの法則: Wikipedia has an article of this title
    WIDELY_KNOWN = 1 << 9  # and has it in several languages
    PHRASE = 1 << 10  # 表現の自由, unlike 日本の歴史: wherever its words meet, they mean it
    HAS_OTHER_NAME = 1 << 11  # 日銀: it is in the table `same`
    ENDS_NAMES = 1 << 12  # 銀行
    READS_AS_PARSED = 1 << 13  # 半導体: its words' readings make its own
    UNSURE_OPENING = 1 << 14  # 大: as a first word, it is often read otherwise than alone
    UNSURE_ENDING = 1 << 15  # 会社: and as a later one

    NAME = PROPER | PLACE | COUNTRY | SURNAME | GIVEN_NAME | PERSON
    ENTRY = COMMON | NAME | ARTICLE


BROAD_MEANINGS, MEANINGS_IN_A_BROAD_ONE = 100, 12
FOCUS_BITS = 5


def facts_of(keys: Keys) -> NDArray[np.uint16]:
    """0 for a spelling that is not known."""
    return _values("known", keys)


def meanings_of(keys: Keys) -> NDArray[np.uint16]:
    """A number that words of like meaning share, and below it FOCUS_BITS for how often texts dwell
    on the word. 0 if it is not known."""
    return _values("meanings", keys)


def _values(name: str, keys: Keys) -> NDArray[np.uint16]:
    table, wanted = loader.key_set(name), keys & ~VALUE
    found = table.keys.take(table.places(wanted)) ^ wanted
    values: NDArray[np.uint16] = found.astype(np.uint16) * (found <= VALUE)
    return values
