"""What the wording of a sentence says about its use in a summary."""

import re

_PROSE_END = re.compile(r"(?:[。．.｡！？!?]|[ぁ-ん][」』])[」』）)”\"]*\Z")
# ▲写真は本社, 図1 構成, （文・編集部）, 【関連記事】, https://…
_APPARATUS = re.compile(
    r"[■□◆◇▲△▼▽●○★☆※↑↓→©]|(?:写真|画像|図表?|表)\s?[\d０-９]*(?:[-.．][\d０-９]+)*[\s:：=＝／]|写真は"
    r"|[（(][^（(]*[）)][。．]?\Z|[（(]?(?:文|撮影|取材|執筆|出典|出所|提供|記事執筆|関連記事)[・:：=＝／/）)]|【関連"
)
# ・日本も整形大国!?  iPhoneに対応！  A line with no full stop, that has a bullet or ends on a noun.
_HEADLINE = re.compile(r"[・■□◆◇▲▼●○★☆【][^。．]*|[^。．]*[^\0-\x7fぁ-ん！？。．」』）][！？!?]+")
_LONGEST_HEADLINE = 100
_LINK = re.compile(r"https?://|こちら(?:から|へ|を|[。！]|\Z)")
# しかし…, この…: it needs the sentence before it.
_LEANS = re.compile(
    r"しかし|だが|でも|ところが|けれど|ただ|また|さらに|そして|そこで|それ|その|そう|そんな|この|これ|こう|こんな|ここ"
    r"|一方|他方|なお|つまり|すなわち|したがって|従って|よって|だから|なので|ちなみに|例えば|たとえば|次に|続いて|続けて"
    r"|すると|加えて|逆に|同[社氏作校市県]|彼|以上|上記|と[、い]|が[、，]|対して|もちろん|むしろ|では|さて|あるいは|または|しかも|実際"
)
# 本稿では…を提案する: the writer's own summary.
_ANNOUNCES = re.compile(
    r"本(?:論文|稿|研究|記事|報告|調査|手法)|提案(?:する|した)|(?:実験|調査|分析|評価)の結果|明らかに|ことを(?:示|確認)|ことが[分わ]かっ"
)
_CLAUSE_END = re.compile(r".*[^\s、，,](?=[、，]|,(?!\d)|\s)", re.DOTALL)

CUT_MARK = "…"


def is_prose(text: str, start: int, end: int) -> bool:
    """Whether this sentence is not a heading, caption, byline or link."""
    sentence = text[start:end]
    if not _PROSE_END.search(sentence[-8:]) or _APPARATUS.match(sentence) or _LINK.search(sentence):
        return False
    _, line_break, line_start = text[max(start - _LONGEST_HEADLINE, 0) : start].rpartition("\n")
    line = line_start + text[start : start + _LONGEST_HEADLINE].partition("\n")[0]
    is_short_line = len(line) < _LONGEST_HEADLINE and (line_break or start < _LONGEST_HEADLINE)
    return not (is_short_line and _HEADLINE.fullmatch(line.strip()))


def leans(sentence: str) -> bool:
    return bool(_LEANS.match(sentence))


def announces(sentence: str) -> bool:
    return bool(_ANNOUNCES.search(sentence))


def cut_at_clause(sentence: str, size: int) -> str:
    """At most `size` characters, with the mark. With no clause that short, it cuts anywhere."""
    clause = _CLAUSE_END.match(sentence[:size])
    return (clause[0] if clause else sentence[: size - 1]) + CUT_MARK
