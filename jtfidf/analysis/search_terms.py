"""What search indexes: words, so that variants match, and character pairs, so that parts do.

A saved index holds these keys, so a change to them needs a new `RULES_VERSION`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.phrases import singles
from jtfidf.analysis.words import scripts
from jtfidf.analysis.words.folding import lower_codes
from jtfidf.analysis.words.pos import CONTENT, Pos, Script, any_of
from jtfidf.analysis.words.tokens import Tokens
from jtfidf.core.arrays import Ints, Keys, owners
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


def search_terms(texts: Sequence[str], analyzer: Analyzer) -> SearchTerms:
    tokens = analyzer.tokenize(texts)
    words = _CONTENT.take(tokens.pos).nonzero()[0]
    places = np.arange(len(words))
    word_keys = tokens.joined_keys(tokens.word[words]).of(places, places + 1)
    # 走った finds 走る. Words in kana alone, such as する and ある, search better as written.
    has_kanji = tokens.script[words] & Script.KANJI > 0
    inflected = (singles.INFLECTED.take(tokens.pos[words]) & has_kanji).nonzero()[0]
    word_keys[inflected] = _base_keys(tokens, tokens.word[words[inflected]], analyzer)

    pairs, pair_keys = character_pairs(tokens.normal.codes)
    start = np.concatenate([tokens.start[words], pairs])
    start, _ = tokens.normal.given_spans(start, start + 1)
    document = owners(tokens.text_starts)[start]
    return SearchTerms(
        np.concatenate([word_keys, pair_keys]), document, start - tokens.text_starts[document]
    )


def _base_keys(tokens: Tokens, words: Ints, analyzer: Analyzer) -> Keys:
    """Of each word's dictionary form. The dictionary is slow, so it is asked once for a word."""
    distinct, inverse = np.unique(words, return_inverse=True)
    numbers, lexicon = distinct.tolist(), analyzer.lexicon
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
