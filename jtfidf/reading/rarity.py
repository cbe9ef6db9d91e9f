"""How rare a spelling is, for the few choices that only the words can settle."""

from functools import cache

from jtfidf.data.general_words import words_by_rarity

UNLISTED = 900


@cache
def _rarities() -> dict[bytes, int]:
    return {word: rarity for rarity, words in enumerate(words_by_rarity()) for word in words}


def rarity(word: str) -> int:
    """−100 · log10 of its frequency."""
    return _rarities().get(word.encode(), UNLISTED)
