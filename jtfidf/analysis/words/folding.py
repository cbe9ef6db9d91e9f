"""The differences of spelling that never make two terms different."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from jtfidf.core.arrays import Bools, Keys
from jtfidf.core.keys import code_points, slice_keys

LONG_VOWEL = "ー"
_SHORTEST_WITH_OPTIONAL_VOWEL = 4


def fold(spelling: str) -> str:
    """iPhone 15 and IPHONE15, パブリック・ドメイン and パブリックドメイン are one term."""
    return spelling.casefold().replace(" ", "").replace("・", "")


def lower_codes(codes: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """ASCII alone, so that no character moves."""
    return np.where((codes >= ord("A")) & (codes <= ord("Z")), codes | 32, codes)


def term_keys(folded: Iterable[str]) -> Keys:
    """The key of each as a whole term: スキャナー is スキャナ, but コピー is not コピ."""
    return line_keys(code_points("\n".join([*folded, ""])))[0]


def line_keys(codes: NDArray[np.uint32]) -> tuple[Keys, Bools]:
    """The key of each line as a term, and whether the line ends with ー."""
    ends = (codes == ord("\n")).nonzero()[0]
    starts = np.append(0, ends + 1)[:-1]
    is_long = codes[ends - 1] == ord(LONG_VOWEL)
    ends -= is_long & (ends - starts >= _SHORTEST_WITH_OPTIONAL_VOWEL)
    return slice_keys(codes, starts, ends), is_long
