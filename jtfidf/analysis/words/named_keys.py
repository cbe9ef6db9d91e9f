"""The key of a term that a user names: a stop word, a synonym, a term to look up."""

from collections.abc import Sequence
from itertools import pairwise

from jtfidf.analysis.words.folding import fold, term_keys
from jtfidf.analysis.words.normalize import normalize_all
from jtfidf.analysis.words.tokens import Tokens
from jtfidf.core.arrays import Keys


def key_strings(tokens: Tokens) -> list[str]:
    """For each text, the keys of all its words, joined."""
    keys = [tokens.key_strings[word] for word in tokens.word.tolist()]
    return ["".join(keys[start:end]) for start, end in pairwise(tokens.text_bounds.tolist())]


def parsed_keys(tokens: Tokens) -> Keys:
    """The key of each text as one phrase: 子ども服 has the key of 子供服."""
    return tokens.joined_keys(tokens.word).of(tokens.text_bounds[:-1], tokens.text_bounds[1:] - 1)


def literal_keys(terms: Sequence[str]) -> Keys:
    """The key that each term has when it is tagged as a name."""
    return term_keys(map(fold, normalize_all(list(terms))))
