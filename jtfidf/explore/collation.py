"""五十音 order, as a Japanese dictionary has it."""

import unicodedata

from jtfidf.core.regex import regex

_LARGE = str.maketrans("ァィゥェォッャュョヮヵヶ", "アイウエオツヤユヨワカケ")
_ROWS = {
    "ア": "アカサタナハマヤラワ",
    "イ": "イキシチニヒミリヰ",
    "ウ": "ウクスツヌフムユル",
    "エ": "エケセテネヘメレヱ",
    "オ": "オコソトノホモヨロヲ",
}
_VOWEL_OF = {kana: vowel for vowel, row in _ROWS.items() for kana in row}
_LENGTHENED = regex("(.)(ー+)")


def sort_key(spoken: str) -> tuple[bool, str, list[tuple[str, int]]]:
    """Katakana first, and then what starts with a digit or a Latin letter.

    データ sorts as テエタ. Ties go ハ, バ, パ, and then ー, ァ, ア.
    """
    letters = [
        unicodedata.normalize("NFD", letter) for letter in spoken.casefold() if letter.isalnum()
    ]
    plain = "".join(letter[0] for letter in letters).translate(_LARGE)
    plain = _LENGTHENED.sub(lambda run: run[1] + _VOWEL_OF.get(run[1], run[1]) * len(run[2]), plain)
    ties = [
        (letter[1:], 0 if letter == "ー" else 1 if ord(letter[0]) in _LARGE else 2)
        for letter in letters
    ]
    return plain < "ぁ", plain, ties
