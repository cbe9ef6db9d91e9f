"""HTML: the article, without the site's menus, adverts and related links."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from jtfidf.core.regex import regex
from jtfidf.reading import limits
from jtfidf.reading.blocks import Block, joined
from jtfidf.reading.columns import Columns
from jtfidf.reading.decoding import Source
from jtfidf.reading.html_accordions import open_accordions
from jtfidf.reading.html_blocks import HEADINGS, blocks_of, is_link, parse, remove
from jtfidf.reading.html_title import headline
from jtfidf.reading.records import Record

# The buttons of an accordion are its questions. The classes are Aozora Bunko's and Wikipedia's.
_NEVER_TEXT = """nav, button:not([aria-expanded], dt *, h2 *, h3 *),
    [role=navigation], [role=contentinfo], [role=complementary], .bibliographical_information,
    .notation_notes, .main_text .notes, .notation_notes ~ #card, .mw-editsection, sup.reference,
    .noprint, #catlinks"""
# Unless it holds most of the text. The hidden panels of an accordion are its answers.
_SELDOM_TEXT = """body > header, [role=banner], :is(#header, .header):not(article *, main *),
    :is([hidden], [aria-hidden=true]):not(dd, [role=region], [role=tabpanel])"""
_IN_ARTICLE = "article aside, main section aside, :is(aside, footer)[class*=footnote]"
_ABOUT_THE_SITE = regex("(?i)author|profile|bio|writer|side|widget|banner|promo|newsletter|cta")
_COMMENTS = "#comments, .comments, .comment-list, .comments-area, :is(article, li).comment"
_FURNITURE = regex(
    r"(?i)(?<!\S)(?:(?:site|page|global|l)[-_]?header|(?:(?:site|page|global|l)[-_]?)?"
    r"(?:footer|sidebar|breadcrumbs?|ads?|adsbygoogle|advertisement|banner|g?navi?|copyright))(?!\S)"
)
# id="market-share" and id="side-effects" are text, so these words count only beside many links.
_PERHAPS_FURNITURE = regex(
    r"(?i)(?<![a-z])(?:[gl]?navi?|navigation|menu|breadcrumbs?|pankuzu|topicpath|sidebar|side|footer"
    r"|header|share|social|sns|related|recommend|ranking|ads?|pr|promo|sponsor(?:ed)?|banner|widget"
    r"|pager|pagination)(?![a-z])"
)
_SIDE_COLUMN = regex(
    r"(?i)(?<![a-z])(?:(?:side|sub)(?:[-_]?(?:bar|menu|col|column|area|navi?))?(?!\S)"
    r"|(?:secondary|footer|widget)(?![a-z]))"
)
# 【関連記事】, ■あわせて読みたい
_LABEL_OF_LINKS = regex(
    r"(?i)\W*(?:(?:関連|人気|おすすめ|オススメ|注目|新着|最新|最近)(?:の|する)?"
    r"(?:記事|リンク|ニュース|情報|ページ|投稿|サイト)(?:一覧)?"
    r"|.{0,4}(?:アクセス|記事)ランキング ?(?:（.{1,12}）)?"
    r"|[あ合併]わ?せて読みたい|こちらもおすすめ|(?:よく)?読まれている記事|お得情報|PR|広告"
    r"|スポンサー(?:ド)?リンク|カテゴリー?|アーカイブ|この記事をシェア(?:する)?|related \w+)\W*"
)
_COPYRIGHT = regex(r"(?i:copyright ?(?:©|\(c\)|\d)|©)[^。]{0,80}|\([cC]\) ?[A-Z\d][ -~]{0,60}")
# 毎朝新聞 3/9(木) 18:45配信, 更新日：2024年3月5日
_DATELINE = regex(
    r"[^。、]{0,20}?\d[\d/.年月日 ]{2,12}(?:[(（].[)）])? ?\d+[:時]\d\d分? ?(?:配信|更新|公開|掲載)"
    r"|(?:(?:最終)?(?:更新|掲載|投稿)日?[：: ]*\d[\d/.\-年月日:時分 ]+|\d[\d/.\-年月日 ]+更新)+"
)
_LABEL_OF_NEWS = regex("新着|最新")
_SHORTEST_HEADLINE = 10
_SHORTEST_ARTICLE = 40
_STORY_SHARE = 0.6


