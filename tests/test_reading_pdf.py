"""PDF: reading order, line joins, and pages that cannot be read."""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from reportlab.lib.pdfencrypt import StandardEncryption
from support.files import write_pdf
from support.pdfs import HEIGHT, VERTICAL_FONT, Pdf, wrap, write_raw_pdf

import jtfidf
from jtfidf import InputError, InputWarning

PROSE = (
    "町は来春、駅前の旧庁舎を改修して子育て支援センターを開く。館内には図書室と相談窓口を置き、"
    "保健師が平日の夕方まで常駐する。工事費の半分は県の補助金でまかなう計画だ。"
)
OTHER = "港では洋上風力発電の部品を運ぶ岸壁の整備が始まり、地元の建設会社が受注を競っている。"
HEADLINES = [
    "図書館の開館時間延長",
    "駅前駐車場が週末満車",
    "市民体育館の改修開始",
    "給食費の無償化を検討",
]


@pytest.fixture
def pdf(tmp_path):
    return Pdf(tmp_path / "a.pdf")


def read(pdf, **options):
    if isinstance(pdf, Pdf):
        pdf.save()
    (record,) = jtfidf.read(getattr(pdf, "path", pdf), **options)
    return record.text.split("\n")


@pytest.mark.parametrize("width", [20, 37, 40])
def test_text_wrapped_in_mid_word(tmp_path, articles, width):
    for article in articles:
        write_pdf(tmp_path / "a.pdf", wrap(article.text, width))
        assert "".join(read(tmp_path / "a.pdf")).replace(" ", "") == "".join(article.text.split())
        analyze = jtfidf.Analyzer()
        assert analyze("\n".join(read(tmp_path / "a.pdf"))) == analyze(article.text)


def test_headings_paragraphs_and_items(pdf):
    pdf.put(50, 80, "子育て支援の拠点を駅前に整備する計画概要", 11.5)
    items = ["・保健師による相談窓口を平日の夕方まで開設", "・図書室"]
    pdf.put_lines(50, 100, [*wrap(f"　{PROSE}\n　{OTHER}", 21), "今後の予定", *items])
    assert read(pdf)[1:] == [PROSE, OTHER, "今後の予定", *items]


def test_an_item_with_a_hanging_indent(pdf):
    pdf.put_lines(50, 100, ["・駅前の旧庁舎を改修して子育て支援セン", "　ターを開設", "・図書室"])
    assert read(pdf) == ["・駅前の旧庁舎を改修して子育て支援センターを開設", "・図書室"]


@pytest.mark.parametrize(
    "lines",
    [
        HEADLINES * 3,
        [
            "駐車場が狭い。特に混むのは週末",
            "駐車場を広げてほしい。",
            "満足。",
            "特になし",
            "便利だ。",
        ],
        [
            "値段が高い。品数も少ない印象",
            "店員が親切。また来たい",
            "駐車場が狭い。週末は満車状態",
            "普通",
        ],
    ],
)
def test_headlines_and_answers_are_not_joined(pdf, lines):
    pdf.put_lines(50, 200, lines)
    assert read(pdf) == lines


def test_a_long_answer_is_not_taken_for_a_full_line(pdf):
    answers = [
        "客足は戻った。ただし単価は下がっている",
        "週末は混む。平日の売上は落ち込んでいる",
        "観光客が増えた。地元の客は減っている",
        "受注は堅調だ。人手が足りない",
    ]
    pdf.put_lines(50, 200, answers)
    assert read(pdf) == answers


def test_a_line_stretched_by_justifying(pdf):
    lines = wrap(PROSE, 20)
    pdf.put_lines(50, 200, [lines[0], "", *lines[1:]])
    pdf.put(50, 216, "子育て支援の拠点")
    pdf.put(150, 216, "となる複合施設として")
    assert read(pdf) == [f"{lines[0]}子育て支援の拠点 となる複合施設として{PROSE[20:]}"]


def test_a_vertical_book_with_headers_and_page_numbers(pdf):
    lines = wrap(text := PROSE * 4, 60)
    for page in range(3):
        pdf.put(60, 50, f"{page + 1}　町の歩み", 8)
        pdf.put(290, 800, f"- {page + 1} -", 8)
        pdf.vertical(540, 100, lines[2 * page : 2 * page + 2])
        pdf.showPage()
    assert read(pdf) == ["1 町の歩み", text]


