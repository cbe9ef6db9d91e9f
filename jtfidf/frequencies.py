"""A corpus's counts without its documents: all that `reference=` needs."""

import os
import warnings
from dataclasses import dataclass
from functools import partial

from jtfidf.analysis.analyzer import Analyzer, analyzer_or_default
from jtfidf.core.progress import with_progress
from jtfidf.index import storage
from jtfidf.index.parallel import map_batches
from jtfidf.index.tally import Tally, count_batch
from jtfidf.reading.values import Documents, as_records


@dataclass(frozen=True, eq=False, repr=False)
class Frequencies:
    """How many documents use each phrase. It holds hashes and counts, and no text.

    >>> Frequencies.count(["円安が進んだ。"]) + Frequencies.count(["円安で物価が上がった。"])
    Frequencies(2 documents, 2 phrases)
    """

    tally: Tally
    analyzer: Analyzer | None

    @classmethod
    def count(
        cls, documents: Documents, *, analyzer: Analyzer | None = None, jobs: int | None = None
    ) -> "Frequencies":
        """Count a stream. Memory grows with its distinct phrases and lines, not with its texts."""
        analyzer = analyzer_or_default(analyzer)
        batches = map_batches(partial(count_batch, analyzer=analyzer), as_records(documents), jobs)
        return cls(Tally.summed(tally for _, tally in with_progress(batches, "Counting")), analyzer)

    @property
    def documents(self) -> int:
        return self.tally.documents

    def __add__(self, other: "Frequencies") -> "Frequencies":
        if not isinstance(other, Frequencies):
            return NotImplemented
        if self.analyzer != other.analyzer:
            raise ValueError(
                "These frequencies were counted with different analyzers, so their terms differ."
            )
        return Frequencies(Tally.merged([self.tally, other.tally]), self.analyzer)

    def save(self, path: str | os.PathLike[str]) -> None:
        storage.save(path, self.tally, self.analyzer)

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], *, user_dictionary: str | os.PathLike[str] | None = None
    ) -> "Frequencies":
        """From a file that `Frequencies.save` or `Corpus.save` wrote."""
        with storage.opened(path) as saved:
            analyzer = saved.analyzer(user_dictionary)
            if saved.is_current or not saved.has_documents:
                tally, records = saved.tally(), None
            else:
                records = list(saved.records())
        if records is not None:
            return cls.count(records, analyzer=analyzer)
        if not saved.is_current:
            warnings.warn(
                f"{path} was counted under other rules of analysis, so some phrases will seem"
                " rarer than they are. Count it again.",
                stacklevel=2,
            )
        return cls(tally, analyzer)

    def __repr__(self) -> str:
        return (
            f"Frequencies({self.documents:,} documents, {len(self.tally.phrases.keys):,} phrases)"
        )
