"""Whether one of two nearly equal texts denies what the other says. It goes by spelling alone."""

import re
from collections import Counter

from jtfidf.core.regex import regex

# The end of a word, and what may deny it or the next: 戻|っていない, 説明|は不十分
_WORD_AND_ENDING = regex("([^ぁ-ん不非未無]{0,2})([ぁ-ん不非未無]+|$)")
# 戻らない, 戻りません and 戻らず, but not まず, わずか or 非常に
_NEGATION = regex("な(?:い|く|かっ|けれ)|ません|(?<![まは])ず(?![っつかれら])|[不未無]|非(?!常)")
# 回復が見られない may also be written 回復がみられない, but 客が少なく is not 客がほぼなく.
_LONE_KANJI = regex("(?<=(.[ぁ-ん]))(?![不非未無])[一-鿿](?!な)(?=([ぁ-ん]{2}))")


def differ_by_negation(one: str, other: str) -> bool:
    """A word that both have is denied in one. An added sentence may have a negation of its own."""
    if not _NEGATION.search(one) and not _NEGATION.search(other):
        return False
    own, theirs = _negations(_spelled_as(one, other)), _negations(_spelled_as(other, one))
    return not {word for word, _ in own - theirs}.isdisjoint(word for word, _ in theirs - own)


def _spelled_as(text: str, other: str) -> str:
    """With kana for a lone kanji, where the other text has kana between the same characters."""

    def spelling(kanji: re.Match[str]) -> str:
        before, after = kanji.groups()
        if before + kanji[0] + after in other:
            return kanji[0]
        kana = re.search(f"{re.escape(before)}([ぁ-ん]{{1,3}}){after}", other)
        return kana[1] if kana else kanji[0]

    return _LONE_KANJI.sub(spelling, text)


def _negations(text: str) -> Counter[tuple[str, int]]:
    """Each word with the number of negations after it."""
    return Counter(
        (word, len(_NEGATION.findall(ending))) for word, ending in _WORD_AND_ENDING.findall(text)
    )
