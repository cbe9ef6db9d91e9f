"""Everything that is known about the rows of a batch before anything fitted is applied."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jtfidf.core.arrays import Floats, Ints, run_sums, steps
from jtfidf.core.locks import cached_property
from jtfidf.index.batch import Batch
from jtfidf.index.tally import LookedUp, Tally
from jtfidf.ranking import signals
from jtfidf.weighting.smoothing import BACKGROUND_IDF, smoothed_idf

GROUPS = signals.GROUPS | {
    "other documents": ("others", "others_whole", "others_title", "others_count"),
    "standing": ("behind_best",),
}
NAMES = tuple(name for names in GROUPS.values() for name in names)

_NESTED_USE = 0.4
_TITLE_BONUS = 1.5
_MARKED_BONUS = 1.15
_SAID_ONCE = 0.8
# 影響 and 必要 say little even where a corpus happens to use them seldom.
_EVERYDAY_WORDS = np.minimum(1, BACKGROUND_IDF / 5) ** 0.5
_BOILERPLATE_DOCUMENTS = 4
_BOILERPLATE_USE = 0.1


@dataclass(frozen=True)
class Evidence:
    batch: Batch
    tally: Tally
    is_member: bool
    """Whether the tally counts these documents. Each is compared with the others alone."""

    @cached_property
    def found(self) -> LookedUp:
        return self.tally.look_up(self.batch.key)

    @property
    def other_documents(self) -> int:
        return self.tally.documents - self.is_member

    @cached_property
    def others(self) -> Ints:
        """How many other documents have each row's phrase."""
        others: Ints = self.found["any_n"] - self.is_member
        return others

    @cached_property
    def idf(self) -> Floats:
        return smoothed_idf(self.batch.rarity, self.others, self.other_documents)

    @cached_property
    def rules(self) -> dict[str, Floats]:
        """The factors that are set by hand. Fitted ones correct them."""
        batch = self.batch
        in_title = batch.in_title
        latest_word = np.maximum(batch.signal("latest_word"), signals.BODY) - signals.BODY
        lateness = batch.signal("first") * ~in_title + latest_word
        return {
            "stands alone": _NESTED_USE + (1 - _NESTED_USE) * batch.whole / batch.count,
            "repetition": np.where(batch.count > 1, 1.0, _SAID_ONCE),
            "context": np.where(batch.signal("marked"), _MARKED_BONUS, 1.0),
            "rarity": _EVERYDAY_WORDS.take(batch.rarity),
            "title": np.where(in_title, _TITLE_BONUS, 1.0),
            # About (1 + position / 30) ^ −1/4, since two signals add up and steps are 4 · log2.
            "position": (2 ** (np.arange(128) / -32)).take(lateness),
            "length": ((np.minimum(np.arange(32), 6) / 4) ** 0.15).take(batch.signal("characters")),
            "repeated lines": self.freshness,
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
    def by_rules(self) -> Floats:
        """The default tf × idf × the factors set by hand."""
        score = self.batch.count * self.idf
        for factor in self.rules.values():
            score *= factor
        return score

    @cached_property
    def table(self) -> NDArray[np.uint8]:
        """A line for each of NAMES."""
        batch, others = self.batch, self.others.astype(np.float32)
        in_title = batch.in_title
        whole, titles, count = (
            (self.found[column] - own * self.is_member).astype(np.float32)
            for column, own in (
                ("n", batch.whole > 0),
                ("titles", in_title),
                ("any_F", batch.count),
            )
        )
        best = np.zeros(batch.documents)
        np.maximum.at(best, batch.document, self.by_rules)
        lines = (
            # In a small corpus a shared term is the subject, not a commonplace.
            steps(1024 * others / (self.other_documents + 200)),
            (1 + 12 * (whole + 0.5) / (others + 1)).astype(np.uint8) * (others > 0),
            steps(64 * titles / (others + 1)),
            steps(2 * count / np.maximum(others, 1)),
            steps(best[batch.document] / self.by_rules - 1),
        )
        return np.concatenate([batch.signals, np.stack(lines)])