def test_a_horizontal_article_beside_a_vertical_one(pdf):
    for i, line in enumerate(wrap(OTHER, 15)):
        for j, glyph in enumerate(line):
            pdf.put(500 - 17 * i, 200 + 12 * j, glyph)
    for i, line in enumerate(wrap(PROSE, 25)):
        for j, glyph in enumerate(line):
            pdf.put(50 + 12 * j, 200 + 14 * i, glyph)
    assert read(pdf) == [OTHER, PROSE]


def test_ruby_printed_between_upright_glyphs(pdf):
    for i, line in enumerate(wrap(PROSE, 20)):
        for j, glyph in enumerate(line):
            pdf.put(500 - 18 * i, 200 + 11 * j, glyph)
            for k, kana in enumerate(
                {"町": "まち", "来": "らい", "春": "しゅん", "子": "こ"}.get(glyph, "")
            ):
                pdf.put(510 - 18 * i, 195 + 11 * j + 5 * k, kana, 5)
    assert read(pdf) == [PROSE]


def test_english_is_joined_at_spaces_and_hyphens(pdf):
    lines = [
        "The town will open a new child care",
        "centre next spring in the old govern-",
        "ment hall.",
    ]
    pdf.put_lines(50, 100, lines, font="Helvetica")
    assert read(pdf) == [
        "The town will open a new child care centre next spring in the old government hall."
    ]


def test_a_vertical_font_in_tiers(pdf):
    lines = wrap(PROSE, 14)
    pdf.vertical(500, 260, lines[3:])
    pdf.vertical(500, 100, lines[:3])
    pdf.put(400, 70, "町の広報", 14)
    assert read(pdf) == ["# 町の広報", PROSE]


@pytest.mark.parametrize("by_rows", [False, True])
def test_upright_glyphs_placed_one_by_one(pdf, by_rows):
    lines = wrap(PROSE, 20)
    glyphs = [
        (500 - 16 * i, 100 + 10 * j, c) for i, line in enumerate(lines) for j, c in enumerate(line)
    ]
    for x, y, glyph in sorted(glyphs, key=lambda at: (at[1], at[0])) if by_rows else glyphs:
        shift = 6 * (glyph in "、。" and not by_rows)
        pdf.put(x + shift, y - shift, glyph)
    assert read(pdf) == [PROSE]


def test_upright_digits_and_ruby_in_vertical_writing(pdf):
    pdf.put(500, 100, "避難訓練は", font=VERTICAL_FONT)
    pdf.put(507.5, 100, "ひなん", 5, VERTICAL_FONT)
    pdf.put(495, 158.8, "12")
    pdf.put(500, 160, "月に行う。", font=VERTICAL_FONT)
    assert read(pdf) == ["避難訓練は12月に行う。"]


def test_vertical_forms_given_as_actual_text(tmp_path):
    text = "﹁風車﹂︒".encode("utf-16-be").hex()
    span = f"/Span << /ActualText <feff{text}> >> BDC (abcde) Tj EMC"
    write_raw_pdf(tmp_path / "a.pdf", f"BT /F 10 Tf 50 500 Td {span} ET")
    assert read(tmp_path / "a.pdf") == ["「風車」。"]


def test_ruby_is_dropped_and_small_print_is_kept(pdf):
    pdf.put_lines(50, 100, wrap(PROSE, 20))
    pdf.put(50, 91, "まち", 5)
    pdf.put(70, 107, "しえん", 5)
    pdf.put(50, 300, "おしらせ", 5)
    assert read(pdf) == [PROSE, "おしらせ"]


@pytest.mark.parametrize(("x", "step"), [(30, 1), (40, 1), (160, 1), (30, 5)])
def test_line_numbers(pdf, x, step):
    lines = wrap(PROSE * 2, 10)
    pdf.put_lines(55, 100, lines)
    for number in range(step, len(lines) + 1, step):
        pdf.put(x, 84 + 16 * number, str(number), 8)
    assert "".join(read(pdf)) == PROSE * 2
    assert all(line.endswith("。") for line in read(pdf.path))


