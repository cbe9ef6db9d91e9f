"""What documents say for themselves, before any archive is asked: tags, keywords and words."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.phrases.mentions import Field
from jtfidf.analysis.words.pos import Pos
from jtfidf.analysis.words.tokens import Tokens
from jtfidf.core.arrays import (
    Bools,
    Ints,
    Keys,
    best_per_group,
    lengths_of,
    owners,
    ranges,
    ranks,
)
from jtfidf.core.keys import BASE
from jtfidf.index.batch import Batch, Signals, analyze_batch
from jtfidf.index.candidates import Candidates
from jtfidf.index.postings import Postings
from jtfidf.index.tally import Tally
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.method import Method
from jtfidf.ranking.signals import measure
from jtfidf.reading.records import Record
from jtfidf.tagging.taglist import TagList

KEYWORDS = 20
"""So many of a document's keywords may become new tags."""
_TITLE_USES = 3

PHRASE = np.dtype(
    [(name, np.int32) for name in ("document", "tag", "row", "rank", "uses", "whole", "first")]
    + [(name, np.float32) for name in ("score", "unshared_score", "best_score")]
    + [("key", np.uint64), ("in_title", bool), ("kind", np.uint8), ("size", np.int32)]
    + [("rarity", np.int16), ("is_written", bool), ("length", np.int32)]
)
"""A tag that a document writes, or one of its keywords. `tag` is -1 if it is no tag, and `row` if
it is no candidate of the batch. `rank` is among the keywords, from 1, and 0 if it is not one."""


class Uses(NamedTuple):
    """Where phrases are written."""

    phrase: Ints
    field: Ints
    start: Ints
    end: Ints


class Observed(NamedTuple):
    phrases: NDArray[np.void]
    tokens: Tokens
    batch: Batch
    spelt: Uses
    """The uses that were found by their letters."""

    def words(self) -> Postings:
        """Words and phrases together. A phrase of the title counts several times."""
        batch, tokens = self.batch, self.tokens
        used = (tokens.pos != Pos.LINE_END).nonzero()[0]
        words: Keys = tokens.joined_keys(tokens.word).of(used, used + 1)
        found = Postings.of(words, owners(tokens.text_bounds)[used], batch.documents)
        # A word's key is scrambled, so that it differs from the phrase of that one word.
        return Postings(
            np.append(found.key ^ np.uint64(BASE), batch.key),
            np.append(found.document, batch.document),
            np.append(found.f, batch.count + (_TITLE_USES - 1) * batch.in_title).astype(np.int32),
            batch.documents,
        )

    def spans(self, phrases: Ints) -> tuple[Ints, Ints]:
        """(start, end) in the text for these phrases, and where each one's begin. -1 has none."""
        batch, written = self.batch, (phrases >= 0).nonzero()[0]
        place_of = np.full(len(self.phrases), -1)
        place_of[phrases[written]] = written
        rows = self.phrases["row"][phrases[written]]
        written, rows = written[rows >= 0], rows[rows >= 0]
        mentions = ranges(batch.bounds[rows], batch.count[rows])
        of_rows = (batch.mention_field[mentions], batch.start[mentions], batch.end[mentions])
        as_phrases = np.stack([written.repeat(batch.count[rows]), *of_rows])
        uses = np.hstack([as_phrases, np.stack([place_of[self.spelt.phrase], *self.spelt[1:]])])
        place, _, start, end = uses[:, (uses[0] >= 0) & (uses[1] == Field.TEXT)]
        order = np.lexsort((-end, start, place))
        place, start, end = place[order], start[order], end[order]
        # Most uses were found both ways.
        reached = np.maximum.accumulate(np.append(0, place << 32 | end))[:-1]
        is_apart = (place << 32 | start) >= reached
        bounds = place[is_apart].searchsorted(np.arange(len(phrases) + 1))
        return np.stack([start, end], axis=1)[is_apart], bounds


