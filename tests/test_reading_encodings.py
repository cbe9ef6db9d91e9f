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
