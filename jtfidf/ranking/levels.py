"""Parts of speech and scripts in an order, so that one threshold parts those that act alike."""

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.words.pos import NOUNS, POS_COUNT, Pos, Script, any_of


def _levels(*groups: tuple[int, ...]) -> NDArray[np.uint8]:
    """Each group is one level, from 1. All others are 0."""
    table = np.zeros(POS_COUNT, np.uint8)
    for level, parts in enumerate(groups, 1):
        table[list(parts)] = level
    return table


OF_WORD = _levels(
    (Pos.ADVERBIAL_NOUN, Pos.UNIT_NOUN, Pos.LOOSE),
    (Pos.ADJECTIVAL_NOUN,),
    (Pos.SUFFIX, Pos.VERBAL_SUFFIX, Pos.PREFIX, Pos.ADJECTIVAL),
    (Pos.NOUN,),
    (Pos.VERBAL_NOUN,),
    (Pos.PLACE,),
    (Pos.SURNAME, Pos.GIVEN_NAME, Pos.PERSON),
    (Pos.NAME, Pos.UNKNOWN, Pos.LISTED, Pos.LISTED_ALONE, Pos.SYNONYM),
    (Pos.LATIN,),
)
_NOUNS = tuple((NOUNS & ~any_of(Pos.LOOSE)).nonzero()[0].tolist())
BEFORE = _levels(
    (Pos.OF,),
    (Pos.OBJECT, Pos.SUBJECT, Pos.PARTICLE),
    (Pos.DOT, Pos.AND, Pos.SYMBOL),
    _NOUNS,
    (Pos.SUFFIX, Pos.VERBAL_SUFFIX, Pos.ADJECTIVAL_SUFFIX),
    (Pos.VERB, Pos.DO, Pos.COPULA, Pos.OTHER, Pos.ADJECTIVE),
    (Pos.TOPIC, Pos.COMMA),
    (Pos.PERIOD, Pos.BRACKET),
    (Pos.QUOTE,),
    (Pos.LINE_END,),
)
AFTER = _levels(
    (Pos.DO, Pos.COPULA),
    (Pos.LINE_END, Pos.PERIOD, Pos.SYMBOL),
    (Pos.SUFFIX, Pos.VERBAL_SUFFIX, Pos.ADJECTIVAL_SUFFIX),
    _NOUNS,
    (Pos.OBJECT, Pos.SUBJECT),
    (Pos.PARTICLE, Pos.COMMA, Pos.DOT),
    (Pos.AND, Pos.OF),
    (Pos.TOPIC,),
    (Pos.BRACKET, Pos.UNBRACKET, Pos.UNQUOTE, Pos.HONORIFIC),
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

OF_KIND = np.argsort([Kind.TERM, Kind.PLACE, Kind.ORGANIZATION, Kind.NAME, Kind.PERSON])
