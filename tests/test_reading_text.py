"""The formats that hold one document, folders, and encodings."""

import gzip
import lzma

import pytest
from support.files import write_article

import jtfidf
from jtfidf import InputError

TITLE = "洋上風力の現在"
TEXT = "政府は再生可能エネルギーの導入を進める。\n港では風車の組み立てが始まった。"


def read_one(path, content=None, **options):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    (record,) = jtfidf.read(path, **options)
    return record


@pytest.mark.parametrize("suffix", ["md", "html", "docx"])
def test_title_and_text(tmp_path, suffix):
    write_article(path := tmp_path / f"a.{suffix}", TITLE, TEXT)
    record = read_one(path)
    assert (record.title, record.text.split()) == (TITLE, TEXT.split())


@pytest.mark.parametrize(("suffix", "pack"), [("gz", gzip.compress), ("xz", lzma.compress)])
def test_compressed(tmp_path, suffix, pack):
    assert read_one(tmp_path / f"a.txt.{suffix}", pack(TEXT.encode("cp932"))).text == TEXT
    with pytest.raises(InputError, match="damaged"):
        read_one(tmp_path / f"a.txt.{suffix}", pack(TEXT.encode())[:-9])


def test_an_empty_file_is_an_empty_document(tmp_path):
    assert read_one(tmp_path / "a.txt", b"").text == ""
    assert read_one(tmp_path / "a.txt", b"\n").text == "\n"


@pytest.mark.parametrize("width", [20, 37, 40])
def test_text_wrapped_in_mid_word(tmp_path, articles, width):
    paragraphs = articles[0].text.split("\n")
    lines = [line[i : i + width] for line in paragraphs for i in range(0, len(line), width)]
    record = read_one(tmp_path / "a.txt", "\n".join(lines))
    assert jtfidf.Analyzer()(record.text) == jtfidf.Analyzer()(articles[0].text)


def test_a_list_of_headings_is_not_taken_for_wrapped_text(tmp_path):
    text = "再生可能エネルギー市場\n大規模言語モデル研究会\n" * 3
    assert read_one(tmp_path / "a.txt", text).text == text


def test_aozora(tmp_path):
    rule = "-" * 55
    text = f"""峠の茶屋\n名無しの作者\n\n{rule}
【テキスト中に現れる記号について】\n\n《》：ルビ\n{rule}
［＃３字下げ］一［＃「一」は中見出し］
　古い｜提灯《ちょうちん》を※［＃「てへん＋丑」、第4水準2-12-93］じ、旅人《たびびと》は笑った。\n
底本：「架空全集」架空書房\n入力：誰か\n"""
    record = read_one(tmp_path / "a.txt", text.encode("cp932"))
    assert (record.title, record.metadata) == ("峠の茶屋", {"author": "名無しの作者"})
    assert record.text == "一\n　古い提灯を扭じ、旅人は笑った。"


def test_markdown(tmp_path):
    text = """---\ntitle: "no"\ndate: 2024/3/5\ntags: [a, b]\n---
## 見出し\n\nこれは**「強調」**で、[リンク](https://example.com)と`Vue`と![代替](a.png)。\n
```python\nsecret()\n```\n\n<!-- 下書き -->\n\n| 列 | 値 |\n|---|---|\n| 猫 | a &lt; b |\n"""
    record = read_one(tmp_path / "a.md", text)
    assert (record.title, record.metadata) == ("no", {"date": "2024-03-05", "tags": ["a", "b"]})
    assert record.text.split("\n\n") == [
        *("## 見出し", "これは「強調」で、リンクとVueと。", "列\t値\n猫\ta < b")
    ]