def read_html(source: Source, columns: Columns) -> Iterator[Record]:
    title, blocks = article(source.text(limits.MAX_MARKUP_CHARACTERS))
    yield Record(None, title, joined(blocks))


def article(markup: str) -> tuple[str, list[Block]]:
    page = parse(markup)
    title, heading, sites = headline(page)
    open_accordions(page)
    remove(page.css(_NEVER_TEXT))
    notes = {node.mem_id for node in page.css(_IN_ARTICLE) if _is_note(node)}
    remove([node for node in page.css("aside, footer") if node.mem_id not in notes])
    body = page.body or page.root
    main = max(body.css("main, [role=main]"), key=_size, default=body)
    root = main if 4 * _own_size(main) > _own_size(body) or 4 * _size(main) > _size(body) else body
    # Beside an article links do not count, or a long side menu would outweigh a short article.
    size = _own_size if _prose(blocks_of(root)) >= _SHORTEST_ARTICLE else _size
    _remove_furniture(root, heading, size)
    root = _story(root, heading, size)
    remove([heading] if heading else [])
    blocks = [
        block
        for place, block in enumerate(blocks_of(root))
        if block.text not in sites and not _COPYRIGHT.fullmatch(block.text)
        if not (place < 3 and _DATELINE.fullmatch(block.text))
    ]
    return title, _without_link_lists(_without_labelled_links(blocks))


def _size(node: Any) -> int:
    return len(node.text(strip=True))


def _own_size(node: Any) -> int:
    """The characters that are not in links."""
    return _size(node) - sum(_size(link) for link in node.css("a") if is_link(link))


def _lineage(node: Any) -> Iterator[Any]:
    while node is not None:
        yield node
        node = node.parent


def _names(node: Any) -> str:
    return f"{node.attributes.get('class')} {node.attributes.get('id')}"


def _is_note(node: Any) -> bool:
    """A box of sentences that belongs to the article, such as 用語解説 or a footnote."""
    leads_away = node.css_first("a[href]:not([href^='#']), form")
    is_own = "footnote" in _names(node) or not (leads_away or _ABOUT_THE_SITE.search(_names(node)))
    return is_own and _prose(blocks_of(node)) > 0


def _remove_furniture(root: Any, heading: Any, size: Callable[[Any], int]) -> None:
    # A thread is nothing but its comments, so there they stay.
    remove(root.css(_COMMENTS) if root.css_first(f"p:not(:is({_COMMENTS}) *)") else [])
    named = [node for node in root.css("[class], [id]") if _is_furniture(node)]
    # What holds most of the text is the story, whatever its class says.
    half = size(root) / 2
    around_heading = {node.mem_id for node in _lineage(heading)}
    remove([node for node in root.css(_SELDOM_TEXT) if size(node) < half])
    remove([node for node in named if size(node) < half and node.mem_id not in around_heading])


def _is_furniture(node: Any) -> bool:
    if node.tag in ("p", "span", *HEADINGS):
        return False
    if _FURNITURE.search(_names(node)):
        return True
    # A writer's remark is a comment too, but has nothing to fill in.
    if "comment" in _names(node).lower() and node.css_first("form, input"):
        return True
    return bool(_PERHAPS_FURNITURE.search(_names(node))) and _own_size(node) < 0.7 * _size(node)


