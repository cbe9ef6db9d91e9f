"""Normal width and form for MeCab, with a way back to the text as it was given.

Whole-text NFKC is slow and harms some characters (①概要 → 1概要, Java™ → JavaTM), so each
distinct character is decided once and a table does the rest.
"""

import unicodedata
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.words import background, lookalikes
from jtfidf.analysis.words.folding import term_keys
from jtfidf.core.arrays import Ints, offsets, ranges
from jtfidf.core.keys import code_points
from jtfidf.core.regex import regex

_UNSEEN, _RESIZED = 0, 1  # No normal text holds these two code points.
_table = np.zeros(0x110000, np.uint32)
_SAME_MEANING = {
    "～": "〜",
    "‐": "-",
    "‑": "-",
    "−": "-",
    "’": "'",
    "＝": "=",
    # CO₂ is CO2.
    **dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True)),
} | lookalikes.RADICALS
# 八街(やちまた)市, 大植(おおうえ)良太: newspapers put a reading inside the word.
_INNER_READING = regex(r"\((?<=[一-鿿々]\()[ぁ-んー]{2,10}\)(?=[一-鿿])")
_USUAL_WORD = 650
"""In rarity: once in three million words."""


@dataclass(frozen=True)
class NormalText:
    text: str
    codes: NDArray[np.uint32]
    origins: Ints | None
    """For each character and for the end, its index in the given text. None if nothing moved."""
    stops: Ints | None
    """And where the character before it ends there, which differs across a dropped reading."""

    def given_spans(self, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        if self.origins is None or self.stops is None:
            return starts, ends
        return self.origins[starts], np.maximum(self.stops[ends], self.origins[ends - 1] + 1)

    def places(self, given: Ints) -> Ints:
        """Where these indices of the given text lie in the normal one."""
        return given if self.origins is None else self.origins.searchsorted(given)


def normalize(text: str) -> NormalText:
    given = code_points(text)
    codes = _table.take(given)
    if codes.min(initial=2) == _UNSEEN:
        for code in set(given[codes == _UNSEEN].tolist()):
            form = _normal_form(chr(code))
            _table[code] = ord(form) if len(form) == 1 else _RESIZED
        codes = _table.take(given)
    resized = (codes == _RESIZED).nonzero()[0].tolist()
    origins = None
    if resized:
        codes, origins = _resize(text, codes, resized)
    normal = codes.tobytes().decode("utf-32-le")
    if corrections := lookalikes.corrections(normal, codes):
        codes[list(corrections)] = list(corrections.values())
        normal = codes.tobytes().decode("utf-32-le")
    return _without_readings(NormalText(normal, codes, origins, origins))


def _without_readings(normal: NormalText) -> NormalText:
    if not (readings := [match.span() for match in _INNER_READING.finditer(normal.text)]):
        return normal
    # 症状(めまい)改善: a word that people write in kana says something of its own.
    kana = [normal.text[start + 1 : end - 1] for start, end in readings]
    starts, ends = np.array(readings)[background.rarity(term_keys(kana)) > _USUAL_WORD].T
    origins = np.arange(len(normal.text) + 1) if normal.origins is None else normal.origins
    stops, is_kept = origins.copy(), np.ones(len(origins), bool)
    stops[ends], is_kept[ranges(starts, ends - starts)] = origins[starts], False
    codes = normal.codes[is_kept[:-1]]
    return NormalText(codes.tobytes().decode("utf-32-le"), codes, origins[is_kept], stops[is_kept])


def normalize_all(strings: list[str]) -> list[str]:
    """The normal form of many short strings, each on one line."""
    parts = normalize("\n".join(strings)).text.split("\n")
    if len(parts) == len(strings):
        return parts
    return [normalize(string).text.replace("\n", " ") for string in strings]


def _normal_form(character: str) -> str:
    category = unicodedata.category(character)
    # NUL would end MeCab's input and a lone surrogate cannot be encoded: both break the line.
    if category in ("Cc", "Cs", "Zl", "Zp"):
        return "\n"
    # 葛 + variation selector + 飾区, デー + zero-width space + タ: the word goes on.
    if category in ("Cf", "Mn") or character in "ﾞﾟ":
        return ""
    if character in _SAME_MEANING:
        return _SAME_MEANING[character]
    # ｻ, Ａ, ﬁ, Ⅲ and the radical ⼈ of PDFs are folded; ①, ™, ㎡, ² and … are not.
    is_width_variant = "\uff01" <= character <= "\uffee" or "\u2e80" <= character <= "\u2fdf"
    if is_width_variant or category in ("Lu", "Ll", "Lo", "Nd", "Nl", "Zs"):
        return unicodedata.normalize("NFKC", character)
    return character


def _resize(
    text: str, codes: NDArray[np.uint32], resized: list[int]
) -> tuple[NDArray[np.uint32], Ints]:
    forms = [_normal_form(text[place]) for place in resized]
    sizes = np.ones(len(codes) + 1, np.int64)
    sizes[resized] = [len(form) for form in forms]
    starts = offsets(sizes)[resized].tolist()
    origins = np.arange(len(sizes)).repeat(sizes)
    codes = codes[origins[:-1]]
    for place, start, form in zip(resized, starts, forms, strict=True):
        if form:
            codes[start : start + len(form)] = code_points(form)
        elif start:
            # ﾊ + ﾞ → バ, テ + U+3099 → デ
            composed = unicodedata.normalize("NFKC", chr(codes[start - 1]) + text[place])
            if len(composed) == 1:
                codes[start - 1] = ord(composed)
    return codes, origins
