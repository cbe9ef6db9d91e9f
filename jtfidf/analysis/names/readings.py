"""How a term is read, in katakana, where that is known and not a guess."""

import re
from functools import lru_cache

import numpy as np

from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.words.folding import fold
from jtfidf.analysis.words.known import Fact, facts_of
from jtfidf.analysis.words.tagger import read_aloud
from jtfidf.core.keys import string_keys
from jtfidf.core.locks import fork_safe_lock
from jtfidf.core.regex import regex
from jtfidf.data import loader

OFFSET_BITS = 24
"""The low bits of an entry of `reading_keys` say where its reading starts in `readings`."""

_BEFORE_KATAKANA = 0x30A0
_LONGEST_READING = 100
_AS_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_KANA = regex("[ぁ-ゖァ-ヶー]+")
_KANJI = regex("[㐀-鿿豈-﫿々ヶ]")
_MOST_KANJI = 10
_UNSPOKEN = regex("[・= \u3000]")
_READING = fork_safe_lock()


def packed(reading: str) -> bytes:
    """A byte for each katakana, and then 0."""
    return bytes([*(ord(kana) - _BEFORE_KATAKANA for kana in reading), 0])


@lru_cache(maxsize=1 << 14)
def reading_of(term: str, kind: int) -> str | None:
    term = _UNSPOKEN.sub("", term)
    if _KANA.fullmatch(term):
        return term.translate(_AS_KATAKANA)
    with _READING:
        words = read_aloud(term[:_LONGEST_READING])
    if not words or len(term) > _LONGEST_READING:
        return None
    # 東 is アズマ or ヒガシ, and 一 is ハジメ or カズ: only a full name that is listed is sure.
    if kind == Kind.PERSON:
        return _listed(words) if _facts(term) & Fact.PERSON and len(words) > 1 else None
    pieces, start = [], 0
    while start < len(words):
        # 株式会社 + 制度: the longest listed phrase first, since it knows about ガイシャ.
        end, reading = next(
            (
                (end, reading)
                for end in range(len(words), start, -1)
                if (reading := _piece(words, start, end))
            ),
            (0, ""),
        )
        if not reading:
            return None
        pieces.append(reading)
        start = end
    return "".join(pieces)


def _piece(words: list[tuple[str, str, str]], start: int, end: int) -> str | None:
    (first, kana, part), last = words[start], words[end - 1][0]
    # 運送 + 会社, 日本 + 人, 大 + 地震: beside another word these may be read otherwise.
    is_one = end - start == 1
    if start > 0 and _facts(first) & Fact.UNSURE_ENDING and (is_one or len(first) == 1):
        return None
    if end < len(words) and is_one and _facts(last) & Fact.UNSURE_OPENING:
        return None
    if is_one and _KANA.fullmatch(first):
        return first.translate(_AS_KATAKANA)
    if is_one and kana and not part.startswith(("名詞,固有名詞", "名詞,数詞", "記号")):
        return kana
    return None if is_one and "数詞" in part else _listed(words[start:end])


def _facts(spelling: str) -> int:
    return int(facts_of(string_keys([fold(spelling)]))[0])


def _listed(words: list[tuple[str, str, str]]) -> str | None:
    spelling = "".join(word for word, _, _ in words)
    if _facts(spelling) & Fact.READS_AS_PARSED:
        return "".join(kana for _, kana, _ in words)
    keys, wanted = (
        loader.array("reading_keys"),
        int(string_keys([fold(spelling)])[0]) >> OFFSET_BITS,
    )
    place = keys.searchsorted(np.uint64(wanted << OFFSET_BITS))
    key, start = divmod(int(keys.take(place, mode="clip")), 1 << OFFSET_BITS)
    if key != wanted:
        return None
    data = loader.array("readings")[start : start + _LONGEST_READING].tobytes().partition(b"\0")[0]
    return "".join(chr(_BEFORE_KATAKANA + byte) for byte in data)


def guessed_reading(term: str) -> str:
    """Good enough to sort by. What MeCab cannot read stays as it is written."""
    with _READING:
        words = read_aloud(term[:_LONGEST_READING])
    return "".join(word if word.isascii() else kana or word for word, kana, _ in words).translate(
        _AS_KATAKANA
    )


def given_reading(term: str, kana: str) -> str | None:
    """The kana in brackets after a term, if they can be the reading of all of it."""
    term, reading = (_UNSPOKEN.sub("", each).translate(_AS_KATAKANA) for each in (term, kana))
    # 情報漏洩(ろうえい) reads only its last word.
    if any(guessed_reading(term[start:]) == reading for start in range(1, len(term))):
        return None
    kanji = _KANJI.findall(term)
    shape = "".join(".{1,4}" if letter in kanji else re.escape(letter) for letter in term)
    return reading if 0 < len(kanji) <= _MOST_KANJI and re.fullmatch(shape, reading) else None
