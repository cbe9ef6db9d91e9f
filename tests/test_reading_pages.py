"""HTML pages."""

import pytest
from support.reading import read_one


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