@pytest.mark.parametrize("mode", [0, 3])
def test_the_spaces_of_ocr(pdf, mode):
    pdf.picture()
    pdf.put(50, 100, "洋上 風力 発電 の 部品 を Port Town で 運ぶ 。", mode=mode)
    assert read(pdf) == ["洋上風力発電の部品をPort Townで運ぶ。"]


def test_spaces_that_the_author_typed(pdf):
    pdf.put_lines(50, 200, ["円安　物価高　賃上げ", "営業部 佐藤"])
    assert read(pdf) == ["円安 物価高 賃上げ", "営業部 佐藤"]


def test_bold_faked_by_printing_again(pdf):
    for shift in (0, 0.3, 0.6):
        pdf.put(63.8 + shift, 100 + shift, "ここで風力発電 will 100")
    assert read(pdf) == ["ここで風力発電 will 100"]


@pytest.mark.parametrize(("count", "width"), [(2, 23), (3, 15)])
def test_columns_under_an_abstract_and_over_pages(pdf, count, width):
    body = PROSE.replace("。", "、") * 6 + OTHER
    lines = wrap(body, width)
    pdf.put(200, 60, "子育て支援の拠点づくり", 16)
    pdf.put_lines(50, 90, wrap(PROSE, 48))
    for page in range(2):
        for column in reversed(range(count)):
            first = 7 * (count * page + column)
            pdf.put_lines(50 + column * (10 * width + 18), 140, lines[first : first + 7])
        pdf.put(50, 260, "注 県の資料による。" * (not page), 7)
        pdf.put(290, 800, str(page + 1))
        pdf.showPage()
    assert read(pdf) == ["# 子育て支援の拠点づくり", PROSE, body, "注 県の資料による。"]


def test_brackets_that_reach_into_the_gutter(pdf):
    left = ["町は来春、駅前の旧庁", "舎に「子育ての広場」", "を開く。館内には図書"]
    right = ["室と、親子で過ごせる", "「絵本の部屋」を置き", "保健師が常駐する。"]
    for x, lines, shift in ((50, left, 5), (168, right, -5)):
        for number, line in enumerate(lines):
            pdf.put(x + shift * (number == 1), 200 + 16 * number, line)
    assert read(pdf) == ["".join(left + right)]


def test_running_headers_and_page_numbers(tmp_path):
    lines = wrap(text := PROSE * 50, 38)
    pages = [
        ["調査報告書", *lines[i : i + 43], f"- {i // 43 + 1} -"] for i in range(0, len(lines), 43)
    ]
    pages[-1][-1:-1] = [""] * (45 - len(pages[-1]))
    write_pdf(tmp_path / "a.pdf", [line for page in pages for line in page])
    found = read(tmp_path / "a.pdf")
    assert (found[0], "".join(found[1:])) == ("調査報告書", text)
    assert all(line.endswith("。") for line in found[1:])


def test_a_heading_that_two_slides_share_is_kept(pdf):
    for slide in (["表紙"], ["量子暗号", "来店 1200人"], ["量子暗号", "来店 300人"]):
        pdf.put_lines(50, 60, slide)
        pdf.showPage()
    assert read(pdf) == ["表紙", "来店 1200人", "来店 300人", "量子暗号"]


@pytest.mark.parametrize("is_ruled", [False, True])
def test_table_cells_stay_apart(pdf, is_ruled):
    rows = [
        ("総務", HEADLINES[0], "可"),
        ("土木", HEADLINES[1], "否"),
        ("教育", HEADLINES[2], "可"),
    ]
    for number, row in enumerate(rows):
        for x, cell in zip((52, 76, 180) if is_ruled else (52, 90, 210), row, strict=True):
            pdf.put(x, 211 + 15 * number, cell)
    if is_ruled:
        pdf.grid([50, 74, 178, 200], [HEIGHT - 200 - 15 * number for number in range(4)])
    assert read(pdf) == ["\t".join(row) for row in rows]


def test_a_wrapped_cell_is_joined(pdf):
    pdf.grid([50, 100, 206], [HEIGHT - y for y in (200, 240, 260)])
    pdf.put(53, 222, "施設")
    pdf.put_lines(103, 214, ["駅前の子育て支援セン", "ター"])
    pdf.put(53, 254, "財源")
    pdf.put(103, 254, "補助金")
    assert read(pdf) == ["施設\t駅前の子育て支援センター", "財源\t補助金"]


