"""HTML pages."""

import pytest
from support.pages import links, pages
from support.reading import read_one

from jtfidf.reading.blocks import Block
from jtfidf.reading.html import article


def test_html(tmp_path):
    page = """<html><head><meta charset="Shift_JIS"><title>題 | サイト</title><style>p{}</style>
    <body><div class="global-nav">ホーム</div><ul><li><a href="/">会社案内</a></ul>
    <div class="has-sidebar"><h1>題</h1>
    <p><ruby>再生<rp>(<rt>さいせい<rp>)</ruby><b>可能</b>エネ
    ルギーの記事である。<br>猫 &amp; 犬も出てくる。</p>
    <script>x()</script></div><footer>著作権</footer>"""
    record = read_one(tmp_path / "a.HTM", page.encode("cp932"))
    assert record.title == "題"
    assert record.text == "再生可能エネルギーの記事である。\n猫 & 犬も出てくる。"


STORY = "<p>政府は再生可能エネルギーの導入を進める方針を決めた。</p>" * 3


@pytest.mark.parametrize(
    "page",
    [
        f'<h1>再エネ</h1>{STORY}<article class="comment"><p>いい記事</p></article>',
        f'<main><h1>再エネ</h1>{STORY}</main><div class="x"><article>温泉旅館</article></div>',
        f'<title>再エネ｜新聞</title><div id="header"><h1>新聞</h1></div><h2>再エネ</h2>{STORY}',
        f'<h1>再エネ</h1>{STORY}<div class="related-posts">関連<a href="/">温泉旅館</a></div>',
    ],
)
def test_the_story_is_told_from_what_surrounds_it(tmp_path, page):
    record = read_one(tmp_path / "a.html", page)
    assert (record.title, record.text.split()) == ("再エネ", [STORY[3:].partition("<")[0]] * 3)


@pytest.mark.parametrize(
    ("page", "kept"),
    [
        (f'<article>{STORY}<section id="side-effects">副作用</section></article>', "副作用"),
        (f"{STORY}<dl><dt><button>質問</button><dd hidden>回答</dl>", "質問\n回答"),
        ("<table>" + "<tr><td><font size=2>猫</td></tr>" * 1100, "猫\n猫"),
        (f'<h1>題</h1><p>金魚</p><div id="comments"><article>{STORY}</article></div>', "金魚"),
        (f"<article>{STORY}</article><article>大仏</article>", "大仏"),
        (f'<div aria-hidden="true">{STORY}</div><div>同意</div>', "政府"),
        (f'<article><header class="header">前書き</header>{STORY}</article>', "前書き"),
    ],
    ids=lambda value: value[-5:],
)
def test_text_that_only_looks_like_furniture_is_kept(tmp_path, page, kept):
    assert kept in read_one(tmp_path / "a.html", page).text


PARAGRAPHS = [
    "港では養殖ワカメの収穫が始まった。今年は海水温の上昇で生育が遅れたが、品質に問題はない。",
    "漁業協同組合は週末に試食会を開く。",
    "会場は第二直売所",
]
HEADLINES = [
    f"半導体工場が{place}に開所 地域経済に追い風" for place in ("熊本", "千歳", "広島")
] * 3
PAGES = pages("ワカメの収穫始まる", PARAGRAPHS, HEADLINES)


@pytest.mark.parametrize("template", PAGES)
def test_only_the_article_is_read(tmp_path, template):
    record = read_one(tmp_path / "a.html", PAGES[template])
    assert (record.title, record.text.split("\n")) == ("ワカメの収穫始まる", PARAGRAPHS)


@pytest.mark.parametrize("order", ["{0} | {1}", "{1}｜{0}", "{1} - {0}"])
@pytest.mark.parametrize(
    ("site", "sign"),
    [
        ("うみねこ通信社の窓", '<meta property="og:site_name" content="うみねこ通信社の窓">'),
        ("うみねこ通信社の窓", '<h1><a href="/">うみねこ通信社の窓</a></h1>'),
        ("うみねこ通信社の窓", "<footer>© うみねこ通信社の窓</footer>"),
        ("うみねこ通信社の窓", "<h1>再エネ</h1>"),
        ("毎朝新聞", ""),
    ],
)
def test_the_name_of_the_site_is_no_title(tmp_path, order, site, sign):
    page = f"<title>{order.format('再エネ', site)}</title>{sign}{STORY}"
    record = read_one(tmp_path / "a.html", page)
    assert record.title == "再エネ"
    assert site not in record.text


