"""Text to arrays of word numbers and positions, with no Python code run per token."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.words.folding import LONG_VOWEL
from jtfidf.analysis.words.glued import Glued
from jtfidf.analysis.words.lexicon import Lexicon, Words
from jtfidf.analysis.words.normalize import NormalText, normalize
from jtfidf.analysis.words.pos import Pos, Tag, any_of
from jtfidf.analysis.words.tagger import MAX_PIECE, cut_to_pieces
from jtfidf.core.arrays import (
    Bools,
    Floats,
    Ints,
    Keys,
    lengths_of,
    offsets,
    owners,
    ranges,
    run_sums,
)
from jtfidf.core.keys import JoinedKeys, in_document
from jtfidf.core.locks import cached_property

_QUOTES_AND_STOPS = any_of(Pos.QUOTE, Pos.UNQUOTE, Pos.PERIOD, Pos.LINE_END)
_LONGEST_QUOTED = 40


class Spans(NamedTuple):
    """Of tokens."""

    first: Ints
    after: Ints

    def tokens(self) -> Ints:
        return ranges(self.first, self.after - self.first)

    def where(self, kept: Bools | Ints) -> "Spans":
        return Spans(self.first[kept], self.after[kept])

    @classmethod
    def joined(cls, *parts: "Spans") -> "Spans":
        return cls(*(np.concatenate(column) for column in zip(*parts, strict=True)))

    def how_many(self, flags: Bools) -> Ints:
        """How many of each span's tokens have the flag."""
        return run_sums(flags[self.tokens()], offsets(self.after - self.first))

    def best_apart(self, scores: Ints | Floats, tokens: int) -> Bools:
        """Those that no better span overlaps, unless it is beaten too. Ties go to the first."""
        inside, sizes = self.tokens(), self.after - self.first
        if not len(sizes):
            return np.zeros(0, bool)
        rank = np.empty(len(sizes), np.int64)
        rank[np.argsort(-scores, kind="stable")] = np.arange(len(sizes), 0, -1)
        starts, chosen = offsets(sizes)[:-1], np.zeros(len(sizes), bool)
        while rank.any():
            best = np.zeros(tokens, np.int64)
            np.maximum.at(best, inside, rank.repeat(sizes))
            chosen |= (np.maximum.reduceat(best[inside], starts) == rank) & (rank > 0)
            is_taken = np.zeros(tokens, bool)
            is_taken[inside[chosen.repeat(sizes)]] = True
            rank[np.logical_or.reduceat(is_taken[inside], starts)] = 0
        return chosen


NO_SPANS = Spans(*np.zeros((2, 0), np.int64))


@dataclass(frozen=True)
class Tokens:
    """The words of several texts. Every line ends with an empty LINE_END token."""

    normal: NormalText
    text_starts: Ints
    """Where each text starts in the given texts joined by line breaks, and then the end."""
    word: Ints
    start: Ints
    end: Ints
    words: Words
    lines: list[str]
    key_strings: list[str]
    memo: dict[object, Any]
    """What has been worked out for these word numbers."""

    @cached_property
    def pos(self) -> NDArray[np.uint8]:
        return self.words.pos.take(self.word)

    @cached_property
    def script(self) -> NDArray[np.uint8]:
        return self.words.script.take(self.word)

    @cached_property
    def text_bounds(self) -> Ints:
        """The first token of each text, and then the number of tokens."""
        return self.start.searchsorted(self.normal.places(self.text_starts))

    @cached_property
    def document(self) -> Ints:
        """The text that each token is in."""
        return owners(self.text_bounds)

    @cached_property
    def folded_keys(self) -> JoinedKeys:
        """The key of any run of tokens by its folded spelling."""
        return JoinedKeys(self.words.folded.take(self.word), self.words.folded_size.take(self.word))

    @cached_property
    def quoted(self) -> Spans:
        """What stands in 「」 or 『』, within one sentence."""
        marks = (_QUOTES_AND_STOPS.take(self.pos)).nonzero()[0]
        codes = self.normal.codes.take(self.start[marks], mode="clip")
        opens, closes = (
            (codes == ord(one)) | (codes == ord(other)) for one, other in ("「『", "」』")
        )
        counts = (
            opens | closes | (codes == ord("。")) | (self.pos[marks] == Pos.LINE_END)
        ).nonzero()[0]
        pairs = (opens[counts[:-1]] & closes[counts[1:]]).nonzero()[0]
        first, after = marks[counts[pairs]] + 1, marks[counts[pairs + 1]]
        is_short = self.start[after] - self.end[first - 1] <= _LONGEST_QUOTED
        return Spans(first, after).where((first < after) & is_short)

    def keys_in_document(self, spans: Spans) -> Keys:
        """Equal for spans that one document spells alike."""
        return in_document(self.folded_keys.of(*spans), self.document[spans.first])

    def joined_keys(self, word: Ints) -> JoinedKeys:
        keys = JoinedKeys(self.words.key[word], self.words.key_size[word])
        keys.drop_final(LONG_VOWEL, self.words.has_optional_vowel[word])
        return keys


