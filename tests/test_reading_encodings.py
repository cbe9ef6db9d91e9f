"""Bytes to text."""

import pytest
from support.reading import read_one

from jtfidf import InputError

TEXT = "政府は再生可能エネルギーの導入を進める。\n港では風車の組み立てが始まった。"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc-jp", "iso-2022-jp"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(tmp_path, encoding, newline):
    assert read_one(tmp_path / "a.txt", TEXT.replace("\n", newline).encode(encoding)).text == TEXT


def test_what_people_call_shift_jis_has_windows_characters(tmp_path):
    text = f"①髙橋の話。{TEXT}"
    assert read_one(tmp_path / "a.txt", text.encode("cp932")).text == text
    assert read_one(tmp_path / "a.txt", encoding="Shift_JIS").text == text


def test_text_is_never_garbled(tmp_path):
    mixed = TEXT.encode() * 20 + TEXT.encode("cp932")
    with pytest.raises(InputError, match=r"a\.txt: .*encoding"):
        read_one(tmp_path / "a.txt", mixed)
    with pytest.raises(InputError, match=r"line 21: .*--encoding"):
        read_one(tmp_path / "a.txt", encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "euc-jp", "iso-2022-jp"])
@pytest.mark.parametrize("shift", range(3))
def test_a_file_longer_than_the_sample_that_tells_its_encoding(tmp_path, encoding, shift):
    text = "x" * shift + TEXT * 15_000
    assert read_one(tmp_path / "a.txt", text.encode(encoding)).text == text


@pytest.mark.parametrize("label", ["Shift_JIS", "Windows-31J", "x-sjis"])
def test_a_declared_charset_counts(tmp_path, label):
    page = f'<meta charset="{label}"><p>ｱﾝｹｰﾄ ﾃﾞｰﾀ'.encode("cp932")
    assert read_one(tmp_path / "a.html", page).text == "ｱﾝｹｰﾄ ﾃﾞｰﾀ"
    assert read_one(tmp_path / "a.html", encoding=label).text == "ｱﾝｹｰﾄ ﾃﾞｰﾀ"


@pytest.mark.parametrize(
    ("label", "text"), [("gb2312", "中国的大学"), ("windows-1252", "café"), ("big5", "台灣的大學")]
)
def test_a_declared_foreign_charset(tmp_path, label, text):
    assert (
        read_one(tmp_path / "a.html", f"<meta charset={label}><p>{text}".encode(label)).text == text
    )


def test_a_page_saved_again_as_utf_8_keeps_its_old_declaration(tmp_path):
    assert read_one(tmp_path / "a.html", "<meta charset=Shift_JIS><p>東京の空").text == "東京の空"


@pytest.mark.parametrize("encoding", [None, "euc-jp"])
def test_euc_jp_has_windows_characters(tmp_path, encoding):
    data = TEXT.encode("euc_jp") + b"\xad\xa1\xfc\xe2\xf9\xf5"
    assert read_one(tmp_path / "a.txt", data, encoding=encoding).text == f"{TEXT}①髙﨑"


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("gb2312", "来年の春から、大学で日本文化を学ぶことにしました。"),
        ("gb2312", "わたしは、これからも大学のみなさんといっしょにがんばっていきたいです。" * 9),
        ("gb2312", "いつもの客が、いつものように店に来ている。"),
        ("gb2312", "ゴミの量もへって、いやなにおいもしなくなりました。"),
        ("gb2312", "きのうは、みんなで「おはよう」とあいさつをしました。"),
        ("gb2312", "今年中国的大学招收了更多留学生。"),
        ("shift_jis_2004", "夏の朝は、庭の木から蟬の声が聞こえてきます。"),
        ("euc_jis_2004", "停電した夜は、蠟燭の明かりで食事をしました。"),
        ("big5", "台灣的大學今年招收了更多留學生。"),
        ("euc-kr", "한국의 대학은 올해 더 많은 유학생을 받았다."),
    ],
)
def test_another_encoding_is_not_turned_into_wrong_kanji(tmp_path, encoding, text):
    with pytest.raises(InputError, match="--encoding"):
        read_one(tmp_path / "a.txt", text.encode(encoding))
    assert read_one(tmp_path / "a.txt", encoding=encoding).text == text


@pytest.mark.parametrize("name", [b"\xfb\xfc", b"\xee\xe0", b"\xfa\x5c"])
def test_windows_kanji_are_not_doubted(tmp_path, name):
    data = TEXT.encode("cp932") + name + "橋さん".encode("cp932")
    assert read_one(tmp_path / "a.txt", data).text == data.decode("cp932")


def test_iso_2022_jp_has_windows_characters(tmp_path):
    data = TEXT.encode("iso2022_jp") + b"\x1b$B-!\x1b(I1\x1b(B"
    assert read_one(tmp_path / "a.txt", data, encoding="iso-2022-jp").text == f"{TEXT}①ｱ"
    with pytest.raises(InputError, match="--encoding"):
        read_one(tmp_path / "a.txt")
