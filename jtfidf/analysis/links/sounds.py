"""Whether katakana may be the reading of Latin letters."""

from jtfidf.core.regex import regex

_SOUNDS = {
    "アイウエオヤユヨワ": "AEIOUYWVXHLMNFSR",
    "カキクケコ": "CKQ",
    "ガギグゲゴ": "G",
    "サシスセソ": "SCTP",
    "ザジズゼゾ": "ZJGDX",
    "タチツテト": "TC",
    "ダデド": "D",
    "ナニヌネノ": "NK",
    "ハヒフヘホ": "HFPW",
    "バビブベボヴ": "BV",
    "パピプペポ": "P",
    "マミムメモ": "M",
    "ラリルレロ": "RLW",
}
INITIALS = {kana: letters for row, letters in _SOUNDS.items() for kana in row}
"""The letters with which an English word that starts with each katakana may be spelt."""
_CONSONANTS = {
    kana: regex(f"([{letters}])\\1?")
    for row, letters in _SOUNDS.items()
    if not row.startswith("ア")
    for kana in row
}
_NEVER_SILENT = regex("[BFJMPVZ]")


def sounds_like(katakana: str, latin: str) -> bool:
    """The same first sound, and the same consonants in their order, but for one in five."""
    rest, missed = latin.upper(), 0
    if rest[0] not in INITIALS.get(katakana[0], "") or len(latin) > 2.5 * len(katakana):
        return False
    consonants = [_CONSONANTS[kana] for kana in katakana if kana in _CONSONANTS]
    for consonant in consonants:
        if found := consonant.search(rest):
            missed += len(_NEVER_SILENT.findall(rest, 0, found.start()))
            rest = rest[found.end() :]
        else:
            missed += 1
    return 4 * (missed + len(_NEVER_SILENT.findall(rest))) < len(consonants)
