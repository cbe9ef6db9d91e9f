"""What is kept of tagged documents: a vector of the words of each, and its tags."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jtfidf.core.arrays import Floats, Ints, Keys, take_or_zero
from jtfidf.core.keys import KeySet
from jtfidf.core.locks import cached_property
from jtfidf.core.sparse import strongest
from jtfidf.index.postings import Postings
from jtfidf.tagging.ridge import dual_weights

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_WORDS = 500_000
_WORDS_OF_DOCUMENT = 300
_THIN_QUANTILE = 0.05
# A document's strongest words each lead to the documents where they are strongest, so that
# finding neighbours costs the same in an archive of any size.
_LEADING_WORDS, _DOCUMENTS_OF_WORD, _NEIGHBOURS = 40, 60, 30
_RIDGE_WORDS, _RIDGE_TAGS, _RIDGE_FROM_DOCUMENTS = 50_000, 128, 3


@dataclass(frozen=True, eq=False)
class Space:
    """Words as the columns of tf-idf vectors."""

    keys: Keys
    holders: Ints
    """How many documents have each word."""
    documents: int
    least_norm: float
    """A text that says less than nearly all of the archive's gets a shorter vector."""

    @classmethod
    def of(cls, words: Postings) -> "Space":
        keys, holders = np.unique(words.key, return_counts=True)
        kept = _commonest(holders, _WORDS, 1)
        space = cls(keys[kept], holders[kept].astype(np.int32), words.documents, 0)
        norms = space._weighed(words)[2]
        thin = np.quantile(norms, _THIN_QUANTILE) if len(norms) else 0
        return replace(space, least_norm=max(float(thin), 1.0))

    @cached_property
    def _columns(self) -> KeySet:
        return KeySet(self.keys)

    @cached_property
    def _idf(self) -> Floats:
        """The last is that of an unknown word."""
        idf: Floats = np.log((self.documents + 2) / (np.append(self.holders, 0) + 1.0))
        return idf.astype(np.float32)

    def holders_of(self, keys: Keys) -> Ints:
        return take_or_zero(self.holders, self._columns.find(keys))

    def _weighed(self, words: Postings) -> tuple[Ints, Floats, Floats]:
        column = self._columns.find(words.key)
        weight = (1 + np.log(words.f, dtype=np.float32)) * self._idf[column]
        # A word that no other document has says nothing of which one this is like.
        known = weight * (take_or_zero(self.holders, column) > 1)
        return column, weight, np.sqrt(np.bincount(words.document, known**2, words.documents))

    def vectors(self, words: Postings) -> "csr_array":
        column, weight, norms = self._weighed(words)
        known = (column >= 0).nonzero()[0]
        document = words.document[known]
        weight = weight[known] / np.maximum(norms, self.least_norm)[document]
        shape = (words.documents, len(self.keys))
        return strongest(sparse(weight, document, column[known], shape), _WORDS_OF_DOCUMENT)


class Opinion(NamedTuple):
    """Of an archive, about some documents."""

    neighbours: "csr_array"
    """Each one's similarity to its nearest documents of the archive."""
    ridge: Floats
    """(documents, `Archive.common_tags`)"""


@dataclass(frozen=True, eq=False)
class Archive:
    space: Space
    vectors: "csr_array"
    tagged: "csr_array"
    """(documents, tags): 1 where the document has the tag."""
    written: Ints
    """For each tag, the documents that write it."""
    written_and_tagged: Ints
    common_tags: Ints
    """Those that are common enough for a regression."""
    ridge_words: Ints
    dual: Floats

    @classmethod
    def of(cls, words: Postings, tagged: "csr_array", written: "csr_array") -> "Archive":
        space = Space.of(words)
        vectors, uses = space.vectors(words), _column_counts(tagged)
        common = _commonest(uses, _RIDGE_TAGS, _RIDGE_FROM_DOCUMENTS)
        ridge_words = _commonest(_column_counts(vectors), _RIDGE_WORDS, 2)
        usual = (uses[common] / words.documents).astype(np.float32)
        targets = tagged[:, common].toarray() - usual
        dual = dual_weights(vectors[:, ridge_words], targets)
        counts = _column_counts(written), _column_counts(written.multiply(tagged))
        return cls(space, vectors, tagged, *counts, common, ridge_words, dual)

    @cached_property
    def uses(self) -> Ints:
        """For each tag, the documents that have it."""
        return _column_counts(self.tagged)

    @cached_property
    def _by_word(self) -> "csr_array":
        return strongest(self.vectors.T.tocsr(), _DOCUMENTS_OF_WORD)

    @cached_property
    def _ridge_weights(self) -> Floats:
        weights: Floats = self.vectors[:, self.ridge_words].T @ self.dual
        return weights

    @cached_property
    def _to_ridge_words(self) -> "csr_array":
        size = len(self.ridge_words)
        return sparse(
            np.ones(size), self.ridge_words, np.arange(size), (len(self.space.keys), size)
        )

    def opinion(self, words: Postings) -> Opinion:
        vectors = self.space.vectors(words)
        similarity = strongest(vectors, _LEADING_WORDS) @ self._by_word
        ridge = vectors @ self._to_ridge_words @ self._ridge_weights
        usual = self.uses[self.common_tags] / self.space.documents
        return Opinion(strongest(similarity, _NEIGHBOURS), ridge + usual)


def sparse(values: NDArray[Any], rows: Ints, columns: Ints, shape: tuple[int, int]) -> "csr_array":
    from scipy.sparse import csr_array

    places = rows.astype(np.int32), columns.astype(np.int32)
    return csr_array((values.astype(np.float32), places), shape)


def _column_counts(matrix: "csr_array") -> Ints:
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def _commonest(counts: Ints, top: int, least: int) -> Ints:
    best = np.argsort(-counts, kind="stable")[:top]
    return np.sort(best[counts[best] >= least])
