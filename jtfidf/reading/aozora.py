"""The notation of Aozora Bunko: ruby, the typist's notes, the legend and the colophon."""

import re
import sys

from jtfidf.core.regex import regex
from jtfidf.reading.records import Record

_LEGEND = regex(
    r"^-{20,}\n+[【［《](?:テキスト中に現れる記号|表記について|》：ルビ).{0,3000}?^-{20,}$\n?",
    re.MULTILINE | re.DOTALL,
)
_LEGEND_HEADING = regex(r"^【テキスト中に現れる記号について】", re.MULTILINE)
# An essay may name its 底本 too, but it has no typist.
_CREDITS = regex(r"^入力者?[：:].*\n+(?:校正者?[：:]|(?:.*\n){0,20}?青空文庫)", re.MULTILINE)
# It has an end of its own, because several works may have been put in one file.
_COLOPHON = regex(
    r"^(?:底本[：:]|［＃本文終わり］)(?:.{0,6000}?ボランティアの皆さんです。|.{0,6000}\Z)",
    re.MULTILINE | re.DOTALL,
)
# 所々｜丹塗《にぬり》
_MARKED_RUBY = regex(r"｜([^｜《\n]{1,50})《[^《》\n]{1,100}》")
_MARKED_KANJI = regex(r"｜[^｜《\s]{0,20}[一-鿿々]《[ぁ-ヶー]{1,50}》")
# 下人《げにん》
_KANA_RUBY = regex(r"(?<=[一-鿿々ヶ〓])《[ぁ-ヶー]{1,50}》")
_ANY_RUBY = regex(r"《[^《》\n]{1,100}》")
_NOTE = regex(r"※?［＃[^［］\n]*(?:［[^［］\n]*］[^［］\n]*)*］")
# ［＃「ここ」に傍点］, ［＃３字下げ］
_TYPISTS_NOTE = regex(r"［＃[^［］\n]{0,60}(?:傍点|字下げ|見出し|改ページ|水準|地付き)")
_RARE_CHARACTER = regex(r"※［＃((?:「[^「」\n]{0,60}」|[^［］\n]){1,150}+)］")
# 「てへん＋丑」、第4水準2-12-93 gives a plane, row and cell of JIS X 0213.
_JIS_CODE = regex(r"(?:水準|、)([12])-(\d\d?)-(\d\d?)(?![\d-])")
# 「口＋加」、U+5496、12-3
_UNICODE = regex(r"U\+([0-9A-Fa-f]{4,6})")
# いろ／＼ → いろいろ, しみ／″＼ → しみじみ
_REPEAT = regex(r"([ぁ-ゖァ-ヺ一-鿿々]{1,4})／(″?)＼")
_VOICED = str.maketrans(
    "かきくけこさしすせそたちつてとはひふへほカキクケコサシスセソタチツテトハヒフヘホ",
    "がぎぐげござじずぜぞだぢづでどばびぶべぼガギグゲゴザジズゼゾダヂヅデドバビブベボ",
)
# The notation's own signs are written as notes: ※［＃始め二重山括弧、1-1-52］ is 《. They are
# held as noncharacters, which no text has, until the markup is gone.
_SIGNS = "《》［］｜＃※／＼"
_HELD = "".join(chr(0xFDD0 + place) for place in range(len(_SIGNS)))


def is_aozora(text: str) -> bool:
    """Whether the text has a mark that only this notation has. 代表作《ひまわり》 is none."""
    marks = (_TYPISTS_NOTE, _RARE_CHARACTER, _MARKED_KANJI)
    return _is_whole_work(text) or any(mark.search(text) for mark in marks)


def _is_whole_work(text: str) -> bool:
    return bool(_LEGEND_HEADING.search(text) or ("底本" in text and _CREDITS.search(text)))


def read_aozora(text: str) -> Record:
    if not _is_whole_work(text):
        # Web novels borrow the ruby, and still use 《》 as brackets.
        return Record(None, "", _plain(text, _KANA_RUBY))
    text = _plain(_COLOPHON.sub("", _LEGEND.sub("\n", text)), _ANY_RUBY)
    heading, _, body = text.strip("\n").partition("\n\n")
    lines = heading.split("\n")
    if not body.strip() or len(lines) > 5 or "。" in heading:
        return Record(None, "", text)
    return Record(None, lines[0], body.strip("\n"), {"author": " ".join(lines[1:])})


def rare_characters(text: str) -> str:
    """※［＃「口＋加」、U+5496、12-3］ → 咖. A character with no code becomes the mark 〓."""
    return _RARE_CHARACTER.sub(_rare_character, text)


def _plain(text: str, ruby: re.Pattern[str]) -> str:
    hold = str.maketrans(_SIGNS, _HELD)
    text = _RARE_CHARACTER.sub(lambda note: _rare_character(note).translate(hold), text)
    text = ruby.sub("", _MARKED_RUBY.sub(r"\1", _NOTE.sub("", text)))
    return _REPEAT.sub(_repeated, text).translate(str.maketrans(_HELD, _SIGNS))


def _rare_character(note: re.Match[str]) -> str:
    if (code := _UNICODE.search(note[1])) and int(code[1], 16) <= sys.maxunicode:
        character = chr(int(code[1], 16))
        return "〓" if "\ud800" <= character <= "\udfff" else character
    if code := _JIS_CODE.search(note[1]):
        plane, row, cell = map(int, code.groups())
        data = b"\x8f" * (plane - 1) + bytes([0xA0 + min(row, 95), 0xA0 + min(cell, 95)])
        return data.decode("euc_jis_2004", "ignore") or "〓"
    return "〓"


def _repeated(match: re.Match[str]) -> str:
    before = match[1]
    # 代る／＼ and いろ／＼ repeat two characters, but ちょい／＼ repeats two syllables.
    size = 3 if set(before[-2:]) & set("ゃゅょャュョ") else 2
    again = before[-size:]
    return before + (again[0].translate(_VOICED) + again[1:] if match[2] else again)
