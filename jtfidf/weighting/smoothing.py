"""The default idf: general Japanese at first, and the corpus as it grows."""

import numpy as np

from jtfidf.core.arrays import Floats, Ints

WORDS_IN_A_DOCUMENT = 250
HALF_TRUSTED_AT = 100
"""With this many other documents, the corpus and the background weigh the same."""

PRINTED = "its rarity in general Japanese, and in the corpus if any"

# A word of frequency p is in a document with probability 1 − exp(−p · words).
BACKGROUND_IDF = -np.log(
    -np.expm1(-WORDS_IN_A_DOCUMENT * 10 ** (np.maximum(np.arange(1000), 250) / -100))
)


def smoothed_idf(rarity: Ints, n: Ints, documents: int) -> Floats:
    """`n` and `documents` leave out the document that is being scored. Always positive."""
    trust = documents / (documents + HALF_TRUSTED_AT)
    idf: Floats = (1 - trust) * BACKGROUND_IDF.take(rarity) + trust * np.log(
        (documents + 2) / (n + 1.0)
    )
    return idf