def test_a_full_cell_does_not_run_into_its_neighbour(pdf):
    pdf.grid([50, 160, 270], [HEIGHT - 200, HEIGHT - 300])
    pdf.put(55, 214, HEADLINES[0])
    pdf.put_lines(165, 214, wrap(OTHER, 10))
    assert read(pdf) == [f"{HEADLINES[0]}\t{OTHER}"]


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_rotated_pages(pdf, angle):
    pdf.setPageRotation(angle)
    pdf.put_lines(50, 400, wrap(PROSE, 20))
    assert read(pdf) == [PROSE]


def test_text_in_a_form(pdf):
    lines = wrap(PROSE, 20)
    pdf.beginForm("part")
    pdf.put_lines(0, 100, lines[:2])
    pdf.endForm()
    pdf.translate(50, 0)
    pdf.doForm("part")
    pdf.put_lines(0, 132, lines[2:])
    assert read(pdf) == [PROSE]


def write_glyph_numbers(path, ordering, numbers):
    system = f"/CIDSystemInfo << /Registry (Adobe) /Ordering ({ordering}) >>"
    inner = f"<< /Subtype /CIDFontType0 {system} >>"
    font = f"/Subtype /Type0 /Encoding /Identity-H /DescendantFonts [{inner}]"
    codes = "".join(f"{number:04x}" for number in numbers)
    write_raw_pdf(path, f"BT /F 10 Tf 50 500 Td <{codes}> Tj ET", font)


def test_the_2004_form_of_a_kanji(tmp_path):
    write_glyph_numbers(tmp_path / "a.pdf", "Japan1", [7772, 847])
    assert read(tmp_path / "a.pdf") == ["這う"]


def test_glyphs_that_name_no_character(tmp_path):
    write_glyph_numbers(tmp_path / "a.pdf", "Identity", [12, 13, 14])
    with pytest.raises(InputError, match=r"page 1: a font .* 3 of the characters.*OCR"):
        read(tmp_path / "a.pdf")
    write_glyph_numbers(tmp_path / "a.pdf", "Japan1", [843, 845, 847, 60000])
    with pytest.warns(InputWarning, match="1 of the characters"):
        assert read(tmp_path / "a.pdf") == ["あいう\ufffd"]


def test_the_library_logs_nothing(tmp_path):
    # This font has no bounding box, on which pdfminer remarks.
    write_glyph_numbers(tmp_path / "a.pdf", "Japan1", [843])
    code = "import sys, jtfidf; list(jtfidf.read(sys.argv[1]))"
    done = subprocess.run([sys.executable, "-c", code, tmp_path / "a.pdf"], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def write_pages(pdf, kinds):
    """t is a page of text, p a picture with a page number, and a space a blank page."""
    for number, kind in enumerate(kinds, 1):
        if kind == "t":
            pdf.put(50, 200, OTHER)
        elif kind == "p":
            pdf.picture()
            pdf.put(290, 810, str(number))
        pdf.showPage()


def test_scanned_pages_among_text_pages(pdf):
    write_pages(pdf, "tpptpt")
    with pytest.raises(InputError, match=r"pages 2-3, 5: .*OCR"):
        read(pdf)
    with pytest.warns(InputWarning, match="pages 2-3, 5"):
        assert read(pdf.path, skip_bad=True) == [OTHER] * 3


def test_a_cover_and_a_figure_are_only_reported(pdf):
    write_pages(pdf, "pt tptt")
    with pytest.warns(InputWarning, match="pages 1, 5: "):
        assert read(pdf) == [OTHER] * 4


def test_a_scan(pdf):
    pdf.picture()
    with pytest.raises(InputError, match="OCR"):
        read(pdf)


def test_encryption(tmp_path):
    locked = Pdf(tmp_path / "a.pdf", encrypt="secret")
    open_to_all = Pdf(tmp_path / "b.pdf", encrypt=StandardEncryption("", "owner", canCopy=0))
    for pdf in (locked, open_to_all):
        pdf.put(50, 200, OTHER)
    assert read(open_to_all) == [OTHER]
    with pytest.raises(InputError, match="locked with a password"):
        read(locked)


def test_a_damaged_file(tmp_path):
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.4 and no more")
    with pytest.raises(InputError, match=r"a\.pdf: .*damaged"):
        read(tmp_path / "a.pdf")


def test_threads(pdf):
    pdf.put_lines(50, 100, wrap(PROSE, 20))
    pdf.save()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(read, [pdf.path] * 32)) == [[PROSE]] * 32


