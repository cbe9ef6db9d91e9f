"""A sample that needs no seed."""

import numpy as np

from jtfidf.core.arrays import Bools


def evenly(chosen: Bools, most: int) -> Bools:
    """At most so many of the chosen, at even steps."""
    documents, sample = chosen.nonzero()[0], np.zeros_like(chosen)
    steps = np.linspace(0, len(documents) - 1, min(len(documents), most)).round().astype(int)
    sample[documents[steps]] = True
    return sample
