"""Plain text, including the notation of Aozora Bunko."""

import re
from collections.abc import Iterator

from jtfidf.reading.decoding import Source
from jtfidf.reading.records import Columns, Record
from jtfidf.reading.wrapping import unwrap

_AOZORA = re.compile(
    r"^【テキスト中に現れる記号について】|^底本：(?s:.{0,2000}?)(?:^入力：|青空文庫)", re.MULTILINE
)
_LEGEND = re.compile(r"^-{20,}\n+[【［].{0,3000}?^-{20,}\n", re.MULTILINE | re.DOTALL)
_COLOPHON = re.compile(r"^(?:底本：|［＃本文終わり］)", re.MULTILINE)
# 所々｜丹塗《にぬり》
_MARKED_RUBY = re.compile(r"｜([^｜《\n]{1,50})《[^》\n]{1,50}》")
# 下人《げにん》; but 代表作《ひまわり》 is a title, so it takes several to tell.
_RUBY = re.compile(r"(?<=[一-鿿々ヶ])《[ぁ-んー]{1,50}》")
_FEWEST_RUBIES = 3
_ANY_RUBY = re.compile(r"｜|《[^《》\n]{1,100}》")
_NOTE = re.compile(r"※?［＃[^［］\n]*(?:［[^［］\n]*］[^［］\n]*)*］")
# ※［＃「てへん＋丑」、第4水準2-12-93］ names a character by its plane, row and cell in JIS X 0213.
_RARE_CHARACTER = re.compile(r"※［＃[^［］\n]{0,100}?([12])-(\d\d?)-(\d\d?)[^［］\n]{0,30}］")


def read_text(source: Source, columns: Columns) -> Iterator[Record]:
    text = source.text()
    if _AOZORA.search(text):
        yield _aozora(text)
        return
    text, signs = _MARKED_RUBY.subn(r"\1", _without_notes(text))
    if signs or len(_RUBY.findall(text)) >= _FEWEST_RUBIES:
        text = _RUBY.sub("", text)
    yield Record(None, "", unwrap(text))


def _without_notes(text: str) -> str:
    return _NOTE.sub("", _RARE_CHARACTER.sub(_rare_character, text))


def _aozora(text: str) -> Record:
    text = _COLOPHON.split(_LEGEND.sub("\n", text, count=1), maxsplit=1)[0]
    text = _ANY_RUBY.sub("", _without_notes(text))
    heading, _, body = text.strip("\n").partition("\n\n")
    lines = heading.split("\n")
    if not body.strip() or len(lines) > 5 or "。" in heading:
        return Record(None, "", text)
    return Record(None, lines[0], body.strip("\n"), {"author": " ".join(lines[1:])})


def _rare_character(match: re.Match[str]) -> str:
    plane, row, cell = map(int, match.groups())
    code = b"\x8f" * (plane - 1) + bytes([0xA0 + min(row, 95), 0xA0 + min(cell, 95)])
    return code.decode("euc_jis_2004", "ignore")
