"""Headings, lists and tables come through every reader alike."""

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from support.reading import read_one

import jtfidf
from jtfidf.reading.numerals import numeral

LINES = [
    "## 旅費",
    "社員は次の手順で精算する。",
    "1. 申請書を書く",
    "2. 領収書を貼る",
    "- 新幹線は指定席まで",
    "地域\t宿泊費\t日当",
    "東京\t\t2000円",
]
MARKDOWN = """## 旅費\n社員は次の手順で精算する。\n\n1. 申請書を書く\n1. 領収書を貼る\n
* 新幹線は指定席まで\n\n|地域|宿泊費|日当|\n|-|-|-|\n|東京||2000円|"""
PAGE = """<h2>旅費</h2><p>社員は次の手順で精算する。<ol><li>申請書を書く<li><p>領収書を貼る</ol>
<ul><li>新幹線は指定席まで</ul>
<table><tr><th>地域<th>宿泊費<th>日当<tr><td><p>東京</p><td><td>2000円<br></table>"""


def lines(record):
    return list(filter(None, record.text.split("\n")))


def test_every_format_gives_the_same_lines_and_no_marks_as_keywords(tmp_path):
    document = docx.Document()
    document.add_heading("旅費", 2)
    document.add_paragraph(LINES[1])
    for line, style in zip(LINES[2:5], ["List Number", "List Number", "List Bullet"], strict=True):
        document.add_paragraph(line.split()[1], style)
    for row, line in zip(document.add_table(2, 3).rows, LINES[5:], strict=True):
        for cell, text in zip(row.cells, line.split("\t"), strict=True):
            cell.text = text
    document.save(tmp_path / "a.docx")
    for name, content in (("a.md", [MARKDOWN]), ("a.html", [PAGE]), ("a.docx", [])):
        record = read_one(tmp_path / name, *content)
        assert lines(record) == LINES
        assert all(term.isalpha() for term in jtfidf.keywords(record.text, top=None).terms)


def test_the_numbers_of_a_page(tmp_path):
    page = '<ol start="3"><li>甲<ol type="a"><li>乙</ol><li value="7">丙<li>①丁<li></ol><p>後'
    assert read_one(tmp_path / "a.html", page).text == "3. 甲\n  a. 乙\n7. 丙\n①丁\n\n後"


def test_word_counts_by_level_and_restarts(tmp_path):
    document = docx.Document()
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>'
        f'<w:lvlText w:val="{form}"/></w:lvl>'
        for depth, (style, form) in enumerate([("decimal", "第%1条"), ("aiueoFullWidth", "(%2)")])
    )
    design, w = '<w:abstractNumId w:val="90"/>', nsdecls("w")
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    for xml in (
        f'<w:abstractNum {w} w:abstractNumId="90">{levels}</w:abstractNum>',
        f'<w:num {w} w:numId="91">{design}</w:num>',
        f'<w:num {w} w:numId="92">{design}{restart}</w:num>',
    ):
        document.part.numbering_part.element.append(parse_xml(xml))
    for name, depth in [(91, 0), (91, 1), (91, 1), (91, 0), (91, 1), (92, 0), (0, 0)]:
        numbering = document.add_paragraph("文")._p.get_or_add_pPr().get_or_add_numPr()
        numbering.get_or_add_numId().val, numbering.get_or_add_ilvl().val = name, depth
    document.save(tmp_path / "a.docx")
    markers = [line[:-1].strip() for line in lines(read_one(tmp_path / "a.docx"))]
    assert markers == ["第1条", "(ア)", "(イ)", "第2条", "(ア)", "第1条", ""]


@pytest.mark.parametrize(
    ("number", "style", "written"),
    [
        (115, "japaneseCounting", "百十五"),
        (20, "japaneseCounting", "二十"),
        (49, "upperRoman", "XLIX"),
        (12, "decimalFullWidth", "１２"),
        (21, "decimalEnclosedCircle", "21"),
    ],
)
def test_numerals(number, style, written):
    assert numeral(number, style) == written
