"""The fitted factors: the shipped ones, or a user's own."""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeAlias

from jtfidf.analysis.analyzer import Analyzer, analyzer_or_default
from jtfidf.analysis.phrases.rules import RULES_VERSION
from jtfidf.core.atomic import replacing
from jtfidf.core.errors import InputError, check_count
from jtfidf.data import loader
from jtfidf.ranking.boosting import QUESTIONS, Examples, boost
from jtfidf.ranking.examples import examples_of
from jtfidf.ranking.signals import NAMES
from jtfidf.ranking.trees import Trees
from jtfidf.reading.records import Record, is_missing
from jtfidf.reading.values import Documents, as_records

FORMAT = "jtfidf ranker"
VERSION = 2
"""Format 1 is the same without the versions of the rules and the data."""

_TYPICAL_DOCUMENTS = 570
"""Every collection weighs as much as this many documents, whatever its size."""


@dataclass(frozen=True, eq=False, repr=False)
class Ranker:
    """Factors that were fitted to documents with known keywords.

    >>> ranker = Ranker.fit(["量子計算の誤り訂正を解説する。"], [["誤り訂正"]], trees=5)
    >>> ranker.save("house-style.json")  # doctest: +SKIP
    """

    trees: Trees
    rules: int = RULES_VERSION
    """The version of the rules of analysis that it was fitted under."""
    data: str | None = field(default_factory=loader.data_version)
    """And that of the shipped data. Under others it still asks the same of each candidate."""

    @classmethod
    def fit(
        cls,
        documents: Documents,
        keywords: Iterable[Iterable[str]],
        *,
        groups: Iterable[object] | None = None,
        analyzer: Analyzer | None = None,
        trees: int = 300,
        seed: int = 0,
    ) -> "Ranker":
        """Learn which candidates become keywords. A few hundred documents are a good start.

        Args:
            keywords: A list for each document. Those that its text lacks are ignored, and a
                document with none still counts toward idf.
            groups: A label for each document, if they come from several collections. Each
                collection then has its own idf and an equal say.
        """
        check_count("trees", trees)
        records, tags = list(as_records(documents)), [_tags(item) for item in keywords]
        labels = [None] * len(records) if groups is None else list(groups)
        labels = [None if is_missing(label) else label for label in labels]
        if not len(records) == len(tags) == len(labels):
            raise ValueError(
                f"There are {len(records)} documents: give keywords, and any groups, for each."
            )
        parts = []
        for label in dict.fromkeys(labels):
            places = [place for place, other in enumerate(labels) if other == label]
            parts += _collection(
                [records[i] for i in places],
                [tags[i] for i in places],
                analyzer_or_default(analyzer),
            )
        if not any(part.target.any() for part in parts):
            raise ValueError(
                "None of the keywords occurs in its document, so there is nothing to learn from."
            )
        return cls(boost(Examples.joined(parts), trees, seed))

    def save(self, path: str | os.PathLike[str]) -> None:
        """As JSON: the questions and entries of each tree, and nothing of the documents."""
        header = json.dumps(
            {"format": FORMAT, "version": VERSION, "rules": self.rules, "data": self.data}
        )
        with replacing(path) as file:
            file.write(f'{header[:-1]}, "trees": {self.trees.to_json(NAMES)}}}\n'.encode())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Ranker":
        try:
            saved = json.loads(Path(path).read_bytes())
            if saved["format"] != FORMAT:
                raise ValueError(saved["format"])
            if saved["version"] > VERSION:
                raise InputError(
                    f"{path}: this ranker was saved by a newer jtfidf. Upgrade to use it."
                )
            questions = [question for tree in saved["trees"] for question in tree["above"]]
            if unknown := sorted({str(name) for name, _ in questions}.difference(NAMES)):
                raise InputError(
                    f"{path}: it asks about unknown signals: {', '.join(unknown)[:200]}."
                )
            trees = Trees.of(saved["trees"], NAMES)
            if (trees.signal.shape[1], trees.entries.shape[1]) != (QUESTIONS, 1 << QUESTIONS):
                raise ValueError(trees.entries.shape)
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, OverflowError, RecursionError) as error:
            raise InputError(f"{path}: damaged, or not a file that Ranker.save wrote.") from error
        return cls(trees, saved.get("rules", 1), saved.get("data"))

    def __repr__(self) -> str:
        return f"Ranker({len(self.trees.entries)} trees)"


def _tags(item: Iterable[str]) -> list[str]:
    tags = list(item) if isinstance(item, Iterable) and not isinstance(item, str) else [None]
    if not all(isinstance(tag, str) for tag in tags):
        raise TypeError(f'Each document needs a list of keywords such as ["半導体"], not {item!r}.')
    return [str(tag) for tag in tags]


def _collection(
    records: Sequence[Record], tags: Sequence[Sequence[str]], analyzer: Analyzer
) -> list[Examples]:
    weight = _TYPICAL_DOCUMENTS / len(records)
    return [
        replace(part, target=part.target * weight) for part in examples_of(records, tags, analyzer)
    ]


AnyRanker: TypeAlias = Ranker | os.PathLike[str] | None


@cache
def _shipped() -> Ranker:
    return Ranker.load(loader.RANKER)


@lru_cache(maxsize=4)
def _loaded(path: str, written_at: int) -> Ranker:
    return Ranker.load(path)


def ranker_or_default(ranker: AnyRanker) -> Ranker:
    if isinstance(ranker, os.PathLike):
        return _loaded(os.path.abspath(ranker), os.stat(ranker).st_mtime_ns)
    if ranker is not None and not isinstance(ranker, Ranker):
        raise TypeError(
            f"ranker must be a jtfidf.Ranker or the pathlib.Path of one, not {ranker!r}."
        )
    return ranker or _shipped()
