"""All that a `Tags` knows, and the way from a batch of records to its suggestions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from jtfidf.core.arrays import Ints, best_per_group, locate, owners, ranges, take_or_zero
from jtfidf.reading.records import Id, Record
from jtfidf.tagging.archive import Opinion
from jtfidf.tagging.confidence import FOR_A_LIST
from jtfidf.tagging.fitting import Learnt
from jtfidf.tagging.observing import observe
from jtfidf.tagging.proposals import from_archive, from_list
from jtfidf.tagging.results import Chosen
from jtfidf.tagging.taglist import TagList

_SIMILAR = 3


class TagCells(NamedTuple):
    """Where the rows of a table have their tags. By default, wherever that is obvious."""

    columns: Sequence[str] = ()
    separator: str | None = None


@dataclass(frozen=True, eq=False)
class Tagger:
    tags: TagList
    learnt: Learnt | None = None
    ids: Sequence[Id] = ()
    closed: bool = True

    def choose(self, records: Sequence[Record], top: int | None, threshold: float) -> Chosen:
        observed, learnt = observe(records, self.tags), self.learnt
        phrases, opinion = observed.phrases, learnt and learnt.archive.opinion(observed.words())
        if learnt and opinion:
            proposals = from_archive(phrases, learnt.archive, opinion, closed=self.closed)
        else:
            proposals = from_list(phrases)
        confidence = (learnt.model if learnt else FOR_A_LIST).confidence(proposals)
        best = best_per_group(proposals.document, confidence, top)
        best = best[confidence[best] >= threshold]
        document, tag, phrase = (column[best] for column in proposals[:3])

        new = iter(observed.batch.terms(phrases["row"][phrase[tag < 0]], records))
        names = self.tags.names
        place, similar = self._similar(opinion, document, tag)
        return Chosen(
            document.searchsorted(np.arange(len(records) + 1)).tolist(),
            [names[number] if number >= 0 else next(new) for number in tag.tolist()],
            confidence[best].tolist(),
            take_or_zero(phrases["in_title"], phrase).astype(bool).tolist(),
            *observed.spans(phrase),
            [self.ids[position] for position in similar.tolist()],
            place.searchsorted(np.arange(len(best) + 1)),
        )

    def _similar(self, opinion: Opinion | None, document: Ints, tag: Ints) -> tuple[Ints, Ints]:
        """Pairs of a suggestion and a neighbour of its document that has its tag."""
        if self.learnt is None or opinion is None:
            return tag[:0], tag[:0]
        neighbours, tagged = opinion.neighbours, self.learnt.archive.tagged
        sizes = np.diff(tagged.indptr)[neighbours.indices]
        link = np.arange(len(sizes)).repeat(sizes)
        held = tagged.indices[ranges(tagged.indptr[neighbours.indices], sizes)]
        wanted = document.astype(np.int64) << 32 | tag
        order = wanted.argsort()
        found = locate(wanted[order], owners(neighbours.indptr)[link] << 32 | held)
        place, link = order[found[found >= 0]], link[found >= 0]
        nearest = best_per_group(place, neighbours.data[link], _SIMILAR, neighbours.indices[link])
        return place[nearest], self.learnt.members[neighbours.indices[link[nearest]]]