def _story(root: Any, heading: Any, size: Callable[[Any], int]) -> Any:
    """What holds the headline and most of the text, without the columns beside it."""
    lineage = list(_lineage(heading))
    places = [node.mem_id for node in lineage]
    # On a blog's front page, every post has a heading like it.
    if root.mem_id not in places or len(root.css("article h1")) > 1:
        return root
    lineage = lineage[1 : places.index(root.mem_id)]
    most = _STORY_SHARE * (size(root) - size(heading))
    holders = [node for node in lineage if size(node) - size(heading) > most]
    # Comments and teasers are <article>s too. The story is the one that has the headline.
    if story := next((node for node in holders if node.tag == "article"), None):
        return story
    for node in holders:
        siblings = list(node.parent.iter())
        place = [each.mem_id for each in siblings].index(node.mem_id)
        before, after = siblings[:place], siblings[place + 1 :]
        remove([each for each in before if _is_side(each) or not _prose(blocks_of(each))])
        side = [each for each in after if _is_side(each)]
        is_listing = _is_lead(blocks_of(node), sum(map(_size, side)))
        remove([each for each in side if _is_named_side(each) or not is_listing])
    return root


def _is_lead(blocks: list[Block], size_of_list: int) -> bool:
    """Whether these only introduce a list of headlines, which is then the page's text."""
    return 3 * _prose(blocks) < size_of_list and sum(_prose([each]) > 0 for each in blocks) <= 1


def _is_named_side(node: Any) -> bool:
    return bool(_SIDE_COLUMN.search(_names(node)))


def _is_side(node: Any) -> bool:
    has_table = any(block.kind == "row" for block in blocks_of(node))
    return _is_named_side(node) or (_own_size(node) < 0.7 * _size(node) and not has_table)


def _is_linked(block: Block) -> bool:
    return 2 * block.linked > len(block.text)


def _prose(blocks: list[Block]) -> int:
    """How many characters are in sentences and tables."""
    return sum(
        len(block.text)
        for block in blocks
        if not _is_linked(block) and (block.kind == "row" or re.search(r"[。．]|\. ", block.text))
    )


def _without_labelled_links(blocks: list[Block]) -> list[Block]:
    """Without 関連記事 and the links under it, unless the page has little else."""
    kept, is_under_label = [], False
    is_listing = _is_lead(blocks, sum(block.linked for block in blocks))
    for place, block in enumerate(blocks):
        has_link_next = any(map(_is_linked, blocks[place + 1 : place + 3]))
        if block.kind != "item" and len(block.text) < 30 and _LABEL_OF_LINKS.fullmatch(block.text):
            # A label whose links were removed already stands last, or over the next heading.
            is_bare = all(each.kind == "heading" for each in blocks[place + 1 : place + 2])
            is_under_label = has_link_next or is_bare or _is_linked(block)
            is_under_label &= not (is_listing and _LABEL_OF_NEWS.search(block.text))
        elif not _is_linked(block):
            # A date or a teaser belongs to the links that it alternates with.
            before = [_is_linked(each) for each in blocks[max(place - 3, 0) : place]]
            alternates = has_link_next or before == [True, False, True]
            is_under_label &= alternates and block.kind != "heading" and not _prose([block])
        if not is_under_label:
            kept.append(block)
    return kept if _prose(kept) >= _SHORTEST_ARTICLE or 2 * len(kept) > len(blocks) else blocks


def _without_link_lists(blocks: list[Block]) -> list[Block]:
    """Without menus. A page that is a list of headlines keeps them."""
    headlines = sum(block.linked for block in blocks if block.linked >= _SHORTEST_HEADLINE)
    is_listing = headlines > 2 * _prose(blocks)

    def is_menu_item(block: Block) -> bool:
        is_headline = is_listing and block.linked >= _SHORTEST_HEADLINE
        is_text = is_headline or block.kind in ("heading", "row") or block.text.endswith("。")
        return block.linked > 0.8 * len(block.text) and not is_text

    kept = [block for block in blocks if not is_menu_item(block)]
    # Among headlines, a short one is no menu item.
    if is_listing and 2 * len(kept) > len(blocks):
        return blocks
    return kept if _prose(kept) >= _SHORTEST_ARTICLE or 2 * len(kept) >= len(blocks) else blocks
