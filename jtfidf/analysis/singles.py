"""Terms that are one word: `unit="word"`, and verbs and adjectives in dictionary form."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from jtfidf.analysis.kinds import NAMES, NOUNS, Kind, Script, any_of
from jtfidf.analysis.lexicon import Lexicon
from jtfidf.analysis.occurrences import Occurrences
from jtfidf.analysis.phrases.runs import Phrases
from jtfidf.analysis.tagger import parts_of_speech
from jtfidf.analysis.tokens import Tokens
from jtfidf.arrays import ranges
from jtfidf.keys import string_keys

_VERBS = any_of(Kind.VERB, Kind.VERB_STEM, Kind.DO)
INFLECTED = _VERBS | any_of(Kind.ADJECTIVE)
_LISTED = any_of(Kind.LISTED, Kind.LISTED_ALONE)
KINDS_OF_PART = {
    "名詞": NOUNS,
    "固有名詞": NAMES,
    "動詞": _VERBS,
    "形容詞": any_of(Kind.ADJECTIVE),
    "形状詞": any_of(Kind.ADJECTIVAL),
    "副詞": any_of(Kind.ADVERB),
}


class Description(NamedTuple):
    base: str
    pos: str
    key: str


def describe(tokens: Tokens, word: int, lexicon: Lexicon) -> Description:
    line = tokens.lines[word].split("\t")
    surface, tag = line[0].lstrip(" "), int(line[1])
    kind = tokens.words.kind[word]
    if tag < 0 or NOUNS[kind]:
        pos = "名詞" if NOUNS[kind] or kind == Kind.DIGITS else "記号"
        return Description(line[3] if len(line) > 3 else surface, pos, surface)
    with lexicon.lock:
        lemma, base = lexicon.tagger.look_up(surface, tag) or (surface, surface)
        tag = lexicon.tagger.meant_id(surface, tag)
    # わかる is 分かる, but 撮る is not 取る although the dictionary gives them one lemma.
    key = base if tokens.words.script[word] & Script.KANJI else lemma
    return Description(base, parts_of_speech()[tag].partition(",")[0], key)


def add_single_words(tokens: Tokens, phrases: Phrases | None, parts: Iterable[str]) -> Phrases:
    """Add the words of these parts of speech that no phrase holds."""
    kinds = np.any([KINDS_OF_PART[part] for part in parts], axis=0)
    if phrases is None:
        words = kinds.take(tokens.kind).nonzero()[0]
        return Phrases(words, words + 1, np.zeros(len(words), bool), tokens.kind)
    is_free = (kinds & ~NOUNS).take(tokens.kind)
    is_free[ranges(phrases.first, phrases.after - phrases.first)] = False
    words = is_free.nonzero()[0]
    return phrases.with_more(words, words + 1, are_titles=False)


def respell(
    tokens: Tokens, found: Occurrences, lexicon: Lexicon, *, inflected: bool
) -> tuple[Occurrences, dict[int, str]]:
    """走っ is shown as 走る, and a synonym under its name. Also returns these spellings by key."""
    first_word = tokens.word[found.member[found.first]]
    kind = tokens.words.kind[first_word]
    is_inflected = INFLECTED.take(kind) & found.is_whole & inflected
    places = ((found.after - found.first == 1) & (is_inflected | _LISTED.take(kind))).nonzero()[0]
    words, inverse = np.unique(first_word[places], return_inverse=True)
    described = [describe(tokens, word, lexicon) for word in words.tolist()]
    bases = [word.base for word in described]
    spellings, keys = string_keys(bases), string_keys([word.key for word in described])
    key, spelling = found.key.copy(), found.spelling.copy()
    key[places] = np.where(is_inflected[places], keys[inverse], key[places])
    spelling[places] = spellings[inverse]
    return replace(found, key=key, spelling=spelling), dict(
        zip(spellings.tolist(), bases, strict=True)
    )
