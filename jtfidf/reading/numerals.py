"""The numbers of lists, as each style writes them. The styles have Word's names."""

from string import ascii_lowercase, ascii_uppercase

_AIUEO = (
    "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン"
)
_IROHA = (
    "イロハニホヘトチリヌルヲワカヨタレソツネナラム"
    "ウヰノオクヤマケフコエテアサキユメミシヱヒモセスン"
)
_SERIES = {
    "lowerLetter": ascii_lowercase,
    "upperLetter": ascii_uppercase,
    "aiueo": _AIUEO,
    "aiueoFullWidth": _AIUEO,
    "iroha": _IROHA,
    "irohaFullWidth": _IROHA,
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
}
_KANJI = "〇一二三四五六七八九"
_DIGITS = {
    "decimalFullWidth": "０１２３４５６７８９",
    "decimalFullWidth2": "０１２３４５６７８９",
    "ideographDigital": _KANJI,
}
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN_TENS = ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc")


def numeral(number: int, style: str) -> str:
    """In digits, where the style is unknown or has no such number."""
    if 0 < number <= len(_SERIES.get(style, "")):
        return _SERIES[style][number - 1]
    if style in _DIGITS:
        return str(number).translate(str.maketrans("0123456789", _DIGITS[style]))
    if style in ("lowerRoman", "upperRoman") and 0 < number < 100:
        roman = _ROMAN_TENS[number // 10] + _ROMAN_UNITS[number % 10]
        return roman.upper() if style == "upperRoman" else roman
    if style == "japaneseCounting" and 0 < number < 1000:
        # 115 → 百十五
        places = zip(map(int, f"{number:03}"), ("百", "十", ""), strict=True)
        return "".join(
            _KANJI[digit] * (digit > 1 or not unit) + unit for digit, unit in places if digit
        )
    return {"decimalZero": f"{number:02}", "decimalEnclosedParen": f"({number})"}.get(
        style, str(number)
    )


def whole_number(written: str | None, default: int) -> int:
    """An attribute's value. Programs that show these formats ignore a bad one too."""
    digits = (written or "").strip()
    return int(digits) if digits.isdecimal() and len(digits) < 10 else default