def test_a_folder(tmp_path):
    for name in ("経済/b.txt", "経済/深い/a.md", "z.txt", ".hidden.txt", ".git/a.txt", "a.png"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(TEXT, "utf-8")
    with pytest.warns(jtfidf.InputWarning, match="passed over 1 file of") as caught:
        found = [(record.id, record.metadata.get("category")) for record in jtfidf.read(tmp_path)]
    assert found == [("z.txt", None), ("経済/b.txt", "経済"), ("経済/深い/a.md", "経済")]
    assert len(caught) == 1


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", bytes(range(256)), "binary file"),
        ("a.docx", b"not a zip", "damaged"),
        ("a.xls", b"", "empty"),
        ("a.md", b"---\ntitle: [\n---\n", "front matter"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read_one(tmp_path / name, content)


@pytest.mark.parametrize(
    ("name", "content", "kept"),
    [
        ("a.md", "本文[^1]。\n\n[^1]: 量子暗号の話。", "本文。\n\n量子暗号の話。"),
        ("a.md", "HTMLの<pre>要素は整形済みだ。", "要素は整形済みだ。"),
        ("a.md", "---\n# 半導体の輸出\n---\n本文", "半導体の輸出"),
        ("a.txt", "源氏物語の研究\n底本：大島本\n\n本稿では写本を比べる。", "写本"),
        ("a.txt", "ゴッホの代表作《ひまわり》が公開された。", "ひまわり"),
        ("a.txt", "政府、半導体工場に追加支援\n日銀、マイナス金利を解除\n" * 2, "支援\n日銀"),
    ],
    ids=lambda value: value[-5:],
)
def test_text_that_only_looks_like_markup_is_kept(tmp_path, name, content, kept):
    assert kept in read_one(tmp_path / name, content).text


@pytest.mark.parametrize("margin", ["", "> ", "　"])
def test_wrapped_mail(tmp_path, margin):
    body = "ご相談の工場の屋根に設置する再生可能エネルギー設備について、見積書と工程表を送ります。"
    lines = [margin + body[start : start + 20] for start in range(0, len(body), 20)]
    mail = ["田中様", "", *lines, "", "https://example.com/" + "a" * 70, "-" * 60, "営業部 佐藤"]
    assert f"田中様\n\n{margin}{body}\n" in read_one(tmp_path / "a.txt", "\n".join(mail)).text


@pytest.mark.parametrize(
    "lines",
    [
        [
            "品数が少ない。増やしてほしいのは総菜",
            "通路が狭い。特に混んで困るのは月曜日",
            "店員が親切だ。一番良かったのは鮮魚店",
            "お米が高い。安くしてほしいのは日用品",
        ],
        [
            "政府、半導体の新工場を支援へ",
            "日銀、来春にも追加の利上げも",
            "首相「賃上げの流れを全国に」",
        ],
        ["Parking is hard to find. Mostly weekends", "Staff were kind. Best of all the bakery"] * 2,
    ],
    ids=["answers", "headlines", "english"],
)
@pytest.mark.parametrize("copies", [1, 20])
def test_lines_of_one_length_that_stand_alone_are_not_joined(tmp_path, lines, copies):
    text = "\n".join(lines * copies)
    assert read_one(tmp_path / "a.txt", text).text == text


def test_mail_wrapped_between_phrases(tmp_path):
    lines = ["先日ご相談した設備について、", "見積書と工程表を", "本日お送りします。"]
    mail = "\n".join(["田中様", *lines, "営業部", "佐藤"])
    assert read_one(tmp_path / "a.txt", mail).text == f"田中様\n{''.join(lines)}\n営業部\n佐藤"


def test_wrapped_english(tmp_path):
    lines = ["The price of power rose again in", "the spring, and the government", "promised help."]
    assert read_one(tmp_path / "a.txt", "\n".join(lines)).text == " ".join(lines)


COLOPHON = (
    "\n\n底本：「架空全集」\n入力：誰か\n校正：誰か\n作ったのは、ボランティアの皆さんです。\n"
)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("※［＃始め二重山括弧、1-1-52］茶の本※［＃終わり二重山括弧、1-1-53］を", "《茶の本》を"),
        ("※［＃「口＋加」、U+5496、12-3］※［＃「口＋非」、U+5561、12-3］《コーヒー》", "咖啡"),
        ("山※［＃「山＋鳥」、12-3］川", "山〓川"),
        ("いろ／＼としみ／″＼、ちょい／＼", "いろいろとしみじみ、ちょいちょい"),
        (f"一作目。{COLOPHON}二作目。", "一作目。\n\n\n二作目。"),
    ],
    ids=["escapes", "unicode", "no code", "repeats", "two works"],
)
def test_aozora_notation(tmp_path, written, meant):
    assert read_one(tmp_path / "a.txt", f"題\n作者\n\n{written}{COLOPHON}").text == meant


