"""The kinds of word that the phrase rules tell apart."""

import numpy as np

from jtfidf.core.arrays import Bools


class Pos:
    """Plain integers, because NumPy compares them faster than members of an enum."""

    # Words that are nouns wherever they stand.
    NOUN, VERBAL_NOUN, ADJECTIVAL_NOUN, ADVERBIAL_NOUN, UNIT_NOUN = range(5)
    NAME, SURNAME, GIVEN_NAME, PERSON, PLACE, LATIN, UNKNOWN, LISTED, LISTED_ALONE, LOOSE = range(
        5, 15
    )
    # Words that belong to a phrase in some places.
    PREFIX, POLITE_PREFIX, SUFFIX, VERBAL_SUFFIX, ADVERBIAL_SUFFIX, UNIT_SUFFIX = range(15, 21)
    ADJECTIVAL_SUFFIX, HONORIFIC, ADJECTIVAL, DIGITS, NUMERAL, ORDINAL, DOT = range(21, 28)
    VERB_STEM, VERB, ADJECTIVE = range(28, 31)
    # Words that stand between phrases.
    ADVERB, DO, COPULA, TOPIC, SUBJECT, OBJECT, OF, AND, PARTICLE, OTHER = range(31, 41)
    QUOTE, UNQUOTE, BRACKET, UNBRACKET, COMMA, PERIOD, SYMBOL, ADDRESS, LINE_END = range(41, 50)
    COUNT = 50


class Script:
    """Bits, so that a phrase's scripts are those of its words together."""

    KANJI, HIRAGANA, KATAKANA, LOWER, UPPER, DIGIT = 1, 2, 4, 8, 16, 32
    LATIN = LOWER | UPPER


class Trait:
    """Bits for the few words that one rule singles out."""

    TAKES_NUMBER, TAKES_AMOUNT, COUNTS, OPENS_DATE, YEAR, FIRST_YEAR = 1, 2, 4, 8, 16, 32
    IS_FIGURE, NOMINALIZES, COMPLETES_WORD, LINKS_NAME, TAKES_TAIL = 64, 128, 256, 512, 1024
    OPTIONAL_VOWEL, MAKES_ADVERB, NUMBERS_A_NAME, FOLLOWS_AMOUNT = 2048, 4096, 8192, 16384


class Tag:
    """Stand-ins for a left context id, for words that MeCab did not cut."""

    GLUED, ADDRESS, LISTED, LISTED_ALONE, REMAINDER, LINE_END = range(-6, 0)


def any_of(*parts: int) -> Bools:
    """A table to index with an array of parts of speech."""
    table = np.zeros(Pos.COUNT, bool)
    table[list(parts)] = True
    return table


NOUNS = any_of(*range(Pos.NOUN, Pos.LOOSE + 1))
PEOPLE = any_of(Pos.SURNAME, Pos.GIVEN_NAME, Pos.PERSON)
NAMES = PEOPLE | any_of(Pos.NAME, Pos.PLACE, Pos.LISTED, Pos.LISTED_ALONE)
PREFIXES = any_of(Pos.PREFIX, Pos.POLITE_PREFIX, Pos.ORDINAL)
SUFFIXES = any_of(*range(Pos.SUFFIX, Pos.HONORIFIC + 1))
NUMBERS = any_of(Pos.DIGITS, Pos.NUMERAL)
