"""Where the index has a key."""

from collections.abc import Sequence

import numpy as np

from jtfidf.core.arrays import Bools, Ints, Keys
from jtfidf.index.batch import Part, with_starts


def uses_of(parts: Sequence[Part], keys: Keys, chosen: Bools) -> tuple[Ints, Ints, Ints]:
    """For every use of one of these keys by a chosen document: which key, the document, a count."""
    uses = [np.zeros((3, 0), np.int64)]
    for (_, batch), start in with_starts(parts):
        rows, which = batch.rows_by_key(keys)
        document = batch.positions(start, rows)
        uses.append(np.stack([which, document, batch.count[rows]])[:, chosen[document]])
    which, document, count = np.concatenate(uses, axis=1)
    return which, document, count