def observe(records: Sequence[Record], tags: TagList) -> Observed:
    batch, tokens = _analysed(records, tags)
    scores = Method.of().scores(Evidence(batch, Tally.empty(), is_member=False))
    best = scores.best(KEYWORDS)
    document, width = batch.document.astype(np.int64), len(tags.names)

    own, aliases = tags.as_phrases.find(batch.key), tags.as_phrases.find(batch.alias_key)
    rows, tag = np.append(own[0], batch.alias_row[aliases[0]]), np.append(own[1], aliases[1])
    spelt_in, spelt = _spelt(records, tokens, tags)
    spelt_pairs = spelt_in * width + spelt.phrase
    # 自然言語-処理 is no keyword of its own beside the tag 自然言語処理, whatever its key.
    of_best, in_spelt = _same_places(batch, best, spelt_in, spelt)
    rows, tag = np.append(rows, of_best), np.append(tag, spelt.phrase[in_spelt])

    row_pairs = document[rows] * width + tag
    pairs, inverse = np.unique(np.append(row_pairs, spelt_pairs), return_inverse=True)
    of_row, of_spelt = inverse[: len(rows)], inverse[len(rows) :]
    new = best[~np.isin(best, rows)]
    phrases = np.zeros(len(pairs) + len(new), PHRASE)
    phrases["document"] = np.append(pairs // width, document[new])
    phrases["tag"] = np.append(pairs % width, np.full(len(new), -1))
    phrases["row"] = np.append(np.full(len(pairs), -1), new)
    strongest = best_per_group(of_row, scores.before_overlap[rows], 1)
    phrases["row"][of_row[strongest]] = rows[strongest]

    rank = np.zeros(len(batch.key), np.int32)
    rank[best] = ranks(document[best]) + 1
    has_row = phrases["row"] >= 0
    of_rows: dict[str, NDArray[Any]] = {
        "rank": rank,
        "score": scores.score,
        "unshared_score": scores.before_overlap,
        "key": batch.key,
        "uses": batch.count,
        "whole": batch.free,
        "first": batch.start[batch.bounds[:-1]],
        "in_title": batch.in_title,
        "kind": batch.kind,
        "size": batch.characters,
        "rarity": batch.rarity,
    }
    for name, column in of_rows.items():
        phrases[name][has_row] = column[phrases["row"][has_row]]
    phrases["is_written"] = True
    phrases["uses"] = np.maximum(phrases["uses"], np.bincount(of_spelt, minlength=len(phrases)))
    phrases["in_title"][of_spelt[spelt.field == Field.TITLE]] = True
    best_score = np.zeros(len(records))
    np.maximum.at(best_score, document[best], scores.score[best])
    phrases["best_score"] = best_score[phrases["document"]]
    phrases["length"] = lengths_of([each.text for each in records])[phrases["document"]]
    return Observed(phrases, tokens, batch, spelt._replace(phrase=of_spelt))


def _analysed(records: Sequence[Record], tags: TagList) -> tuple[Batch, Tokens]:
    tokens = []

    def keeping_tokens(candidates: Candidates) -> Signals:
        tokens.append(candidates.tokens)
        return measure(candidates)

    return analyze_batch(records, tags.analyzer, keeping_tokens), tokens[0]


def _spelt(records: Sequence[Record], tokens: Tokens, tags: TagList) -> tuple[Ints, Uses]:
    """The document of each use, and the uses with their tags in the place of phrases."""
    (first, after), tag = tags.written_in(tokens)
    start, end = tokens.normal.given_spans(tokens.start[first], tokens.end[after - 1])
    document = tokens.text_bounds.searchsorted(first, side="right") - 1
    # What was analysed is the stripped title, a line break and the stripped text.
    body = tokens.text_starts[:-1] + lengths_of([each.title.strip() for each in records]) + 1
    indent = np.array([len(each.text) - len(each.text.lstrip()) for each in records])
    field = np.where(start < body[document], Field.TITLE, Field.TEXT)
    shift = (indent - body)[document]
    return document, Uses(tag, field, start + shift, end + shift)


def _same_places(batch: Batch, rows: Ints, document: Ints, uses: Uses) -> tuple[Ints, Ints]:
    """Pairs of one of these rows and a use in the text that is the very same stretch."""

    def stretches(document: Ints, start: Ints, end: Ints) -> Ints:
        size: Ints = np.minimum(end - start, 4095)
        return (document.astype(np.int64) << 32 | start) << 12 | size

    last = batch.bounds[rows + 1] - 1
    in_text: Bools = batch.mention_field[last] == Field.TEXT
    rows, last, used = rows[in_text], last[in_text], (uses.field == Field.TEXT).nonzero()[0]
    _, of_rows, of_uses = np.intersect1d(
        stretches(batch.document[rows], batch.start[last], batch.end[last]),
        stretches(document[used], uses.start[used], uses.end[used]),
        return_indices=True,
    )
    return rows[of_rows], used[of_uses]