def test_a_missing_extra_is_named(pdf, monkeypatch):
    monkeypatch.setitem(sys.modules, "pdfminer", None)
    with pytest.raises(jtfidf.MissingExtraError, match="'files' extra"):
        read(pdf, skip_bad=True)


def test_a_word_keeps_its_own_hyphen(pdf):
    lines = ["The town will open its very well-", "known hall for the new and long-", "term plan."]
    pdf.put_lines(50, 100, lines, font="Courier")
    assert read(pdf) == [
        "The town will open its very well-known hall for the new and long-term plan."
    ]


@pytest.mark.parametrize("following", ["駅前駐車場が週末満車", "給食費の無償化は実現するのか？"])
def test_a_headline_that_fills_its_line_stays_apart(pdf, following):
    full = "港で洋上風力発電の部品を運ぶ岸壁の整備が始まり地元の建設会社が受注競争へ新会社設立"
    lines = [HEADLINES[0], full, following, HEADLINES[2]]
    pdf.put_lines((595 - 12 * len(full)) / 2, 100, lines, size=12)
    assert read(pdf) == lines


def test_an_answer_is_joined_where_a_word_is_cut(pdf):
    cut = (
        "公共事業の発注は予定どおりに進められているものの、今月に入ってから新型コロナ対策や機材の購"
    )
    lines = [
        "来客数は前年並み",
        "単価の上昇",
        cut,
        "入の先送りが目立つ",
        "特になし",
    ]
    pdf.put_lines(50, 100, lines)
    assert read(pdf) == [*lines[:2], cut + lines[3], lines[4]]


def test_a_row_whose_border_is_drawn_cell_by_cell(pdf):
    rows = [("駅前の食料品の売り場", "品数が多い"), ("港の近くの日用品の店", "駐車場が狭い")]
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            left, top = 50 + 150 * column, 200 + 40 * number
            pdf.put(left + 5, top + 15 + 10 * column, cell)
            pdf.line(left, HEIGHT - top - 40, left + 150, HEIGHT - top - 40)
    assert read(pdf) == [*rows[0], *rows[1]]


def test_inner_streams_count_towards_the_unpacked_size(tmp_path, monkeypatch):
    pdf = Pdf(tmp_path / "a.pdf", pageCompression=1)
    pdf.put(50, 100, OTHER)
    pdf.addLiteral(" " * 200_000)
    assert read(pdf) == [OTHER]
    assert pdf.path.stat().st_size < 100_000
    monkeypatch.setattr("jtfidf.reading.limits.MAX_UNPACKED_BYTES", 100_000)
    with pytest.raises(InputError, match="unpacked size"):
        read(pdf.path)


def test_ragged_prose_in_a_narrow_column(pdf):
    lines, rest = [], PROSE + OTHER
    for width in (17, 18, 16, 18, 16, 18, 16, 18):
        lines, rest = [*lines, rest[:width]], rest[width:]
    pdf.put(60, 100, lines[0])
    pdf.put_lines(50, 116, lines[1:])
    pdf.put(60, 116 + 16 * 7, "開所は四月の予定だ。")
    assert read(pdf) == [PROSE + OTHER, "開所は四月の予定だ。"]


def test_dialogue_does_not_make_prose_a_list(pdf):
    paragraphs = [
        "「いつ開くの」",
        "「来年の春だよ」",
        "「楽しみだね」",
        PROSE,
        f"「{OTHER[:-1]}」",
    ]
    pdf.put_lines(50, 100, wrap("\n".join(paragraphs), 19))
    assert read(pdf) == paragraphs


ROWS = [
    ("事業名", "内容", "担当"),
    ("再生可能エネルギー導入事業", OTHER, "環境政策課"),
    ("地域包括支援センター", PROSE, "高齢者福祉課"),
    ("防災行政無線", OTHER[:-1], "総務部"),
]
BORDERS = (50, 128, 346, 404)


