"""How rare each word is in general Japanese."""

from functools import cache
from itertools import chain

import numpy as np

from jtfidf.analysis.words.folding import line_keys, term_keys
from jtfidf.core.arrays import Bools, Ints, Keys, key_order, lengths_of, run_bounds
from jtfidf.core.keys import KeySet, code_points
from jtfidf.data.general_words import words_by_rarity

UNLISTED = 850
"""The rarity of a word that the list lacks. Rarity is −100 · log10(frequency); の is 128."""

_RAREST_PHRASE = 900


@cache
def _table() -> tuple[KeySet, Ints, Bools]:
    buckets = words_by_rarity()
    frequencies = (10 ** (np.arange(len(buckets)) / -100)).repeat(lengths_of(buckets))
    codes = code_points(b"\n".join([*chain.from_iterable(buckets), b""]).decode())
    keys, is_long = line_keys(codes)
    order = key_order(keys)
    firsts = run_bounds(keys[order])[:-1]
    summed = np.add.reduceat(frequencies[order], firsts)
    # The last value serves the index -1 of a missing word.
    rarities = np.append(np.rint(-100 * np.log10(summed)), UNLISTED).astype(np.int16)
    return KeySet(keys[order[firsts]]), rarities, is_long[order[firsts]]


def rarity(keys: Keys) -> Ints:
    words, rarities, _ = _table()
    return rarities[words.find(keys)]


def ends_long(word: str) -> bool:
    """Whether the commonest spelling of a listed word has a final ー."""
    words, _, is_long = _table()
    return bool(is_long[words.find(term_keys([word]))[0]])


def rarity_of_either(first: Keys, second: Keys) -> Ints:
    """The rarity of a word that has these two spellings: 子ども and 子供 together."""
    one, other = rarity(first), rarity(second)
    summed = np.rint(-100 * np.log10(10 ** (one / -100) + 10 ** (other / -100)))
    return np.where(
        (first == second) | (np.maximum(one, other) == UNLISTED), np.minimum(one, other), summed
    ).astype(np.int16)


def phrase_rarity(listed: Ints, rarest_word: Ints, all_words: Ints, words: Ints) -> Ints:
    """A phrase's own rarity where the list has it (冷蔵庫), and otherwise one from its words."""
    # The words of a phrase attract each other, so it is less rare than their product.
    derived = np.clip(all_words * 3 // 5, rarest_word, _RAREST_PHRASE)
    return np.where(words == 1, rarest_word, np.where(listed < UNLISTED, listed, derived))