def parse(texts: Sequence[str], lexicon: Lexicon) -> Tokens:
    normal = normalize("\n".join(texts) + "\n")
    # MeCab reads across a line break (会社概要\n人と技術 makes 人 a suffix), so lines go in alone.
    pieces = normal.text.split("\n")[:-1]
    widths = lengths_of(pieces) + 1
    if widths.max() > MAX_PIECE:
        cut = [cut_to_pieces(line) or [""] for line in pieces]
        pieces = [piece for line in cut for piece in line]
        widths = lengths_of(pieces)
        widths[offsets(lengths_of(cut))[1:] - 1] += 1
    distinct = dict.fromkeys(pieces)
    parsed = dict(zip(distinct, map(lexicon.tagger.parse, distinct), strict=True))
    word = lexicon.number("\n".join([*map(parsed.__getitem__, pieces), ""]))

    # The token that ends a piece takes up its trailing spaces and its line break.
    width = lexicon.words.width[word]
    piece_ends = (word == 0).nonzero()[0]
    width[piece_ends] = widths - run_sums(width, np.append(0, piece_ends + 1))
    end = width.cumsum()
    start = end - lexicon.words.size[word]
    start[piece_ends] -= width[piece_ends] > 0
    text_starts = offsets(lengths_of(texts) + 1)
    return Tokens(
        normal,
        text_starts,
        word,
        start,
        end,
        lexicon.words,
        lexicon.lines,
        lexicon.key_strings,
        lexicon.memo,
    )


def merge(tokens: Tokens, glued: Glued, lexicon: Lexicon) -> Tokens:
    """Make each of these stretches, which are in order and apart, one token."""
    starts, ends, descriptions = glued
    if not descriptions:
        return tokens
    first = tokens.end.searchsorted(starts, side="right")
    after = tokens.start.searchsorted(ends)
    outer_starts, outer_ends = tokens.start[first], tokens.end[after - 1]
    if (outer_starts < starts).any() or (outer_ends > ends).any():
        starts, ends, descriptions = _with_remainders(glued, outer_starts, outer_ends)
    text, places = (
        tokens.normal.text,
        zip(starts.tolist(), ends.tolist(), descriptions, strict=True),
    )
    word = lexicon.number(
        "".join([f"{text[start:end]}{description}\n" for start, end, description in places])
    )

    kept = np.ones(len(tokens.word), bool)
    kept[ranges(first, after - first)] = False
    kept_starts = tokens.start[kept]
    is_new = np.zeros(len(kept_starts) + len(starts), bool)
    is_new[kept_starts.searchsorted(starts, side="right") + np.arange(len(starts))] = True
    is_old = ~is_new

    def woven(old: Ints, new: Ints) -> Ints:
        result = np.empty(len(is_old), np.int64)
        result[is_old], result[is_new] = old, new
        return result

    return replace(
        tokens,
        word=woven(tokens.word[kept], word),
        start=woven(kept_starts, starts),
        end=woven(tokens.end[kept], ends),
        words=lexicon.words,
    )


def _with_remainders(glued: Glued, outer_starts: Ints, outer_ends: Ints) -> Glued:
    """けいおん in けい|おんが: what is left of a token that a stretch cuts becomes a token too."""
    starts, ends, descriptions = glued
    before = np.maximum(outer_starts, np.append(0, ends[:-1]))
    # Where the next stretch cuts the same token, what lies between is already before that one.
    beyond = np.where(np.append(starts[1:], outer_ends[-1]) < outer_ends, ends, outer_ends)
    starts, ends = (
        np.stack([before, starts, ends], 1).ravel(),
        np.stack([starts, ends, beyond], 1).ravel(),
    )
    kept = (starts < ends).nonzero()[0]
    remainder = f"\t{Tag.REMAINDER}"
    described = [
        descriptions[place // 3] if place % 3 == 1 else remainder for place in kept.tolist()
    ]
    return Glued(starts[kept], ends[kept], described)
