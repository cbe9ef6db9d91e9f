"""The tags that each document might get, and the evidence for each as numbers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jtfidf.core.arrays import Floats, Ints, best_per_group, locate, owners, steps, take_or_zero
from jtfidf.core.sparse import strongest
from jtfidf.ranking.measures import HIGHEST
from jtfidf.tagging.archive import Archive, Opinion
from jtfidf.tagging.observing import KEYWORDS, PHRASE

_WRITTEN_TAGS, _BORROWED_TAGS = 40, 20
_DOUBT = 0.003
"""Added to the squared similarities that vote, so that remote neighbours decide nothing."""


class Proposals(NamedTuple):
    document: Ints
    tag: Ints
    """-1 for a new keyword."""
    phrase: Ints
    """-1 for a tag that the document does not write."""
    terms: dict[str, Floats]
    """What the logit is a weighted sum of."""
    signals: dict[str, NDArray[np.uint8]]
    """What the trees ask about. Saved files name both kinds, so a name keeps its meaning."""


def from_list(phrases: NDArray[np.void]) -> Proposals:
    chosen = (phrases["tag"] >= 0).nonzero()[0]
    own = phrases[chosen]
    return Proposals(own["document"], own["tag"], chosen, _own_terms(own), {})


def from_archive(
    phrases: NDArray[np.void], archive: Archive, opinion: Opinion, *, closed: bool
) -> Proposals:
    """The tags that a document writes, those of its neighbours, and its best keywords."""
    documents, width = len(opinion.ridge), len(archive.uses)
    is_known = take_or_zero(archive.uses, phrases["tag"]) > 0
    known = is_known.nonzero()[0]
    pairs = phrases["document"][known].astype(np.int64) * width + phrases["tag"][known]
    written = known[
        best_per_group(phrases["document"][known], _centrality(phrases[known]), _WRITTEN_TAGS)
    ]
    new = (~is_known & (phrases["rank"] > 0) & (not closed)).nonzero()[0]

    weights = opinion.neighbours.power(2)
    votes = (weights @ archive.tagged).sorted_indices()
    borrowed = strongest(votes, _BORROWED_TAGS)
    proposed = np.union1d(
        owners(borrowed.indptr) * width + borrowed.indices,
        phrases["document"][written].astype(np.int64) * width + phrases["tag"][written],
    )
    phrase = np.append(take_or_zero(known + 1, locate(pairs, proposed)) - 1, new)
    document = np.append(proposed // width, phrases["document"][new])
    tag = np.append(proposed % width, np.full(len(new), -1))
    own = np.append(phrases, np.zeros(1, PHRASE))[phrase]

    voted = locate(owners(votes.indptr) * width + votes.indices, document * width + tag)
    vote = take_or_zero(votes.data, voted) * (tag >= 0)
    closeness = weights.sum(axis=1)[document]
    share = vote / (closeness + _DOUBT)
    column = locate(archive.common_tags, tag)
    ridge_table = np.hstack([opinion.ridge, np.zeros((documents, 1))])
    ridge, has_ridge = ridge_table[document, column], column >= 0
    ridge_behind = (ridge_table.max(axis=1)[document] - ridge) * has_ridge
    uses, writing, both = (
        take_or_zero(counts, tag)
        for counts in (archive.uses, archive.written, archive.written_and_tagged)
    )
    usual = (archive.written_and_tagged.sum() + 1) / (archive.written.sum() + 5)
    taken_up = (both + usual) / (writing + 1)
    needs_writing = (both + 0.5) / (uses + 1)
    holders = archive.space.holders_of(own["key"]) * own["is_written"]
    is_tag, is_written = tag >= 0, own["is_written"]
    centrality = _centrality(own)

    own_terms = _own_terms(own)
    terms = own_terms | {
        "new": ~is_tag,
        "new_score": ~is_tag * own_terms["score"],
        "new_rank": ~is_tag * np.log(np.maximum(own["rank"], 1)),
        "holders": is_written * np.log1p(100 * holders / (archive.space.documents + 20)),
        "taken_up": is_tag * is_written * np.log(taken_up / 0.2),
        "left_unwritten": is_tag * ~is_written * np.log(1 - needs_writing),
        "uses": np.log1p(uses),
        "vote": np.sqrt(share),
        "vote_weight": np.log1p(100 * vote),
        "ridge": 4 * ridge,
        "ridge_root": 2 * np.sqrt(np.maximum(ridge, 0)),
        "ridge_behind": 2 * ridge_behind,
    }
    levels = {
        "score": steps(8 * own["score"]),
        "unshared_score": steps(8 * own["unshared_score"]),
        "centrality": steps(256 * centrality),
        "rank": np.where(own["rank"] > 0, own["rank"], KEYWORDS + 1),
        "count": steps(own["uses"]),
        "whole_share": 16 * own["whole"] / np.maximum(own["uses"], 1),
        "first": steps(own["first"]),
        "in_title": own["in_title"],
        "kind": own["kind"],
        "size": own["size"],
        "rarity": own["rarity"] / 16,
        "holders": steps(holders),
        "uses": steps(uses),
        "writing": steps(writing),
        "taken_up": is_tag * 63 * np.sqrt(taken_up),
        "needs_writing": is_tag * 32 * needs_writing,
        "vote": 63 * np.sqrt(share),
        "vote_weight": steps(2000 * vote),
        "closeness": steps(2000 * closeness),
        "ridge": has_ridge * (8 + 50 * ridge),
        "ridge_behind": np.where(has_ridge, 50 * ridge_behind, HIGHEST),
    }
    return Proposals(
        document,
        tag,
        phrase,
        {name: values.astype(np.float32) for name, values in terms.items()},
        {name: np.clip(values, 0, HIGHEST).astype(np.uint8) for name, values in levels.items()},
    )


def _centrality(own: NDArray[np.void]) -> Floats:
    """Against the document's best keyword. A tag loses nothing to a longer phrase that holds it."""
    share: Floats = np.minimum(own["unshared_score"] / np.maximum(own["best_score"], 1), 1)
    return share


def _own_terms(own: NDArray[np.void]) -> dict[str, Floats]:
    terms = {
        "constant": np.ones(len(own)),
        "written": own["is_written"],
        "score": np.log1p(own["unshared_score"]),
        "centrality": np.sqrt(_centrality(own)),
        "count": np.log1p(own["uses"]),
        "in_title": own["in_title"],
        "length": np.log1p(own["length"] / 500),
    }
    return {name: values.astype(np.float32) for name, values in terms.items()}