@pytest.mark.parametrize("form", ["<li>{}</li>", "<div>3月5日 {}</div>", "<h3>{}</h3>"])
@pytest.mark.parametrize("lead", ["", f"<p>{PARAGRAPHS[0]}</p>"])
def test_a_list_of_headlines_keeps_them(tmp_path, form, lead):
    lists = f"<h2>最新ニュース</h2><ul>{links(HEADLINES, form)}</ul>" * 3
    page = f"<nav>ホーム</nav><div><h1>新着記事</h1>{lead}</div><div>{lists}</div>"
    assert read_one(tmp_path / "a.html", page).text.count("半導体工場") == 27


def test_blocks():
    page = "<h2>料金</h2><p>安い。<ul><li><p>大人</ul><table><tr><th>子供<td>無料</table>"
    assert article(page)[1] == [
        Block("heading", "料金", 2),
        Block("paragraph", "安い。"),
        Block("item", "大人", marker="-"),
        Block("row", "子供\t無料", opens_table=True),
    ]


@pytest.mark.parametrize("empty", ['<script src="a.js"/>', "<title/>", '<iframe src="a" />'])
def test_an_empty_element_of_xhtml(tmp_path, empty):
    assert read_one(tmp_path / "a.xhtml", f"<html>{empty}<p>猫<br/>犬</p></html>").text == "猫\n犬"


def test_a_user_defined_character_is_no_line_break(tmp_path):
    assert read_one(tmp_path / "a.html", "<p>山\ue000さん</p>").text == "山\ue000さん"


def test_aozora_characters_given_as_pictures_and_notes(tmp_path):
    page = """<div class="main_text"><img class="gaiji" alt="※(「てへん＋丑」、第4水準2-12-93)"/>じ
    て※<span class="notes">［＃「口＋加」、U+5496、12-3］</span>啡を飲む。</div>"""
    assert read_one(tmp_path / "a.html", page).text == "扭じて咖啡を飲む。"


def test_a_dash_inside_a_headline(tmp_path):
    page = f"<title>東京 - 大阪間が開通 | 毎朝新聞</title>{STORY}"
    assert read_one(tmp_path / "a.html", page).title == "東京 - 大阪間が開通"


def test_a_table_with_links_after_the_story_is_kept(tmp_path):
    table = '<table><tr><td><a href="/a">申請の方法</a><td>窓口</table>'
    page = f"<div><h1>計画</h1>{STORY}</div><div>{table}</div>"
    assert read_one(tmp_path / "a.html", page).text.endswith("申請の方法\t窓口")


@pytest.mark.parametrize("dateline", ["毎朝新聞 3/9(木) 18:45配信", "更新日：2024年3月5日"])
def test_a_dateline_and_a_form_for_comments_are_not_the_article(tmp_path, dateline):
    lines = ["3月9日 18:45開演", "港の会館で、市民の楽団が春の演奏会を開く。" * 3, "楽しみです。"]
    page = f"""<h1>春の演奏会</h1><p>{dateline}<p>{lines[0]}<p>{lines[1]}</p>
        <div class="comment">{lines[2]}</div>
        <div class="commentBox">※投稿は個人の見解です。<input type="checkbox">非表示</div>"""
    assert read_one(tmp_path / "a.html", page).text.split("\n") == lines


