"""Everything that is known about the rows of a batch before anything fitted is applied."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jtfidf.core.arrays import Floats, Ints, run_sums
from jtfidf.core.locks import cached_property
from jtfidf.index.batch import Batch
from jtfidf.index.tally import LookedUp, Tally
from jtfidf.ranking.measures import BODY
from jtfidf.weighting.smoothing import BACKGROUND_IDF, smoothed_idf

# These were set by reading rankings. The trees correct them, so none needs to be exact.
_NESTED_USE = 0.4
_TITLE_BONUS = 1.5
_MARKED_BONUS = 1.15
_SAID_ONCE = 0.8
_TELLING_IDF = 5
"""Below it, 影響 and 必要 say little even where a corpus happens to use them seldom."""
_EVERYDAY_WORDS = np.minimum(1, BACKGROUND_IDF / _TELLING_IDF) ** 0.5
_BY_LATENESS = 2 ** (np.arange(128) / -32)
"""About (1 + position / 30) ^ −1/4, since two signals add up and steps are 4 · log2."""
_BY_LENGTH = (np.minimum(np.arange(64), 6) / 4) ** 0.15
"""1 at four characters. Longer is a little better, up to six."""
_BOILERPLATE_DOCUMENTS = 4
_BOILERPLATE_USE = 0.03
_ASIDE_USE = 0.1


@dataclass(frozen=True)
class Evidence:
    batch: Batch
    tally: Tally
    is_member: bool
    """Whether the tally counts these documents. Each is compared with the others alone."""

    @cached_property
    def counted(self) -> LookedUp:
        return self.tally.look_up(self.batch.key)

    @property
    def other_documents(self) -> int:
        return self.tally.documents - self.is_member

    @cached_property
    def others(self) -> Ints:
        """How many other documents have each row's phrase."""
        others: Ints = self.counted["any_n"] - self.is_member
        return others

    def of_others(self, column: str, own: NDArray[Any]) -> NDArray[np.float32]:
        """A column of the tally, without what each row's `own` document adds to it."""
        values: NDArray[np.float32] = (self.counted[column] - own * self.is_member).astype(
            np.float32
        )
        return values

    @cached_property
    def idf(self) -> Floats:
        return smoothed_idf(self.batch.rarity, self.others, self.other_documents)

    @cached_property
    def priors(self) -> dict[str, Floats]:
        """The factors that are set by hand. Fitted ones correct them."""
        batch = self.batch
        in_title = batch.in_title
        latest_word = np.maximum(batch.signal("latest_word"), BODY) - BODY
        lateness = batch.signal("first") * ~in_title + latest_word
        return {
            "stands alone": _NESTED_USE + (1 - _NESTED_USE) * batch.free / batch.count,
            "repetition": np.where(batch.count > 1, 1.0, _SAID_ONCE),
            "context": np.where(batch.signal("marked"), _MARKED_BONUS, 1.0),
            "rarity": _EVERYDAY_WORDS.take(batch.rarity),
            "title": np.where(in_title, _TITLE_BONUS, 1.0),
            "position": _BY_LATENESS.take(lateness),
            "length": _BY_LENGTH.take(batch.signal("characters")),
            "repeated lines": self.freshness,
            "asides": 1 - (1 - _ASIDE_USE) * batch.asides / batch.count,
        }

    @property
    def freshness(self) -> Floats:
        """A footer or a menu is a line that several other documents have too."""
        batch = self.batch
        is_repeated = (
            self.tally.line_counts(batch.line_key) - self.is_member >= _BOILERPLATE_DOCUMENTS
        )
        repeated = run_sums(is_repeated.take(batch.line), batch.bounds)
        return 1 - (1 - _BOILERPLATE_USE) * repeated / batch.count

    @cached_property
    def by_priors(self) -> Floats:
        """The default tf × idf × the factors set by hand."""
        score = self.batch.count * self.idf
        for factor in self.priors.values():
            score *= factor
        return score
