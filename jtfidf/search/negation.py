"""Whether one of two nearly equal texts denies what the other says. It goes by spelling alone."""

from collections import Counter

from jtfidf.core.regex import regex

# The end of a word, and what may deny it or the next: 戻|っていない, 説明|は不十分
_WORD_AND_ENDING = regex("([^ぁ-ん不非未無]{0,2})([ぁ-ん不非未無]+|$)")
# 戻らない, 戻りません and 戻らず, but not まず, わずか or 非常に
_NEGATION = regex("な(?:い|く|かっ|けれ)|ません|(?<![まは])ず(?![っつかれら])|[不未無]|非(?!常)")


def differ_by_negation(one: str, other: str) -> bool:
    """A word that both have is denied in one. An added sentence may have a negation of its own."""
    if not _NEGATION.search(one) and not _NEGATION.search(other):
        return False
    own, theirs = _negations(one), _negations(other)
    return not {word for word, _ in own - theirs}.isdisjoint(word for word, _ in theirs - own)


def _negations(text: str) -> Counter[tuple[str, int]]:
    """Each word with the number of negations after it."""
    return Counter(
        (word, len(_NEGATION.findall(ending))) for word, ending in _WORD_AND_ENDING.findall(text)
    )
