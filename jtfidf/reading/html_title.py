"""Telling a page's headline from the name of its site."""

import re
from typing import Any

from jtfidf.core.regex import regex

# 毎朝新聞, 株式会社みなと, 港市公式ホームページ
_LIKE_A_SITE = regex(
    r"(?i)^(?:株式|有限)会社\S{1,12}$|^\S{1,5}[都道府県市区町村]$"
    r"|(?:会社|新聞|ニュース|ブログ|日記|サイト|ホームページ|オンライン|デジタル|news|times|blog)$"
)
# 入札／契約 is one title, but 入札／港市 ends in a site's name.
_SEPARATOR = regex(
    r"\s*[|｜]\s*|\s[-–—―－:：/／»«>]{1,2}\s|[／：](?=[^／：]{1,12}(?:ページ|サイト|新聞|[県市区町村])$)"
)
_SITE_HEADER = ":is(body > header, [role=banner], #header, .site-header, .logo, #logo)"
_LOGOS = f"""a[href='/'], a[href='./'], a[href='index.html'], a[rel=home], .logo, #logo,
    .site-title, .site-name, {_SITE_HEADER} :is(h1, a, p):not(article *, main *)"""


def headline(page: Any) -> tuple[str, Any, set[str]]:
    """再エネ加速へ｜毎朝新聞 → 再エネ加速へ, the heading that shows it, and the site's names."""
    full = _line(page.css_first("title"))
    parts = [part for part in _SEPARATOR.split(full) if part]
    declared = {
        node.attributes.get("content") or ""
        for node in page.css("meta[property='og:site_name'], meta[name=application-name]")
    }
    logos = {_line(node) for node in page.css(_LOGOS)}
    footer = " ".join(_line(node) for node in page.css("footer, #footer, address, .copyright"))
    headings = [(text, node) for node in page.css("h1, h2, h3") if (text := _line(node))]
    shown = {text for text, _ in headings}

    def site_signs(part: str) -> tuple[int, int]:
        signs = 4 * (part in declared) + 2 * (part in logos) + (part in footer)
        return signs + bool(_LIKE_A_SITE.search(part)) - (part in shown), -len(part)

    title = min(parts, key=site_signs, default="")
    others = {*declared, *parts} - {title}
    # A heading may hold a separator itself, or lack a note that <title> adds: 再エネ加速へ（毎朝）
    matching = [
        (text, node)
        for text, node in headings
        if text not in others and text in full and (title in text or 2 * len(text) > len(title))
    ]
    # Many sites give every page the same <title>, so another <h1> is the better headline.
    first = [
        (text, node)
        for text, node in headings
        if node.tag == "h1" and text not in logos and not any(text in other for other in others)
    ]
    matching.sort(key=lambda each: each[1].tag)
    sites = declared | (logos & set(parts))
    # 東京 - 大阪間が開通｜毎朝新聞: beside a bar, a dash is part of the headline.
    between_bars = [each.strip() for each in re.split("[|｜]", full)]
    whole = next(each for each in between_bars if title in each)
    if len(between_bars) > 1 and not (_LIKE_A_SITE.search(whole) or sites & {*whole.split(" - ")}):
        title = whole
    choices = first + matching if title in sites else matching + first
    return *[*choices, (title, None)][0], sites


def _line(node: Any) -> str:
    return " ".join(node.text().split()) if node else ""
