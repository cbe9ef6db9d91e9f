"""What the wording on both sides of a line break says about it, in text files and PDFs alike."""

import re

from jtfidf.core.regex import regex
from jtfidf.reading.rarity import UNLISTED, rarity

CONTINUES = regex(
    # エネルギ⏎ー, 導入⏎を
    r"[、。，．）」』ー々ぁぃぅぇぉっゃゅょんァィゥェォッャュョンを]"
    # 政府⏎は導入, 進め⏎た。 But お客, ご当地 and あ、 begin a line.
    r"|(?![おごあえ])[ぁ-ん][一-鿿ァ-ヶ、，「]|[ぁ-ん]{1,3}[。．]"
    # 発表⏎した, 進め⏎ている
    r"|[るれ]|[らり]れ|てい|てお|[しきい]て|した(?!が|ま)|する|され|ま[すせ]|まし|です|であ|いる"
    r"|とい[うっ]|とし|とな|に[はもよな]|につい|など|ため[、にの]|こと[がはをもにで]"
)
# 導入を進め、⏎
CANNOT_END = regex(r"[、，「『（(]\Z")
# （開発コー⏎ド名：港）, but not before the item 1）
_IN_BRACKETS = regex(
    r"「[^「」]*\n[^「」]*」|『[^『』]*\n[^『』]*』|（[^（）]*\n(?!\d+）)[^（）]*）"
)
# ウイル⏎ス, 購⏎入
_SCRIPTS = ("[ァ-ヶー]+", "[一-鿿々]+")
_WORD, _RARER = 2.0, 2.0
"""On the Zipf scale: once in ten million words, and a hundred times as rare."""


def is_inside_sentence(line: str, following: str) -> bool:
    """Whether no answer or headline could end or begin here."""
    return bool(CONTINUES.match(following) or CANNOT_END.search(line[-1:]))


def is_inside_word(line: str, following: str) -> bool:
    """Whether the katakana or the kanji that meet here are, all together, one known word."""
    return any(
        (cut := re.search(f"({script})\n({script})", f"{line[-20:]}\n{following[:20]}"))
        and rarity(cut[1] + cut[2]) < UNLISTED
        for script in _SCRIPTS
    )


def is_in_brackets(line: str, following: str) -> bool:
    return bool(_IN_BRACKETS.search(f"{line[-40:]}\n{following[:40]}"))


def is_inside_term(line: str, following: str) -> bool:
    return is_in_brackets(line, following) or is_inside_word(line, following)


def is_hyphenated(line: str, following: str) -> bool:
    """govern-⏎ment has its hyphen only for the break, but well-⏎known has its own."""
    cut = re.search(r"([A-Za-z]{2,})[-‐]\n([a-z]+)", f"{line[-30:]}\n{following[:30]}")
    if not cut:
        return False
    from wordfreq import zipf_frequency

    whole, *halves = (zipf_frequency(word, "en") for word in (cut[1] + cut[2], cut[1], cut[2]))
    # Some people write longterm, but few beside those who write long and term.
    return min(halves) < _WORD or (whole > 0 and min(halves) - whole < _RARER)
