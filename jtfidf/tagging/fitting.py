"""Learning from an archive. Each document is judged by an archive that lacks it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jtfidf.core.arrays import Bools, Floats, Ints, best_per_group, lengths_of, offsets, owners
from jtfidf.core.progress import with_progress
from jtfidf.index.parallel import map_batches
from jtfidf.index.postings import Postings
from jtfidf.reading.records import Record
from jtfidf.tagging.archive import Archive, sparse
from jtfidf.tagging.confidence import Model
from jtfidf.tagging.observing import observe
from jtfidf.tagging.proposals import Proposals, from_archive
from jtfidf.tagging.taglist import TagList

if TYPE_CHECKING:
    from scipy.sparse import csr_array

THRESHOLDS = (0.0, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9)
TOP = 5
LEAST_MISSING = 0.05

_FOLDS, _FOLDS_IF_LARGE, _LARGE = 10, 4, 3000
_MODEL_FOLDS = 3
_MODEL_DOCUMENTS = 6000
_DOCUMENTS_AT_ONCE = 1000


class Lacking(NamedTuple):
    """Tags that documents of the archive might have and do not, the likeliest first."""

    document: Ints
    tag: Ints
    confidence: Floats


class Learnt(NamedTuple):
    archive: Archive
    members: Ints
    """The position of each of the archive's documents among those given: some had no tags."""
    model: Model
    validation: list[list[float]]
    lacking: Lacking


class Examples:
    """Documents with their tags, analysed once."""

    def __init__(
        self, records: Sequence[Record], numbers: list[list[int]], tags: TagList, jobs: int | None
    ) -> None:
        batches = map_batches(partial(_observed, tags=tags), records, jobs)
        phrases, words, start = [], [], 0
        for batch, (own, found) in with_progress(batches, "Analysing", len(records)):
            own["document"] += start
            phrases.append(own)
            words.append((found.key, found.document + start, found.f))
            start += len(batch)
        self.phrases = np.concatenate(phrases)
        key, document, f = map(np.concatenate, zip(*words, strict=True))
        self.words = Postings(key, document, f, len(records))

        shape = (len(records), len(tags.names))
        self.sizes = lengths_of(numbers)
        flat = np.array([number for each in numbers for number in each])
        self.tagged = sparse(np.ones(len(flat)), owners(offsets(self.sizes)), flat, shape)
        written = self.phrases[self.phrases["tag"] >= 0]
        self.written: csr_array = sparse(
            np.ones(len(written)), written["document"], written["tag"], shape
        )
        # Copies of a text share a fold, or each would give the other's tags away.
        firsts: dict[tuple[str, str], int] = {}
        copy_of = [firsts.setdefault((each.title, each.text), len(firsts)) for each in records]
        self.lot = np.random.default_rng(0).permutation(len(firsts))[copy_of]

    def archive(self, chosen: Bools) -> Archive:
        return Archive.of(_only(self.words, chosen), self.tagged[chosen], self.written[chosen])

    def held_out(self, *, closed: bool) -> tuple[Proposals, Bools]:
        """The proposals for every document, and whether each is right."""
        parts = list(self._folds(closed))
        document, tag, phrase = (np.concatenate([part[i] for part in parts]) for i in range(3))
        terms = joined([part.terms for part in parts])
        signals = joined([part.signals for part in parts])
        # A keyword that is new to the other documents may be this one's own tag.
        meant = np.where(tag >= 0, tag, np.append(self.phrases["tag"], -1)[phrase])
        width = self.tagged.shape[1]
        right = owners(self.tagged.indptr) * width + self.tagged.indices
        is_right = np.isin(document * width + meant, right) & (meant >= 0)
        return Proposals(document, tag, phrase, terms, signals), is_right

    def _folds(self, closed: bool) -> Iterator[Proposals]:
        folds = _FOLDS if len(self.lot) < _LARGE else _FOLDS_IF_LARGE
        for fold in np.unique(self.lot % folds):
            is_held = self.lot % folds == fold
            archive = self.archive(~is_held & (self.sizes > 0))
            held, words = is_held.nonzero()[0], _only(self.words, is_held)
            in_fold = is_held[self.phrases["document"]].nonzero()[0]
            of_phrase = held.searchsorted(self.phrases["document"][in_fold])
            piece = np.arange(len(held)) // _DOCUMENTS_AT_ONCE
            for number in range(piece[-1] + 1):
                own = in_fold[piece[of_phrase] == number]
                phrases, documents = self.phrases[own], held[piece == number]
                phrases["document"] = documents.searchsorted(phrases["document"])
                opinion = archive.opinion(_only(words, piece == number))
                found = from_archive(phrases, archive, opinion, closed=closed)
                yield found._replace(
                    document=documents[found.document], phrase=np.append(own, -1)[found.phrase]
                )


def learn(examples: Examples, *, closed: bool) -> Learnt:
    proposals, is_right = examples.held_out(closed=closed)
    is_tagged = examples.sizes > 0
    # An untagged document is one that nobody has got round to, so it is no example.
    last_lot = np.sort(examples.lot[is_tagged])[:_MODEL_DOCUMENTS][-1]
    lot = examples.lot[proposals.document]
    teaches = is_tagged[proposals.document] & (lot <= last_lot)
    confidence = np.zeros(len(lot))
    for fold in range(_MODEL_FOLDS):
        is_held = lot % _MODEL_FOLDS == fold
        model = Model.fit(_where(proposals, teaches & ~is_held), is_right[teaches & ~is_held])
        confidence[is_held] = model.confidence(_where(proposals, is_held))

    best = best_per_group(proposals.document, confidence, TOP)
    best = best[is_tagged[proposals.document[best]]]
    validation = []
    for threshold in THRESHOLDS:
        given = best[confidence[best] >= threshold]
        right = int(is_right[given].sum())
        counts = [right / max(len(given), 1), right / examples.sizes.sum()]
        validation.append([threshold, *map(float, [*counts, len(given) / is_tagged.sum()])])

    lacking = (~is_right & (proposals.tag >= 0) & (confidence >= LEAST_MISSING)).nonzero()[0]
    lacking = lacking[np.lexsort((proposals.document[lacking], -confidence[lacking]))]
    return Learnt(
        examples.archive(is_tagged),
        is_tagged.nonzero()[0],
        Model.fit(_where(proposals, teaches), is_right[teaches]),
        validation,
        Lacking(proposals.document[lacking], proposals.tag[lacking], confidence[lacking]),
    )


def joined(tables: list[dict[str, NDArray[Any]]]) -> dict[str, NDArray[Any]]:
    return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}


def _observed(records: list[Record], tags: TagList) -> tuple[NDArray[np.void], Postings]:
    observed = observe(records, tags)
    return observed.phrases, observed.words()


def _only(words: Postings, chosen: Bools) -> Postings:
    kept, number = chosen[words.document], offsets(chosen).astype(np.int32)
    return Postings(words.key[kept], number[words.document[kept]], words.f[kept], int(number[-1]))


def _where(proposals: Proposals, kept: Bools) -> Proposals:
    document, tag, phrase, terms, signals = proposals
    return Proposals(
        document[kept],
        tag[kept],
        phrase[kept],
        {name: values[kept] for name, values in terms.items()},
        {name: values[kept] for name, values in signals.items()},
    )