def put_table(pdf, rows, style, top=100):
    """Each row is the lines of its cells."""
    for number, row in enumerate(rows):
        bottom = top + 16 * max(map(len, row)) + 8
        if style == "grid":
            pdf.grid(BORDERS, [HEIGHT - top, HEIGHT - bottom])
        elif style == "rules":
            pdf.line(BORDERS[0], HEIGHT - bottom, BORDERS[-1], HEIGHT - bottom)
        elif style == "stripes" and number % 2:
            pdf.rect(50, HEIGHT - bottom, BORDERS[-1] - 50, bottom - top, stroke=0, fill=1)
        for left, lines in zip(BORDERS, row, strict=False):
            pdf.put_lines(left + 4, top + 16, lines)
        top = bottom


def wrapped(row):
    return [wrap(cell, width) for cell, width in zip(row, (7, 21, 5), strict=True)]


@pytest.mark.parametrize("style", ["grid", "rules", "stripes", "bare"])
def test_neighbouring_cells_that_all_wrap(pdf, style):
    put_table(pdf, map(wrapped, ROWS), style)
    assert read(pdf) == ["\t".join(row) for row in ROWS]


def test_a_row_cut_by_the_page_under_a_repeated_header(pdf):
    header, first, second, third = map(wrapped, ROWS)
    put_table(pdf, [header, first, [cell[:2] for cell in second]], "grid", top=600)
    pdf.showPage()
    put_table(pdf, [header, [cell[2:] for cell in second], third], "grid", top=150)
    assert read(pdf) == ["\t".join(row) for row in ROWS]


def test_items_in_a_cell_stay_apart(pdf):
    put_table(pdf, [wrapped(ROWS[0]), [["図書室"], HEADLINES[:2], ["総務部"]]], "grid")
    assert read(pdf)[1] == f"図書室\t{HEADLINES[0]} {HEADLINES[1]}\t総務部"


def test_framed_columns_of_prose_are_no_row(pdf):
    lines = wrap(PROSE, 11)
    pdf.grid([50, 170, 290], [HEIGHT - 200, HEIGHT - 280])
    pdf.put_lines(55, 216, lines[:4])
    pdf.put_lines(175, 216, lines[4:])
    assert read(pdf) == [PROSE]


@pytest.mark.parametrize("margin", [22, 70])
def test_only_a_browsers_own_header_and_footer_are_left_out(pdf, margin):
    stamps = ["2024/03/05 15:04 町の広報", "https://example.com/news"]
    pdf.put(30, margin, stamps[0], 8)
    pdf.put(30, 200, OTHER)
    pdf.put(30, HEIGHT + 6 - margin, stamps[1], 8)
    assert read(pdf) == ([OTHER] if margin == 22 else [stamps[0], OTHER, stamps[1]])


def test_a_drawing_of_many_boxes_is_no_table(pdf):
    chance = random.Random(1)
    for _ in range(2000):
        pdf.rect(*(chance.uniform(6, most) for most in (550, 800, 90, 90)))
    pdf.put_lines(50, 100, HEADLINES, size=4)
    assert "".join(read(pdf)) == "".join(HEADLINES)


def test_a_space_that_is_printed_before_its_line(pdf):
    pdf.put(90, 200, " ", font="Helvetica")
    pdf.put(50, 200, "港湾計画")
    pdf.put(92.78, 200, "報告書")
    assert read(pdf) == ["港湾計画 報告書"]


@pytest.mark.parametrize("longer", [0, 1])
def test_an_item_goes_on_below_the_shorter_column_of_a_slide(pdf, longer):
    item = "・地域経済への波及効果とサプライチェーンマネジメントの構築"
    for column, x in enumerate((50, 300)):
        pdf.put_lines(x, 200, ["・漁業者との協議", "・送電網の増強"])
        if column == longer:
            pdf.put(x, 232, item[:10])
            pdf.put_lines(x + 10, 248, wrap(item[10:], 9))
    assert read(pdf).index(item) == 2 + 2 * longer


def test_one_cell_goes_on_over_the_page_without_borders(pdf):
    header, first, (name, text, office) = map(wrapped, ROWS[:3])
    put_table(pdf, [header, first, [name, text[:2], office]], "rules", top=600)
    pdf.showPage()
    pdf.put_lines(BORDERS[1] + 4, 150, text[2:])
    pdf.put(50, 220, OTHER)
    assert read(pdf) == [*("\t".join(row) for row in ROWS[:3]), OTHER]