def test_an_articles_own_boxes_and_notes_are_kept(tmp_path):
    kept = [
        "港で岸壁の整備が始まる。",
        "洋上風力は海に風車を建てる。",
        "知事の談話です。",
        "県の資料による。",
    ]
    page = f"""<article><h1>港</h1><p>{kept[0]}</p><aside class=column><p>{kept[1]}</aside>
        <pre><code>{kept[2]}</code></pre><pre><code>print("港")</code></pre>
        <aside><a href=/ad>保険</a>を見直しましょう。</aside><aside class=author>記者です。</aside>
        <footer class=footnotes><p>{kept[3]}</footer></article><aside>当社の案内です。</aside>"""
    assert read_one(tmp_path / "a.html", page).text.split("\n") == kept


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            "<h3><button>冊数</button></h3>\n<div hidden><p>十冊です。</p></div>",
            "### 冊数\n十冊です。",
        ),
        ("<button>何冊ですか</button><div hidden>十冊</div>", "何冊ですか\n十冊"),
        ('<dl><dt>冊数</dt><div aria-hidden="true">十冊です。</div></dl>', "冊数\n\n十冊です。"),
        (
            '<div><button aria-expanded="false">冊数</button></div><div hidden>十冊</div>',
            "冊数\n十冊",
        ),
        ('<button aria-controls="a">冊数</button><hr><p id="a" hidden>十冊</p>', "冊数\n十冊"),
        ("<button>共有</button><div hidden>コピーしました</div>", ""),
        ('<button>登録</button><div role="dialog" hidden>登録しました。</div>', ""),
        ('<button aria-controls="a">一覧</button><p id="a" hidden><a href="/a">会社</a></p>', ""),
        ("<div hidden>読み込み中です。</div>", ""),
    ],
)
def test_a_hidden_panel_is_read_if_it_answers_a_question(tmp_path, markup, text):
    found = read_one(tmp_path / "a.html", STORY + markup).text
    assert found.rpartition("決めた。")[2].strip() == text


def test_a_struck_cell_keeps_its_place(tmp_path):
    row = '<tr><td>大人<td style="text-decoration: line-through"><b>500</b>円<td>300円'
    assert read_one(tmp_path / "a.html", f"<table>{row}</table>").text == "大人\t\t300円"


QUESTIONS = ["自転車は止められますか？", "予約は要りますか？"]
ANSWER = "受付で承りますので、利用カードをお持ちのうえ、開館時間内にお越しください。"


@pytest.mark.parametrize(
    "form",
    [
        '<dl><dt><a href="#">{q}</a></dt><dd>{a}</dd></dl>',
        '<p><b>Q</b> <a href="JavaScript:void(0)">{q}</a></p><div hidden>{a}</div>',
        '<div class="card-header"><h5><a href="#c{n}">{q}</a></h5></div><p id="c{n}">{a}</p>',
        '<h2 id="q{n}">{q}</h2><p>{a}</p><a href="#">先頭へ戻る</a>',
    ],
)
def test_a_question_that_is_a_link_is_kept_but_no_table_of_contents(tmp_path, form):
    contents = "".join(f'<p><a href="#q{n}">{q}</a></p>' for n, q in enumerate(QUESTIONS))
    items = "".join(form.format(n=n, q=q, a=ANSWER) for n, q in enumerate(QUESTIONS))
    page = f'<a href="#main">本文へ</a><div id="main">{contents * ("<h2" in form)}{items}</div>'
    lines = [line.lstrip("#Q ") for line in read_one(tmp_path / "a.html", page).text.split("\n")]
    assert lines == [QUESTIONS[0], ANSWER, QUESTIONS[1], ANSWER]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            '<time>2024.4.1</time><b class="cat">健康</b><b>10月の健診</b>',
            "2024.4.1 健康 10月の健診",
        ),
        ('<span class="c-badge">重要</span>窓口が移ります', "重要 窓口が移ります"),
        ("<span>産地</span><span>長野県</span>", "産地 長野県"),
        ("<span>産地</span>\n  <span>長野県</span>", "産地 長野県"),
        ("<span>Q</span>支払いは<p><span>A</span>PayPayです</p>", "Q 支払いは\nA PayPayです"),
        ("<span>A</span>mazonで買う", "Amazonで買う"),
        ("<time>4月1日</time>から<time>5日</time>まで休む", "4月1日から5日まで休む"),
        ('<span class="a">エネ</span><span class="b">ルギー</span>', "エネルギー"),
        ("<span>新</span><span>製</span><span>品</span>", "新製品"),
        ("<p><span>地域</span><span>包括支援</span></p>", "地域包括支援"),
    ],
)
def test_a_label_is_parted_from_its_neighbour_but_no_word_is_cut(tmp_path, markup, text):
    assert read_one(tmp_path / "a.html", f"<div>{markup}</div>").text == text
