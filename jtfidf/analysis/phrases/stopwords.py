"""Stop words: the lists that ship with the package, and which occurrences they rule out."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from jtfidf.analysis.words.user_lists import entries
from jtfidf.core.arrays import Bools, Keys, distinct
from jtfidf.core.keys import KeySet


@cache
def _shipped(language: str) -> tuple[str, ...]:
    package = Path(__file__).parents[2]
    # A wheel has the folder inside the package, and a checkout has it beside it.
    folder = (
        package / "stopwords" if (package / "stopwords").is_dir() else package.parent / "stopwords"
    )
    return tuple(entries((folder / f"{language}.txt").read_text("utf-8")))


def default_stopwords() -> tuple[str, ...]:
    """The Japanese and English stop words that an `Analyzer` uses unless it is given others."""
    return tuple(sorted(_shipped("ja") + _shipped("en")))


class StopWords:
    def __init__(self, words: Sequence[str], keys: Keys) -> None:
        """`keys` has a column for each word."""
        english = set(_shipped("en"))
        is_english = np.array([word in english for word in words], bool)
        self._all = KeySet(distinct(keys.ravel()))
        self._in_capitals = KeySet(distinct(keys[:, ~is_english].ravel()))

    def hold(self, keys: Keys, in_capitals: Bools) -> Bools:
        """it, us and who are stop words; IT, US and WHO are not."""
        stopped = self._all.holds(keys)
        acronyms = (stopped & in_capitals).nonzero()[0]
        stopped[acronyms] = self._in_capitals.holds(keys[acronyms])
        return stopped
