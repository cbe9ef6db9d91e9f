"""Subtitles, mail, slides, books, and the formats that are refused."""

import base64
import zipfile
from email.message import EmailMessage

import pytest
from support.reading import read_one

from jtfidf import InputError, InputWarning


def cues(texts, mark=".", gap=0):
    return "".join(
        f"{i + 1}\n00:00:{5 * i:02}{mark}000 --> 00:00:{5 * i + 5 - gap:02}{mark}000 align:start\n"
        f"{text}\n\n"
        for i, text in enumerate(texts)
    )


@pytest.mark.parametrize(
    ("texts", "said"),
    [
        (
            ["再生可能エネ", "ルギーを\n広げます", "風車も建てる。"],
            "再生可能エネルギーを広げます\n風車も建てる。",
        ),
        (["{\\an8}<i>R&amp;D</i>は<ruby>要<rt>かなめ</rt></ruby>だ"], "R&Dは要だ"),
        (["<v 司会>港の", "<v 司会>話です</v>", "<v.a 田中>はい"], "司会：港の話です\n田中：はい"),
        (
            [" \n港に<00:00:01.000><c>風車</c>", "港に風車\nが建つ", "が建つ\n予定"],
            "港に風車が建つ予定",
        ),
        (["港に", "港に風車", "港に風車が建つ"], "港に風車が建つ"),
        (
            ["明日は運動会", "弁当と駐車場\n週末のエネ", "ルギー"],
            "明日は運動会\n弁当と駐車場\n週末のエネルギー",
        ),
        (["答えは", "42", "です"], "答えは42です"),
        (["（田中）風車", "（佐藤）漁業"], "（田中）風車\n（佐藤）漁業"),
    ],
)
@pytest.mark.parametrize("name", ["a.vtt", "a.srt", "a.txt"])
def test_subtitles(tmp_path, name, texts, said):
    text = cues(texts, ",") if name == "a.srt" else f"WEBVTT\n\n{cues(texts)}NOTE 下書き\n"
    assert read_one(tmp_path / name, text.replace("\n", "\r\n")).text == said


def test_a_pause_parts_cues_unless_the_sentence_goes_on(tmp_path):
    text = cues(["週末", "駐車場を", "広げる", "広げる"], gap=3)
    assert read_one(tmp_path / "a.srt", text).text == "週末\n駐車場を広げる\n広げる"


@pytest.mark.parametrize("name", ["a.eml", "1709607600"])
def test_mail_in_iso_2022_jp_with_windows_characters(tmp_path, name):
    words = b"\x1b$B-!|b\x1b(I1]\x1b(B" + "の件".encode("iso2022_jp")
    mail = b"Subject: Re: =?ISO-2022-JP?B?%s?=\r\nMIME-Version: 1.0\r\n" % base64.b64encode(words)
    mail += b"Content-Type: text/plain; charset=ISO-2022-JP\r\n\r\n" + words
    record = read_one(tmp_path / name, mail)
    assert (record.title, record.text) == ("①髙ｱﾝの件", "①髙ｱﾝの件")


@pytest.mark.parametrize("has_plain", [True, False])
def test_a_mail_is_read_once_and_without_attachments(tmp_path, has_plain):
    mail = EmailMessage()
    mail["Subject"], mail["Date"] = "駐車場について" * 9, "Tue, 05 Mar 2024 12:00:00 +0900"
    mail.set_content("駐車場が狭い。" * has_plain)
    mail.add_alternative("<style>p{}</style><p>駐車場が<b>狭い</b>。", subtype="html")
    mail.add_attachment("添付の文書", filename="見積.txt")
    mail.add_attachment(b"", "image", "png", filename="logo.png", disposition="inline", cid="<a>")
    with pytest.warns(InputWarning, match="attachment 見積.txt: save it") as warned:
        record = read_one(tmp_path / "a.eml", bytes(mail))
    assert len(warned) == 1
    assert (record.title, record.text) == ("駐車場について" * 9, "駐車場が狭い。")
    assert record.metadata["date"].startswith("2024-03-05")


def test_flowed_mail_with_a_raw_subject(tmp_path):
    mail = (
        "Subject: 相談\nContent-Type: text/plain; format=flowed; delsp=yes\n\n駐車 \n場の件\n以上"
    )
    record = read_one(tmp_path / "a.eml", mail)
    assert (record.title, record.text) == ("相談", "駐車場の件\n以上")


def test_flowed_lines_are_joined_only_at_one_depth_of_quotation(tmp_path):
    body = ">> 前の \n>> 便り \n> 明日 \n> ですか \nはい \nそうです \n-- \n田中"
    mail = f"Content-Type: text/plain; charset=utf-8; format=flowed; delsp=yes\n\n{body}"
    text = read_one(tmp_path / "a.eml", mail).text
    assert text == ">> 前の便り \n> 明日ですか \nはいそうです \n-- \n田中"


