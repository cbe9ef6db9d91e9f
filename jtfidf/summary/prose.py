"""Telling what a text says from its captions, links, signposts and courtesies."""

from collections.abc import Sequence

from jtfidf.analysis.outline import Span
from jtfidf.core.regex import regex

_PROSE_END = regex(r"(?:[。．.｡！？!?]|[ぁ-ん][」』])[」』）)”\"]*\Z")
# ▲写真は本社, 図1 構成, （文・編集部）, 【関連記事】, https://…
_APPARATUS = regex(
    # ○ also opens a speaker's turn, or a point that is a whole sentence.
    r"[●○](?!.{20,}[。．]\Z|\S{1,30}\s)"
    r"|[―—─━=＝-]+\Z|[■□◆◇▲△▼▽★☆※↑↓→©]|(?:写真|画像|図表?|表)\s?[\d０-９]*(?:[-.．][\d０-９]+)*[\s:：=＝／]|写真は"
    r"|[（(][^（(]*[）)][。．]?\Z|[（(]?(?:文|撮影|取材|執筆|出典|出所|提供|記事執筆|関連記事)[・:：=＝／/）)]|【関連"
    r"|.{0,20}こんな感じ[。．]?\Z|.*[（(](?:写真|画像|撮影|提供|デザイン)[：:=＝／][^（(]*[）)][。．]?\Z"
)
# ・日本も整形大国!?  iPhoneに対応！  A line with no full stop, that has a bullet or ends on a noun.
_HEADLINE = regex(r"[・■□◆◇▲▼●○★☆【][^。．]*|[^。．]*[^\0-\x7fぁ-ん！？。．」』）][！？!?]+")
# あいさつする山田社長。（東京＝記者/森）: a caption ends on a noun, before its credit.
_CREDITED = regex(
    r"[^ぁ-ん]。[（(][^（()）\n]{0,20}(?:記者[/／]|撮影|写真|提供)[^（()）\n]{0,20}[)）]"
)
_LONGEST_HEADLINE = 100
_LINK = regex(r"https?://|こちら(?:から|へ|を|[。！]|\Z)")
_OVER_LINKS = regex(
    r"関連(?:記事|リンク|サイト|情報|ニュース)|[あ合併]わ?せて読|おすすめ(?:の)?記事|人気記事|参考リンク"
)
_URL_BELOW = regex(r"[ 　]*\r?\n\s*https?://")
# はじめに, 5. まとめ: it sets no limit to what is said under it.
_GENERAL_HEADING = regex(
    r"[\W\d]*(?:[は始初]じ?めに|[おむ終]わ?りに|むすび|結び|ま[えと]がき|あとがき|序[論章文]?|緒[言論]|結[論言語]|まとめ|概要|要旨)(?:と今後の課題)?\W*"
)
# 前節では…をみてきた。 以下、事例を紹介する。 推移を示したものが図表3である。
_SIGNPOST = regex(
    r"前[項節章](?:まで)?では|(?:.*[、，])?(?:ここ|以下|以降|[本次][項節章])(?:では|、|，)"
    r".*(?:概観|[み見]てい[くき]|[み見]てみ|紹介す|整理す|説明す|述べる|取り上げ|示す)[^、，]{0,8}\Z"
    r"|.*(?:(?:み|見)て(?:いく|みる|みよう|いこう|いきましょう|みましょう)(?:こと[とに]する)?|ご覧ください"
    r"|(?:以下|下記|次)の(?:とおり|通り)(?:である|だ))[。．！]\Z"
    r"|.*(?:(?:を|について)[見み]る|考察する|概観する|(?:比較|分析|考察|整理)を行う|を参照|(?:推移|結果|値)を示す|(?:次|以下)の(?:グラフ|図|表)である)(?:[（(][^（(]*[)）])?[。．]\Z"
    r"|[^。]{0,40}(?:下記|以下|次)の(?:ような|とおり|通り)[^、，。]{0,40}図表[^。]{0,12}[。．]\Z"
    r"|.*(?:図表?|表|グラフ)[^、，。ぁ-ん]{0,12}(?:である|の(?:とおり|通り|よう)[^、，。]{0,8}|に(?:示|まとめ)[^、，。]{0,8})[。．]\Z"
    r"|.*[がは]以下(?:です|の[図表]\d*)?[。．]\Z"
    r"|(?:[以上下]の|以下の|[こそ]の)?(?:図表?|表|グラフ|画像)[^、，。ぁ-ん]{0,12}は"
    r".*(?:示し|表し|まとめ|もの)[^、，。]{0,8}[。．]\Z"
)
# レベル2　台所菌が多いのは…, 【写真】本社の外観社長は…: a line break was lost.
_FUSED_HEADING = regex(
    r"(?:レベル|その|ポイント|ステップ|STEP|第)\d+位?　|[^「]*[^\s、][◆■▼]"
    r"|.*【[^【】]{0,6}(?:写真|画像|動画|関連|記事|[をも]見る)[^【】]{0,6}】|.*(?:©|[（(][CcＣ][）)])"
)
# 事務局から説明をお願いします。 平素は…御礼申し上げます。
_COURTESY = regex(
    r"[^。\d]{0,20}(?:(?:説明|報告|発言|意見)を|よろしく)お願い(?:いた)?(?:します|申し上げます)[。．]"
    r"|(?:それでは|では)?[、，]?(?:次の)?(?:議題|議事|審議)に(?:入り|移り)ます[。．]"
    r"|記|以上|[拝敬][啓具]"
    r"|\D*(?:(?:[御お]礼|[お御]?[慶喜]び|感謝|お詫び)(?:を?申し上げ|いたし|しており)ます"
    r"|ありがとうございま(?:す|した))[。．]"
    r"|\D*(?:ご理解|ご協力|ご了承|ご愛顧|今後とも)[^。]{0,40}"
    r"(?:お願い(?:いた)?(?:します|申し上げます)|ください)[。．]"
)


def is_prose(text: str, start: int, end: int) -> bool:
    """Whether this sentence is not a heading, caption, byline or link."""
    sentence = text[start:end]
    if not _PROSE_END.search(sentence[-8:]) or is_apparatus(sentence):
        return False
    if _CREDITED.match(text, max(end - 2, start)):
        return False
    _, line_break, line_start = text[max(start - _LONGEST_HEADLINE, 0) : start].rpartition("\n")
    line = line_start + text[start : start + _LONGEST_HEADLINE].partition("\n")[0]
    is_short_line = len(line) < _LONGEST_HEADLINE and (line_break or start < _LONGEST_HEADLINE)
    return not (is_short_line and _HEADLINE.fullmatch(line.strip()))


def is_apparatus(sentence: str) -> bool:
    return bool(_APPARATUS.match(sentence) or _LINK.search(sentence))


def is_link(text: str, span: Span, headings: Sequence[Span]) -> bool:
    """Whether this is the headline of another page: under 関連記事, or a line above its address."""
    start, end = span
    is_line = start == 0 or text[start - 1] == "\n"
    if is_line and text[end - 1] not in "。．" and _URL_BELOW.match(text, end):
        return True
    return any(_OVER_LINKS.search(text, *heading) for heading in headings[-1:])


def is_aside(sentence: str) -> bool:
    """Whether it is a signpost, or has a heading run into it."""
    return bool(_SIGNPOST.match(sentence) or _FUSED_HEADING.match(sentence))


def is_courtesy(sentence: str) -> bool:
    return bool(_COURTESY.fullmatch(sentence))


def is_general_heading(heading: str) -> bool:
    return bool(_GENERAL_HEADING.fullmatch(heading))
