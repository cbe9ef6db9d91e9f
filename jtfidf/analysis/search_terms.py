"""What search indexes: words, so that variants match, and character pairs, so that parts do.

A saved index holds these keys, so a change to them needs a new `RULES_VERSION`.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.phrases import singles
from jtfidf.analysis.words import scripts
from jtfidf.analysis.words.folding import lower_codes
from jtfidf.analysis.words.normalize import normalize
from jtfidf.analysis.words.pos import CONTENT, Pos, Script, any_of
from jtfidf.analysis.words.tokens import Tokens
from jtfidf.core.arrays import Ints, Keys, distinct, lengths_of, offsets, owners
from jtfidf.core.keys import BASE, string_keys

_CONTENT = (CONTENT | any_of(Pos.ADDRESS)) & ~any_of(Pos.DOT)
# Any odd numbers: they keep the pair 東京 apart from the word 東京.
_PAIR_FIRST, _PAIR_SECOND = np.uint64(pow(BASE, 101, 1 << 64)), np.uint64(pow(BASE, 102, 1 << 64))


class SearchTerms(NamedTuple):
    """One entry for each occurrence."""

    key: Keys
    document: Ints
    start: Ints
    """In its text."""


class ParsedWords(NamedTuple):
    """The words of some texts that search indexes: quick to keep, and they save a second parse."""

    lines: str
    """The lexicon's line for each distinct word, since its numbers hold in one process only."""
    line: Ints
    """For each occurrence."""
    bounds: Ints
    """Where the occurrences of each text start."""

    @classmethod
    def of(cls, tokens: Tokens) -> "ParsedWords":
        places = _CONTENT.take(tokens.pos).nonzero()[0]
        words = tokens.word[places]
        used = distinct(words)
        line_of = np.empty(words.max(initial=0) + 1, np.min_scalar_type(len(used)))
        line_of[used] = np.arange(len(used))
        lines = "\n".join([*map(tokens.lines.__getitem__, used.tolist()), ""])
        return cls(lines, line_of[words], places.searchsorted(tokens.text_bounds))

    def terms(self, texts: Sequence[str], analyzer: Analyzer) -> tuple[Keys, Ints]:
        """The keys and documents that `search_terms` gives for the texts that were parsed."""
        word_keys, lexicon = np.zeros(0, np.uint64), analyzer.lexicon
        if self.lines:
            with lexicon.lock:
                empty = analyzer.tokenize([""])
                listed = replace(empty, word=lexicon.number(self.lines), words=lexicon.words)
            word_keys = _word_keys(listed, listed.word, analyzer)[self.line]
        normal = normalize("\n".join(texts) + "\n")
        pairs, pair_keys = character_pairs(normal.codes)
        pair_bounds = pairs.searchsorted(normal.places(offsets(lengths_of(texts) + 1)))
        return np.append(word_keys, pair_keys), np.append(owners(self.bounds), owners(pair_bounds))


def search_terms(texts: Sequence[str], analyzer: Analyzer) -> SearchTerms:
    tokens = analyzer.tokenize(texts)
    words = _CONTENT.take(tokens.pos).nonzero()[0]
    word_keys = _word_keys(tokens, tokens.word[words], analyzer)
    pairs, pair_keys = character_pairs(tokens.normal.codes)
    start = np.concatenate([tokens.start[words], pairs])
    start, _ = tokens.normal.given_spans(start, start + 1)
    document = owners(tokens.text_starts)[start]
    return SearchTerms(
        np.concatenate([word_keys, pair_keys]), document, start - tokens.text_starts[document]
    )


def _word_keys(tokens: Tokens, words: Ints, analyzer: Analyzer) -> Keys:
    places = np.arange(len(words))
    keys = tokens.joined_keys(words).of(places, places + 1)
    # 走った finds 走る. Words in kana alone, such as する and ある, search better as written.
    has_kanji = tokens.words.script[words] & Script.KANJI > 0
    inflected = (singles.INFLECTED.take(tokens.words.pos[words]) & has_kanji).nonzero()[0]
    keys[inflected] = _base_keys(tokens, words[inflected], analyzer)
    return keys


def _base_keys(tokens: Tokens, words: Ints, analyzer: Analyzer) -> Keys:
    """Of each word's dictionary form. The dictionary is slow, so it is asked once for a word."""
    used, inverse = np.unique(words, return_inverse=True)
    numbers, lexicon = used.tolist(), analyzer.lexicon
    known: dict[int, int] = tokens.memo.setdefault(SearchTerms, {})
    if new := [word for word in numbers if word not in known]:
        bases = [singles.describe(tokens, word, lexicon).key for word in new]
        known.update(zip(new, string_keys(bases).tolist(), strict=True))
    return np.array([known[word] for word in numbers], np.uint64)[inverse]


def character_pairs(codes: NDArray[np.uint32]) -> tuple[Ints, Keys]:
    """Where each telling pair of a normal text starts, and its key."""
    script = scripts.of_characters(codes)
    lower = lower_codes(codes).astype(np.uint64)
    is_letter = (script > 0) | (lower == ord("ー"))
    # Pairs of Latin letters or of hiragana match almost any text.
    is_telling = is_letter & (script & (Script.LATIN | Script.HIRAGANA) == 0)
    pairs = (is_letter[:-1] & is_letter[1:] & (is_telling[:-1] | is_telling[1:])).nonzero()[0]
    return pairs, lower[pairs] * _PAIR_FIRST + lower[pairs + 1] * _PAIR_SECOND