def read_archive(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return read_one(path)


def test_slides(tmp_path):
    def slide(shown=1, **shapes):
        form = '<sp><nvSpPr><nvPr><ph type="{}"/></nvPr></nvSpPr><p><r><t>{}</t></r></p></sp>'
        inner = "".join(form.format(*shape) for shape in shapes.items())
        return f'<sld xmlns="p" show="{shown}">{inner}</sld>'

    def relations(*targets):
        each = (f'<Relationship Id="r{i}" Target="{to}"/>' for i, to in enumerate(targets))
        return f"<Relationships>{''.join(each)}</Relationships>"

    order = "".join(f'<sldId id="9" r:id="r{i}"/>' for i in (1, 0, 2))
    members = {
        "ppt/presentation.xml": f'<p xmlns:r="r"><sldIdLst>{order}</sldIdLst></p>',
        "ppt/_rels/presentation.xml.rels": relations("s/a.xml", "/ppt/s/b.xml", "s/c.xml"),
        "ppt/s/a.xml": slide(title="課題", sldNum="2"),
        "ppt/s/b.xml": slide(ctrTitle="洋上風力", body="港の話"),
        "ppt/s/c.xml": slide(0, body="没の案"),
        "ppt/s/_rels/a.xml.rels": relations("../notesSlides/a.xml", "../d.xml").replace(
            'Id="r1"', 'Id="r1" Type="x/diagramData"'
        ),
        "ppt/d.xml": "<d><t><p><r><t>調査</t></r></p></t><t><p><r><t>着工</t></r></p></t></d>",
        "ppt/s/_rels/b.xml.rels": relations(),
        "ppt/notesSlides/a.xml": slide(body="漁業に触れる"),
    }
    record = read_archive(tmp_path / "a.pptx", members)
    assert (record.title, record.text) == ("洋上風力", "- 港の話\n# 課題\n調査\n着工\n漁業に触れる")


def test_struck_and_raised_text_on_a_slide(tmp_path):
    runs = [("500", 'strike="sngStrike"'), ("10", 'strike="noStrike" baseline="0"')]
    runs += [("3", 'baseline="30000"'), ("円のCO", ""), ("2", 'baseline="-25000"')]
    inner = "".join(f"<r><rPr {settings}/><t>{text}</t></r>" for text, settings in runs)
    members = {
        "ppt/presentation.xml": '<p xmlns:r="r"><sldIdLst><sldId r:id="a"/></sldIdLst></p>',
        "ppt/_rels/presentation.xml.rels": '<all><Relationship Id="a" Target="a.xml"/></all>',
        "ppt/a.xml": f'<sld xmlns="p"><sp><p>{inner}</p></sp></sld>',
    }
    assert read_archive(tmp_path / "a.pptx", members).text == "10³円のCO2"


def test_epub(tmp_path):
    items = "".join(f'<item id="{n}" href="{n}.xhtml" media-type="text/html"/>' for n in "ab")
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="o/p.opf"/></container>',
        "o/p.opf": f"""<package><metadata><title>峠</title></metadata><manifest>{items}</manifest>
            <spine><itemref idref="b"/><itemref idref="a"/></spine></package>""",
        "o/a.xhtml": "<title/><p>茶屋に着いた。</p>",
        "o/b.xhtml": "<p><ruby>旅人<rt>たびびと</rt></ruby>が歩く。</p>",
    }
    record = read_archive(tmp_path / "a.epub", members)
    assert (record.title, record.text) == ("峠", "旅人が歩く。\n茶屋に着いた。")
    with pytest.raises(InputError, match="DRM"):
        read_archive(tmp_path / "a.epub", members | {"META-INF/encryption.xml": '"o/a.xhtml"'})


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.xml", "<記事>猫</記事>", r"\.xml file"),
        ("feed", '<?xml version="1.0"?><rss/>', r"\.xml file"),
        ("a.parquet", b"", r"\.parquet file"),
        ("part-0", b"PAR1\x15\x04", r"\.parquet file"),
        ("a.txt", b"\x89PNG\r\n\x1a\n", r"\.png file"),
        ("a.txt", b"{\\rtf1\\ansi", r"\.rtf file"),
        ("a.odt", b"PK\x03\x04", r"\.odt file"),
        ("a.ppt", b"", r"\.ppt file"),
        ("a.csv", b"PK\x03\x04\x14\0", "ZIP or Office"),
    ],
)
def test_a_format_that_is_not_read_is_named(tmp_path, name, content, kind):
    with pytest.raises(InputError, match=kind) as caught:
        read_one(tmp_path / name, content)
    assert "encoding" not in str(caught.value)


def test_a_plain_body_that_only_points_to_the_html(tmp_path):
    mail = EmailMessage()
    mail.set_content("このメールはHTML形式です。")
    mail.add_alternative("<p>港では洋上風力発電の部品を運ぶ岸壁の整備が始まる。", subtype="html")
    text = read_one(tmp_path / "a.eml", bytes(mail)).text
    assert text == "港では洋上風力発電の部品を運ぶ岸壁の整備が始まる。"


def test_a_page_that_is_named_like_a_workbook(tmp_path):
    with pytest.raises(InputError, match=r"HTML or XML.*save it as \.xlsx"):
        read_one(tmp_path / "a.xls", "\ufeff<html><table><tr><td>本文</table></html>")


def test_a_short_reply_is_a_line_of_its_own(tmp_path):
    said = read_one(tmp_path / "a.srt", cues(["はい", "はい", "2024"], gap=1)).text
    assert said == "はい\nはい\n2024"