@pytest.mark.parametrize("align", ["top", "middle", "bottom"])
def test_a_sheet_that_prints_its_wrapped_cells_last(pdf, align):
    answers = [
        "駐車場が狭くて休日はいつも満車になるので困っています",
        "席を増やしてほしい",
        "職員の対応がとても丁寧で安心して相談できたが待ち時間は長いと感じた",
        "絵本の種類が多く子どもが喜んでいます",
    ]
    rows = [("No", "地域", "ご意見"), *((str(n), "東北", x) for n, x in enumerate(answers, 1))]
    pdf.put(200, 60, "Sheet1")
    pdf.put(200, 780, "Page 1")
    top, later = 100, []
    for number, region, answer in rows:
        lines = wrap(answer, 12)
        level = top + 10 * (len(lines) - 1) * {"top": 0, "middle": 0.5, "bottom": 1}[align]
        pdf.put(79 if number.isdigit() else 55, level, number)
        pdf.put(86, level, region)
        if len(lines) == 1:
            pdf.put(140, level, answer)
        else:
            later += ((top + 10 * place, line) for place, line in enumerate(lines))
        top += 10 * len(lines) + 0.3
    for y, line in later:
        pdf.put(140, y, line)
    assert read(pdf) == ["Sheet1", *("\t".join(row) for row in rows)]


def test_a_letter_keeps_its_order_and_its_sender_apart(pdf):
    sender = ["株式会社みなと商事", "代表取締役　港一郎子"]
    for y, line in zip((168, 184), sender, strict=True):
        pdf.put(450 - 10 * len(line), y, line)
    pdf.put_lines(50, 200, lines := wrap(PROSE + OTHER, 40))
    for place, (x, line) in enumerate([(430, "敬具"), (245, "記"), (50, "変更日"), (430, "以上")]):
        pdf.put(x, 200 + 16 * (len(lines) + place), line)
    found = read(pdf)
    assert [line.split() for line in found[:2]] == [line.split() for line in sender]
    assert found[2:] == [PROSE + OTHER, "敬具", "記", "変更日", "以上"]


def test_a_label_that_changes_between_pages_is_no_running_header(pdf):
    labels = ["評価：満足", "評価：不満", "評価：満足", "評価：満足"]
    for label in labels:
        pdf.put(50, 80, label)
        pdf.put(50, 200, OTHER)
        pdf.showPage()
    assert read(pdf) == [line for label in labels for line in (label, OTHER)]


def test_the_fields_of_a_notice_are_read_across(pdf):
    note = "駐車場に限りがありますので、徒歩または自転車での来校にご協力をお願いします。"
    fields = [("日時", "６月３日"), ("場所", "体育館"), ("その他", note)]
    pdf.put(250, 184, "記")
    for number, (name, value) in enumerate(fields):
        pdf.put(50, 200 + 16 * number, name)
        pdf.put_lines(110, 200 + 16 * number, wrap(value, 33))
    assert read(pdf) == ["記", *map("\t".join, fields)]


def test_a_table_of_short_cells_without_borders(pdf):
    rows = [
        ("品名", "単位", "備考"),
        ("ノートパソコン本体", "台", "保守込み"),
        ("設定", "式", "現地"),
    ]
    for column, x in enumerate((50, 200, 300)):
        pdf.put_lines(x, 200, [row[column] for row in rows])
    assert read(pdf) == [*map("\t".join, rows)]


def test_a_bullet_that_wraps_without_hanging(pdf):
    items = ["・スマートフォンから申請でき、外出先でも承認可能", "・即日承認", "・電子保存"]
    pdf.put_lines(50, 200, wrap("\n".join(items), 16))
    assert read(pdf) == items


@pytest.mark.parametrize("last", [None, "港一郎"])
def test_the_tiers_of_a_poem_are_no_table(pdf, last):
    verses = [f"{word}のむこうに朝の光がさして" for word in "山川海空森町雲丘谷"]
    verses[6:] = [last] if last else verses[6:]
    for column, x in enumerate((50, 220, 390)):
        pdf.put_lines(x, 200, verses[3 * column : 3 * column + 3])
    assert "".join(read(pdf)) == "".join(verses)