def test_a_web_novel_loses_its_ruby_and_keeps_its_brackets(tmp_path):
    text = "古い｜魔導書《グリモア》で勇者《ゆうしゃ》は《火炎魔法》を得た。"
    assert read_one(tmp_path / "a.txt", text).text == "古い魔導書で勇者は《火炎魔法》を得た。"


@pytest.mark.parametrize(
    "text",
    [
        "新曲《さくら》、童謡《ふるさと》、合唱曲《ひかり》を歌う。",
        "読書メモ\n\n底本：青空文庫による。\n主人公の迷いを論じる。",
    ],
    ids=["titles", "source"],
)
def test_aozoras_signs_are_text_in_other_files(tmp_path, text):
    assert read_one(tmp_path / "a.txt", text).text == text


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("<div>\n気温 < 5度の朝と、湿度 > 8割の夜\n</div>", "気温 < 5度の朝と、湿度 > 8割の夜"),
        ("<p>a<bのとき、かつc>dのとき</p>", "a<bのとき、かつc>dのとき"),
        ("型は List<String> で、<b>太字</b>にする。", "型は List<String> で、太字にする。"),
        ('図<img alt="a > b" src=a.png>と<Note />表', "図と表"),
        (
            "前置き。\n\n    字下げした段落だ。\n\n次。\n\n    run()  # 実行する。",
            "前置き。\n\n字下げした段落だ。\n\n次。",
        ),
        ("---\ntitle: 題\n...\n本文。\n\n---\n\n続き。", "本文。\n\n続き。"),
    ],
    ids=["spaced", "unspaced", "generic", "tags", "indented", "yaml dots"],
)
def test_markdown_tells_text_from_markup(tmp_path, written, meant):
    assert read_one(tmp_path / "a.md", written).text == meant


def test_headings_between_whole_paragraphs_are_not_joined(tmp_path):
    paragraph = "画面は明るく、屋外でも文字がよく読める。" * 4
    text = f"新機能が利用可能に\n{paragraph}\n電池の持ちは二倍に\n{paragraph}"
    assert read_one(tmp_path / "a.txt", text).text == text


def test_spaces_at_the_ends_of_lines_change_nothing(tmp_path):
    assert read_one(tmp_path / "a.txt", TEXT.replace("\n", " \t\n") + " ").text == TEXT


@pytest.mark.parametrize(
    ("full", "following"),
    [
        ("■屋根に置く太陽光発電設備の点検と交換時期", "設備は十年で交換する。"),
        ("太陽光発電設備を屋根に置く場合の点検の手順", "太陽光発電は点検が要る。"),
        ("屋根に置く発電設備の点検と交換時期【解説】", "設備は十年で交換する。"),
        ("屋根に置く設備は十年で交換します。（佐藤）", "次回は蓄電池を扱う。"),
        ("屋根に置く太陽光発電設備の点検と交換の時期", "【関連情報】"),
        ("屋根に置く太陽光発電設備の点検と交換の時期", "費用：十万円"),
    ],
)
def test_a_heading_or_an_item_that_fills_the_margin(tmp_path, full, following):
    body = (
        "工場の屋根に設置する再生可能エネルギー設備について、見積書と工程表をまとめてお送りします。"
    )
    wrapped = "\n".join(body[start : start + 21] for start in range(0, len(body), 21))
    text = read_one(tmp_path / "a.txt", "\n".join([wrapped, full, following, wrapped])).text
    assert text.split("\n") == [body, full, following, body]


