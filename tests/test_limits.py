"""Input past each limit is refused, and the refusal names the limit."""

import gzip
import subprocess
import sys
import zipfile

import openpyxl
import pytest

import jtfidf
from jtfidf.reading import limits

TOO_LONG = "あ" * (limits.MAX_CHARACTERS + 1)


@pytest.mark.parametrize(
    ("name", "content", "limit"),
    [
        ("a.txt", TOO_LONG, "10,000,000 characters"),
        ("a.csv", f"id,text\n1,{TOO_LONG}", "10,000,000 characters"),
        ("a.jsonl", f'{{"text": "{TOO_LONG}"}}', "10,000,000 characters"),
        ("a.jsonl", '{"text": "", "a": ' + "[" * 101 + "1" + "]" * 101 + "}", "100 levels"),
        ("a.json", "[" * 100_000, "100 levels"),
        ("a.md", ">" * 200 + " 猫", "100 levels"),
        ("a.md", "---\na: " + "[" * 5000 + "\n---\n", "100 levels"),
        ("a.html", "<div>" * 100_000, "1,000 levels"),
    ],
    ids=lambda value: value[:8],
)
def test_size_and_nesting(tmp_path, name, content, limit):
    (tmp_path / name).write_text(content, "utf-8")
    with pytest.raises(jtfidf.InputError, match=f"{name}: .*{limit}"):
        list(jtfidf.read(tmp_path / name))


def test_unpacked_size(tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(b"\n" * 2**20) * 300)
    with (
        zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as member,
    ):
        member.write(bytes(limits.MAX_UNPACKED_BYTES + 1))
    for name in ("a.jsonl.gz", "a.docx"):
        with pytest.raises(jtfidf.InputError, match="256 MB"):
            list(jtfidf.read(tmp_path / name))


def test_one_far_cell(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1000000"] = "text", "猫"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(jtfidf.InputError, match="20,000,000 cells"):
        list(jtfidf.read(tmp_path / "a.xlsx"))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_five_million_characters_on_one_line_within_two_gigabytes(tmp_path, articles):
    import resource

    text = "".join(article.text for article in articles).replace("\n", "")
    (tmp_path / "a.txt").write_text((text * 1000)[:5_000_000], "utf-8")
    printed = subprocess.check_output(
        [sys.executable, "-m", "jtfidf", "keywords", tmp_path / "a.txt"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30)),
    )
    assert len(printed.splitlines()) == 11
