"""An article in model-written templates of Japanese sites, for the tests and the benchmark."""

from html import escape

MENU = ["ホーム", "会社案内", "採用情報", "よくある質問", "お問い合わせ", "サイトマップ"]


def links(texts, form="<li>{}</li>"):
    return "".join(
        form.format(f'<a href="/{i}">{escape(text)}</a>') for i, text in enumerate(texts)
    )


def pages(title, paragraphs, other_titles):
    """Each template's page. `other_titles` fill its lists of links."""
    title, paragraphs = escape(title), [escape(each) for each in paragraphs]
    body = "".join(f"<p>{each}</p>" for each in paragraphs)
    middle = (len(paragraphs) + 1) // 2
    start, rest = (
        "".join(f"<p>{each}</p>" for each in part)
        for part in (paragraphs[:middle], paragraphs[middle:])
    )
    menu, others = f"<ul>{links(MENU)}</ul>", f"<ul>{links(other_titles)}</ul>"
    teasers = links(other_titles, "<div>{}<br>今なら入会金が無料</div>")
    return {
        "news": f"""<title>{title} | 毎朝新聞</title><header><a href="/">毎朝新聞</a>
            <nav>{menu}</nav></header><main><article><h1>{title}</h1>{start}
            <div class="ad">広告 新車の試乗会を開催中</div>{rest}<h2>関連記事</h2>{others}</article>
            </main><aside>{others}</aside><footer>無断転載を禁じます。</footer>""",
        "portal": f"""<title>MINATO PRESS - {title}</title><div id="top">{menu}</div>
            <div id="contents"><div class="c1"><div class="hd"><h1>{title}</h1></div>
            <div class="bd">{body}<p>【関連記事】<br>{links(other_titles, "・{}<br>")}</p>
            </div></div><div class="c2"><h3>お得情報</h3>{teasers}</div></div>
            <div>(c) MINATO PRESS</div>""",
        "blog": f"""<title>{title} - 海辺の暮らし</title><div id="blog-title">
            <h1><a href="/">海辺の暮らし</a></h1></div><div id="wrapper"><div class="entry">
            <h2>{title}</h2><div class="entry-body">{"<br><br>".join(paragraphs)}</div>
            <div class="sns">{links(["ツイート", "シェア"])}</div></div>
            <div id="comments"><p>参考になりました。</p></div></div><div id="box2">
            <div class="module-profile"><p>港町に住む会社員です。</p></div>
            <div>最新記事</div>{others}</div>""",
        "city": f"""<title>{title}／港市公式ホームページ</title><div id="tmp_header">
            <p><a href="#main">本文へ</a></p><p>文字サイズ</p>{menu}</div>
            <div id="pankuzu">{links(MENU[:3], "{} &gt; ")}</div><div id="tmp_main">
            <div id="tmp_contents"><h1>{title}</h1>{body}</div>
            <div id="tmp_lnavi">{others}</div></div>
            <div id="tmp_footer"><p>港市役所 開庁時間は平日の午前8時半からです。</p></div>""",
        "company": f"""<title>株式会社みなと製作所｜{title}｜お知らせ</title>
            <header><h1>株式会社みなと製作所</h1>{menu}</header><div class="container">
            <section><h2>{title}</h2>{start}</section><section>{rest}</section>
            <p><a href="/news">一覧へ戻る</a></p></div><footer>{menu}</footer>""",
        "tables": f"""<title>{title}</title><table><tr><td>{links(MENU, "{}<br>")}</td>
            <td><h1>{title}</h1><font>{"<br>".join(paragraphs)}</font></td></tr></table>
            <center>{links(MENU[:2], "[{}]")}</center>""",
    }
