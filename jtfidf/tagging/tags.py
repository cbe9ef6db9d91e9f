"""`Tags`: the public front of tagging."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial
from numbers import Real

from jtfidf.analysis.analyzer import Analyzer, analyzer_or_default
from jtfidf.core.errors import InputError, check_count, check_text
from jtfidf.core.pool import with_workers
from jtfidf.core.progress import with_progress
from jtfidf.index.parallel import map_batches
from jtfidf.reading.records import Record
from jtfidf.reading.values import Documents, as_records, numbered
from jtfidf.tagging import storage
from jtfidf.tagging.fitting import Examples, learn
from jtfidf.tagging.results import Cutoff, MissingTag, MissingTags, Suggestions, Validation
from jtfidf.tagging.tagger import TagCells, Tagger
from jtfidf.tagging.taglist import GivenTags, TagList


class Tags:
    """Suggests tags in your own vocabulary: from a list or, after `fit`, as an archive does.

    >>> Tags(["半導体", "物価高"]).suggest("熊本に半導体工場ができた。").terms
    ['半導体']

    Args:
        tags: A list, `{tag: [spellings]}`, or the `pathlib.Path` of a file with a line of
            `tag, spelling, …` for each.
    """

    cells = TagCells()
    """What `jtfidf tag` was told of the archive's columns, which is saved for its next run."""

    def __init__(self, tags: GivenTags, *, analyzer: Analyzer | None = None) -> None:
        self._tagger = Tagger(TagList.given(tags, analyzer_or_default(analyzer)))

    @classmethod
    def _of(cls, tagger: Tagger) -> "Tags":
        tags = cls.__new__(cls)
        tags._tagger = tagger
        return tags

    @classmethod
    def fit(
        cls,
        documents: Documents,
        keywords: Iterable[Iterable[str]],
        *,
        closed: bool = False,
        analyzer: Analyzer | None = None,
        jobs: int | None = None,
    ) -> "Tags":
        """Learn which tags go with what text, and when a new keyword deserves to be one.

        Args:
            keywords: A list of tags for each document, in order. A document with none teaches
                nothing, but `missing` has tags for it.
            closed: Suggest only tags that the archive has.
        """
        if isinstance(keywords, str | Mapping):
            raise TypeError("keywords takes a list of tags for each document, in their order.")
        records = list(numbered(with_workers(as_records(documents), jobs)))
        tags, numbers = TagList.used_in(keywords, analyzer_or_default(analyzer))
        if len(numbers) != len(records):
            raise ValueError(
                f"There are {len(records)} documents and {len(numbers)} lists of tags:"
                " give one list for each."
            )
        ids = [record.id for record in records if record.id is not None]
        identifier, uses = Counter(ids).most_common(1)[0]
        if uses > 1:
            raise InputError(f"duplicate id {identifier!r}: {uses} documents have it.")
        learnt = learn(Examples(records, numbers, tags, jobs), closed=closed)
        return cls._of(Tagger(tags, learnt, ids, bool(closed)))

    def suggest(
        self, text: str, title: str = "", top: int | None = 5, threshold: float = 0
    ) -> Suggestions:
        """At most `top` tags whose confidence is at least `threshold`, the likeliest first."""
        check_text("text", text)
        check_text("title", title)
        return self.suggest_many([Record(0, title, text)], top, threshold, jobs=1)[0]

    def suggest_many(
        self,
        documents: Documents,
        top: int | None = 5,
        threshold: float = 0,
        *,
        jobs: int | None = None,
    ) -> list[Suggestions]:
        """`suggest` for each document, in order, and much faster than one by one."""
        if top is not None:
            check_count("top", top)
        _check_threshold(threshold)
        work = partial(self._tagger.choose, top=top, threshold=threshold)
        batches = map_batches(work, numbered(as_records(documents)), jobs)
        return [
            Suggestions(record.id, chosen, number)
            for records, chosen in with_progress(batches, "Tagging")
            for number, record in enumerate(records)
        ]

    @property
    def terms(self) -> list[str]:
        """The tags: in the list's order, or the archive's commonest first."""
        return self._tagger.tags.names.copy()

    @property
    def validation(self) -> Validation | None:
        """Cross-validated precision and recall of the top five. None without a fit."""
        learnt = self._tagger.learnt
        if learnt is None:
            return None
        return Validation(
            [
                Cutoff(threshold, precision if given else None, recall, given)
                for threshold, precision, recall, given in learnt.validation
            ]
        )

    def missing(self, threshold: float = 0.5) -> MissingTags:
        """Tags that the archive's documents lack, each judged as if it were new. From 0.05 up."""
        _check_threshold(threshold)
        tagger = self._tagger
        if tagger.learnt is None:
            raise ValueError("A list of tags has no archive to lack them. Use Tags.fit.")
        lacking = tagger.learnt.lacking
        columns = (column[lacking.confidence >= threshold].tolist() for column in lacking)
        return MissingTags(
            [
                MissingTag(tagger.ids[document], tagger.tags.names[tag], confidence)
                for document, tag, confidence in zip(*columns, strict=True)
            ]
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one file, atomically. It has no texts, but tells which words each document has."""
        storage.save(path, self._tagger, self.cells)

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], *, user_dictionary: str | os.PathLike[str] | None = None
    ) -> "Tags":
        """Open saved tags. Name their `user_dictionary` if that file has moved."""
        tagger, cells = storage.load(path, user_dictionary)
        tags = cls._of(tagger)
        tags.cells = cells
        return tags

    def __repr__(self) -> str:
        tags, learnt = len(self._tagger.tags.names), self._tagger.learnt
        if learnt is None:
            return f"Tags({tags:,} tags)"
        documents = len(learnt.members)
        return f"Tags({tags:,} tags, learnt from {documents:,} documents)\n{self.validation!r}"


def _check_threshold(threshold: object) -> None:
    if not isinstance(threshold, Real) or not 0 <= float(threshold) <= 1:
        raise ValueError(f"threshold must be a probability from 0 to 1, not {threshold!r}.")
