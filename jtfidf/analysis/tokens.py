"""Text to arrays of word numbers and positions, with no Python code run per token."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.folding import LONG_VOWEL
from jtfidf.analysis.kinds import Tag, Trait
from jtfidf.analysis.lexicon import Lexicon, Words
from jtfidf.analysis.normalize import NormalText, normalize
from jtfidf.analysis.tagger import MAX_PIECE, cut_to_pieces
from jtfidf.arrays import Ints, lengths_of, offsets, ranges, run_sums
from jtfidf.keys import JoinedKeys


@dataclass(frozen=True)
class Tokens:
    """The words of several texts. Every line ends with an empty token of kind LINE_END."""

    normal: NormalText
    text_starts: Ints
    """Where each text starts in the given texts joined by line breaks, and then the end."""
    word: Ints
    start: Ints
    end: Ints
    words: Words
    lines: list[str]
    key_strings: list[str]

    @cached_property
    def kind(self) -> NDArray[np.uint8]:
        return self.words.kind.take(self.word)

    @cached_property
    def script(self) -> NDArray[np.uint8]:
        return self.words.script.take(self.word)

    @cached_property
    def text_bounds(self) -> Ints:
        """The first token of each text, and then the number of tokens."""
        return self.start.searchsorted(self.normal.places(self.text_starts))

    def joined_keys(self, word: Ints) -> JoinedKeys:
        keys = JoinedKeys(self.words.key[word], self.words.key_size[word])
        keys.drop_final(LONG_VOWEL, self.words.traits[word] & Trait.OPTIONAL_VOWEL > 0)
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
        normal, text_starts, word, start, end, lexicon.words, lexicon.lines, lexicon.key_strings
    )


def merge(tokens: Tokens, starts: Ints, ends: Ints, lines: list[str], lexicon: Lexicon) -> Tokens:
    """Make each of these disjoint, sorted spans one token, described by its lexicon line."""
    if not lines:
        return tokens
    first = tokens.end.searchsorted(starts, side="right")
    after = tokens.start.searchsorted(ends)
    # けいおん in けい|おんが: what is left of a token that a span cuts becomes a token too.
    before = np.maximum(tokens.start[first], np.append(0, ends[:-1]))
    beyond = np.where(
        np.append(starts[1:], 1 << 62) < tokens.end[after - 1], 0, tokens.end[after - 1]
    )
    cut_starts, cut_ends = np.append(before, ends), np.append(starts, beyond)
    is_cut = cut_starts < cut_ends
    cut_starts, cut_ends = cut_starts[is_cut], cut_ends[is_cut]
    remainders = [
        f"{tokens.normal.text[start:end]}\t{Tag.REMAINDER}"
        for start, end in zip(cut_starts.tolist(), cut_ends.tolist(), strict=True)
    ]
    starts, ends = np.append(starts, cut_starts), np.append(ends, cut_ends)
    order = starts.argsort(kind="stable")
    word = lexicon.number("\n".join([*lines, *remainders, ""]))

    kept = np.ones(len(tokens.word), bool)
    kept[ranges(first, after - first)] = False
    kept_starts = tokens.start[kept]
    places = kept_starts.searchsorted(starts[order], side="right") + np.arange(len(order))
    is_old = np.ones(len(kept_starts) + len(order), bool)
    is_old[places] = False

    def woven(old: Ints, new: Ints) -> Ints:
        result = np.empty(len(is_old), np.int64)
        result[is_old], result[places] = old, new[order]
        return result

    return replace(
        tokens,
        word=woven(tokens.word[kept], word),
        start=woven(kept_starts, starts),
        end=woven(tokens.end[kept], ends),
        words=lexicon.words,
    )