def test_markdown_keeps_fenced_prose_and_drops_the_marks_of_extensions(tmp_path):
    text = "```\n知事の談話です。\n```\n\n```ruby\n港 = 1\n```\n\n> [!NOTE]\n> 風に注意。\n\n"
    text += '$$\n\\frac{a}{b}\n$$\n\n{{< figure src="a.png" >}}\n\n{% include ad.html %}\n'
    assert read_one(tmp_path / "a.md", text).text == "知事の談話です。\n\n風に注意。"


@pytest.mark.parametrize(
    "lines",
    [
        ["今年の冬も町の選手がバン", "クーバーで開く大会のメダ", "ル獲得を目指す。"],
        ["町は来春に新型（開発コー", "ド名：港）を試験する計画", "を発表した。"],
    ],
)
def test_a_short_text_shows_its_wrapping_by_cut_words(tmp_path, lines):
    assert read_one(tmp_path / "a.txt", "\n".join(lines)).text == "".join(lines)


@pytest.mark.parametrize("suffix", ["html", "md"])
@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("参加費は<del>500</del><ins>300</ins>円", "参加費は300円"),
        ("会場は<s>東京<strike>都</strike></s><strike>京都</strike>大阪", "会場は大阪"),
        ('会場は<span style="text-decoration:line-through">東京</span>大阪', "会場は大阪"),
        ("約10<sup>3</sup>個、10<sup>-6</sup>秒、101<sub>2</sub>", "約10³個、10⁻⁶秒、101₂"),
        ('<b>2023</b><sup><a href="#n">1</a></sup>年に増加<sup>2</sup>30人', "2023¹年に増加²30人"),
        ("CO<sub>2</sub>と30m<sup>2</sup>と1<sup>st</sup>", "CO2と30m2と1st"),
    ],
)
def test_struck_raised_and_lowered_text(tmp_path, suffix, markup, text):
    assert read_one(tmp_path / f"a.{suffix}", markup).text == text


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("会場は~~東京~~大阪、~~500~~300円", "会場は大阪、300円"),
        ("会場は~~「東京」~~大阪", "会場は大阪"),
        ("**Python**3とiPhone**15**は*速い*", "Python3とiPhone15は速い"),
        ("**2*3*4の箱**と`a**b**`", "2*3*4の箱とa**b**"),
        ("[案内][a]と[図]\n\n[a]: Home\n[図]: 図/a.png\n[b]: https://example.com", "案内と図"),
        *(
            (same, same)
            for same in (
                "2**10と2**20とx**2",
                "2*3*4の箱と(a+b)*c*d",
                "2 ** 10と2 ** 20",
                "10~12時と1~3時",
                "[注]: 雨天中止",
                "[日時]: 3/5",
            )
        ),
    ],
)
def test_markdown_marks_and_what_only_looks_like_them(tmp_path, markdown, text):
    assert read_one(tmp_path / "a.md", markdown).text == text


def test_wrapped_english_keeps_only_its_own_hyphens(tmp_path):
    wrapped = (
        "The plan of the govern-\nment is by now a well-\nknown answer to the price of\npower."
    )
    text = "The plan of the government is by now a well-known answer to the price of power."
    assert read_one(tmp_path / "a.txt", wrapped).text == text


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("@[card](https://example.com)\n![図](a.png =250x)\n以上です。", "以上です。"),
        ("<aside>\n締切は**明日**、箱は2*3*4です。\n</aside>", "締切は明日、箱は2*3*4です。"),
        ("> |項目|内容|\n> |-|-|\n> |曜日|水曜|**木曜**|", "項目\t内容\n曜日\t水曜|木曜"),
    ],
)
def test_markdown_embeds_boxes_and_wide_rows(tmp_path, markdown, text):
    assert read_one(tmp_path / "a.md", markdown).text == text


@pytest.mark.parametrize("text", ["すご~~い！また行きた~~い", "10~~20人、30~~40人"])
def test_tildes_that_draw_a_line_strike_nothing_out(tmp_path, text):
    assert read_one(tmp_path / "a.md", text).text == text
