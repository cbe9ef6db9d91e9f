"""Word documents."""

import sys

import docx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from support.files import write_article
from support.reading import read_one

from jtfidf import InputWarning


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def read_paragraph(tmp_path, content, notes=""):
    document = docx.Document()
    document.styles.add_style("Secret", 2).font.hidden = True
    document.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w')}>{content}</w:p>"))
    blob = f"<w:footnotes {nsdecls('w')}>{notes}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), "application/xml", blob, document.part.package)
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(tmp_path / "a.docx")
    return read_one(tmp_path / "a.docx").text


def field(*codes):
    inner = "".join(f"<w:instrText>{code}</w:instrText>" for code in codes)
    return f'<w:r><w:fldChar w:fldCharType="begin"/>{inner}<w:fldChar w:fldCharType="end"/></w:r>'


RAISED = '<w:vertAlign w:val="superscript"/>'
BOX = f"<w:txbxContent><w:p>{run('囲み')}</w:p></w:txbxContent>"


@pytest.mark.parametrize(
    ("middle", "text"),
    [
        ("<w:r><w:cr/></w:r>", "防災\n訓練"),
        ("<w:r><w:ptab/></w:r>", "防災\n訓練"),
        (field(r"EQ \* jc2 \o\ad(\s\up 9(", "ひなん", "),避難)"), "防災避難訓練"),
        (field("PAGE"), "防災訓練"),
        (
            f"<w:r><w:ruby><w:rt>{run('ひなん')}</w:rt><w:rubyBase>{run('避難')}</w:rubyBase>"
            "</w:ruby></w:r>",
            "防災避難訓練",
        ),
        (f"<w:ins>{run('避難')}</w:ins><w:del><w:r><w:br/></w:r></w:del>", "防災避難訓練"),
        (run("秘密", "<w:vanish/>"), "防災訓練"),
        (run("消火", "<w:strike/>") + run("救助", "<w:dstrike/>"), "防災訓練"),
        (run("避難", '<w:strike w:val="false"/>'), "防災避難訓練"),
        (run("10") + run("1", RAISED) + run("2", RAISED), "防災10¹²訓練"),
        (run("5m") + run("2", RAISED), "防災5m2訓練"),
        (run("秘密", '<w:rStyle w:val="Secret"/>'), "防災訓練"),
        (run("避難", '<w:vanish w:val="0"/>'), "防災避難訓練"),
        (f"<w:r>{BOX}<Fallback>{BOX}</Fallback></w:r>", "防災訓練\n囲み"),
    ],
)
def test_what_stands_inside_a_paragraph(tmp_path, middle, text):
    assert read_paragraph(tmp_path, run("防災") + middle + run("訓練")) == text


def test_footnotes_follow_the_text(tmp_path):
    notes = "".join(
        f'<w:footnote w:id="{number}"><w:p>{run(text)}</w:p></w:footnote>'
        for number, text in enumerate(["消した文の注", "市の調査による。"])
    )
    content = run("本文") + '<w:r><w:footnoteReference w:id="1"/></w:r>'
    assert read_paragraph(tmp_path, content, notes) == "本文\n市の調査による。"


def test_tables_and_a_title_of_two_lines_far_down(tmp_path):
    document = docx.Document()
    for _ in range(12):
        document.add_paragraph()
    document.add_heading("令和6年度\n公園管理計画", 0)
    document.add_paragraph("前")
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, "左右", strict=True):
        cell.text = text
    document.add_paragraph("後")
    document.save(tmp_path / "a.docx")
    record = read_one(tmp_path / "a.docx")
    assert (record.title, record.text) == ("令和6年度 公園管理計画", "前\n左\t右\n後")


def test_the_words_of_smartart(tmp_path):
    document = docx.Document()
    document.add_paragraph("工程")
    blob = "<d><pt><t><p><r><t>海底</t></r><r><t>調査</t></r></p></t></pt></d>".encode()
    part = Part(PackURI("/word/diagrams/data1.xml"), "application/xml", blob, document.part.package)
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.DIAGRAM_DATA)
    document.save(tmp_path / "a.docx")
    assert read_one(tmp_path / "a.docx").text == "工程\n海底調査"


def test_it_needs_no_extra(tmp_path, monkeypatch):
    write_article(tmp_path / "a.docx", "港", "風車が建つ。")
    for name in ("docx", "lxml", "selectolax.lexbor"):
        monkeypatch.setitem(sys.modules, name, None)
    assert read_one(tmp_path / "a.docx").text == "風車が建つ。"


def test_a_document_of_pictures_is_reported(tmp_path):
    with pytest.warns(InputWarning, match="no text was found.*OCR"):
        assert read_paragraph(tmp_path, "<w:r><w:drawing/></w:r>") == ""


def control(content, setting="<w:showingPlcHdr/>"):
    return f"<w:sdt><w:sdtPr>{setting}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (control(run("入力してください")), ""),
        (control(run("総務"), '<w:showingPlcHdr w:val="0"/>'), "総務"),
        (field(r"eq \o\ac(○,印)"), "印"),
        (field(r"eq \o\ac(○,21)") + run("3階"), "(21)3階"),
        (field(r"eq \o(\s\up 6(株式),\s\do 2(会社))"), "株式会社"),
    ],
)
def test_controls_and_overlaid_characters(tmp_path, content, text):
    assert read_paragraph(tmp_path, run("欄：") + content) == f"欄：{text}"


def test_a_cell_that_spans_columns_leaves_the_others_under_their_headers(tmp_path):
    document = docx.Document()
    table = document.add_table(2, 3)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "部署"
    table.cell(0, 2).text = "人数"
    for cell, text in zip(table.rows[1].cells, ["本社", "経理", "4"], strict=True):
        cell.text = text
    document.save(tmp_path / "a.docx")
    assert read_one(tmp_path / "a.docx").text == "部署\t\t人数\n本社\t経理\t4"
