"""Kinds of word and scripts in an order, so that one threshold can part those that act alike."""

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.kinds import Kind, Script


def _levels(*groups: tuple[int, ...]) -> NDArray[np.uint8]:
    """Each group is one level, from 1. All other kinds are 0."""
    table = np.zeros(Kind.COUNT, np.uint8)
    for level, kinds in enumerate(groups, 1):
        table[list(kinds)] = level
    return table


OF_WORD = _levels(
    (Kind.ADVERBIAL_NOUN, Kind.UNIT_NOUN, Kind.LOOSE),
    (Kind.ADJECTIVAL_NOUN,),
    (Kind.SUFFIX, Kind.VERBAL_SUFFIX, Kind.PREFIX, Kind.ADJECTIVAL),
    (Kind.NOUN,),
    (Kind.VERBAL_NOUN,),
    (Kind.PLACE,),
    (Kind.SURNAME, Kind.GIVEN_NAME, Kind.PERSON),
    (Kind.NAME, Kind.UNKNOWN, Kind.LISTED, Kind.LISTED_ALONE),
    (Kind.LATIN,),
)
_NOUNS = tuple(range(Kind.NOUN, Kind.LOOSE))
BEFORE = _levels(
    (Kind.OF,),
    (Kind.OBJECT, Kind.SUBJECT, Kind.PARTICLE),
    (Kind.DOT, Kind.AND, Kind.SYMBOL),
    _NOUNS,
    (Kind.SUFFIX, Kind.VERBAL_SUFFIX, Kind.ADJECTIVAL_SUFFIX),
    (Kind.VERB, Kind.DO, Kind.COPULA, Kind.OTHER, Kind.ADJECTIVE),
    (Kind.TOPIC, Kind.COMMA),
    (Kind.PERIOD, Kind.BRACKET),
    (Kind.QUOTE,),
    (Kind.LINE_END,),
)
AFTER = _levels(
    (Kind.DO, Kind.COPULA),
    (Kind.LINE_END, Kind.PERIOD, Kind.SYMBOL),
    (Kind.SUFFIX, Kind.VERBAL_SUFFIX, Kind.ADJECTIVAL_SUFFIX),
    _NOUNS,
    (Kind.OBJECT, Kind.SUBJECT),
    (Kind.PARTICLE, Kind.COMMA, Kind.DOT),
    (Kind.AND, Kind.OF),
    (Kind.TOPIC,),
    (Kind.BRACKET, Kind.UNBRACKET, Kind.UNQUOTE, Kind.HONORIFIC),
)


def _script_level(bits: int) -> int:
    if bits & Script.HIRAGANA:
        return 0
    if not bits & Script.LATIN:
        return {Script.KANJI: 2, Script.KANJI | Script.KATAKANA: 3, Script.KATAKANA: 4}.get(bits, 1)
    if bits & (Script.KANJI | Script.KATAKANA):
        return 5
    return 6 if bits & Script.DIGIT else {Script.LOWER: 7, Script.LATIN: 8, Script.UPPER: 9}[bits]


OF_SCRIPT = np.array([_script_level(bits) for bits in range(64)], np.uint8)
