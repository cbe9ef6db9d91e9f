"""From a noun to its predicate, by word order. Where that is in doubt there is no answer."""

from collections.abc import Sequence
from typing import NamedTuple

from jtfidf.analysis.words.inflection import VOICES, Word, ending_of
from jtfidf.analysis.words.pos import NUMBERS, Pos

_MOST_WORDS = 30
"""Between a subject and its predicate."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NOUN_PARTS = ("名詞", "代名詞", "接頭辞", "接尾辞,名詞的", "接尾辞,形状詞的", "形状詞,一般")
_OF_THE_SAME = _words("自体 等 など 全体 自身 だけ のみ さん 様 たち")
_AND = _words("と や 及び および 並びに ・")
_MARKS = _words("が は も")
_AFTER_A_SUBJECT = (*_MARKS, *_AND, *_OF_THE_SAME, "について", "に関して", "･")
_STOPS = (Pos.PERIOD, Pos.LINE_END)
# The lemmas of verbs that only serve as particles, by the word before: 前年に比べ, 影響を受け.
_AS_PARTICLE = {
    "に": _words("比べる 因る つく 付く 対する 関する 於く 伴う 向ける 掛ける 加える 取る 渡る")
    | _words("連れる 応ずる 反する 比較 比例"),
    "と": _words("比べる 比較 為る 言う 違う"),
    "を": _words("受ける 除く 含める 含む 通す 通ずる 始める 見る"),
    "も": _words("関わる 拘る 係わる"),
    "相": _words("変わる"),
}
# The lemmas of verbs that are one predicate with the noun before に: 気に入る, 役に立つ.
_IDIOMS = {
    "気": _words("入る 為る 掛かる 障る"),
    "役": _words("立つ"),
    "間": _words("合う"),
    "手": _words("入る 入れる 取る 余る 負える"),
    "目": _words("付く つく 入る 余る 留まる 止まる"),
    "身": _words("付く つく 染みる"),
    "口": _words("合う"),
    "肌": _words("合う"),
    "割": _words("合う"),
    "頭": _words("来る 入る"),
    "鼻": _words("付く つく"),
    "腑": _words("落ちる"),
    "心": _words("残る 響く"),
    "印象": _words("残る"),
    "軌道": _words("乗る"),
}
_DIRECTIONS = _words("方向 方 ほう")
_TIMES = _words("月 年 年度 今月 今年 ここ 以降 か月 箇月 最近 現在")
# After these nouns the predicate before them still holds: 客足は戻らない状況だ.
_HOLLOW = _words("状況 状態 傾向 事 為 侭 儘 様子 見込み 見通し 予定 印象 感じ 気 中 一方 筈 訳 所")
# These only join two clauses: 客足が少ないため売れない.
_JOINING = _words("為 侭 儘 中 一方")
# Whatever is said of these, what describes them is so.
_FACTS = _words("点 問題 事 理由 原因")
# Denied, these leave what is before them true: 客足が少ない状況は変わらない.
_CHANGES = _words("変わる 変わり 変化 改善 解消 否む")


class Predicate(NamedTuple):
    text: str
    identity: str
    """Equal for its spellings."""


def may_be_subject(text_after: str) -> bool:
    """A quick look, which saves parsing 客足の and 客足を."""
    return text_after.lstrip().startswith(_AFTER_A_SUBJECT)


def predicate_after(words: Sequence[Word], place: int) -> Predicate | None:
    """Of the noun that ends before this word, if that is a subject or a topic."""
    mark = _subject_mark(words, place)
    if mark is None:
        return None
    place = mark + 1
    while place <= mark + _MOST_WORDS:
        if words[place].pos in _STOPS or _marks_another_subject(words, place):
            break
        if words[place + 1].pos in _STOPS and (bare := _bare_predicate(words[place])):
            return bare
        if not words[place].inflects and not _starts_long_copula(words, place):
            place += 1
            continue
        first, last = _extent(words, place)
        # 見|られる, 増え|にくい
        if words[last + 1].lemma in VOICES or words[last + 1].part.startswith("接尾辞,形容詞的"):
            last += 1
        after, denied = ending_of(words, last)
        if _starts_long_copula(words, last) and words[after].lemma == "有る":
            after = ending_of(words, after).after
        if not _is_aside(words, first, last, after, is_topic=words[mark].surface != "が"):
            is_in_doubt = _is_attributive(words, after) and _is_noun_denied(words, after)
            return None if is_in_doubt else _predicate(words[first:last], words[last], denied)
        place = after
    return None


def _bare_predicate(word: Word) -> Predicate | None:
    # 客足が減少。
    if word.pos == Pos.VERBAL_NOUN:
        return Predicate(f"{word.surface}する", f"{word.identity}為る")
    # 売上は好調。
    return Predicate(f"{word.surface}だ", f"{word.identity}だ") if _is_adjectival(word) else None


def _is_noun(word: Word) -> bool:
    return word.part.startswith(_NOUN_PARTS)


def _is_adjectival(word: Word) -> bool:
    return word.pos in (Pos.ADJECTIVAL, Pos.ADJECTIVAL_NOUN, Pos.ADJECTIVAL_SUFFIX)


def _is_time_or_unit(word: Word) -> bool:
    return "副詞可能" in word.part or "助数詞" in word.part or word.pos == Pos.LOOSE


def _subject_mark(words: Sequence[Word], place: int) -> int | None:
    """The place of its が, は or も."""
    # 客足や売上が
    while words[place].surface in _AND and _is_noun(words[place + 1]):
        place += 1
        while _is_noun(words[place]):
            place += 1
    # 客足自体は
    while words[place].surface in _OF_THE_SAME:
        place += 1
    # 客足については
    if "".join(word.surface for word in words[place : place + 4]) in (
        "については",
        "についても",
        "に関しては",
    ):
        place += 3
    return place if words[place].surface in _MARKS else None


def _starts_long_copula(words: Sequence[Word], place: int) -> bool:
    """である and ではない, whose で MeCab often takes for a particle."""
    rest = [word.lemma for word in words[place + 1 : place + 3] if word.lemma not in ("は", "も")]
    return words[place].surface == "で" and rest[:1] in (["有る"], ["無い"])


def _marks_another_subject(words: Sequence[Word], place: int) -> bool:
    word, before = words[place], words[place - 1]
    if word.surface not in _MARKS or not word.part.startswith("助詞"):
        return False
    # 客足は天候が悪く
    if word.surface == "が":
        return True
    # 今月は, 2割も and 前年よりは name no subject.
    return _is_noun(before) and not _is_time_or_unit(before) and not NUMBERS[words[place - 2].pos]


def _extent(words: Sequence[Word], place: int) -> tuple[int, int]:
    """The first word of the predicate that this inflected word is in, and its last."""
    word, before, after = words[place], words[place - 1], words[place + 1]
    if before.surface == "に" and word.lemma in _IDIOMS.get(words[place - 2].surface, ()):
        return place - 2, place
    # 良い|方向|に|向かう
    if _is_direction(words, place - 2) and words[place - 3].part.startswith("形容詞"):
        return place - 3, place
    # 悪く|なる
    if "形容詞" in word.part and after.lemma == "成る":
        return place, place + 1
    # 好調|に|なる, 好調|だ, 減少|傾向|だ
    if word.identity == "だ" or _starts_long_copula(words, place):
        return _compound_start(words, place), place + (after.lemma == "成る")
    # 中止|に|なる, 減少|傾向|に|ある
    if (before.surface, word.lemma) in (("に", "成る"), ("と", "成る"), ("に", "有る")):
        return _compound_start(words, place - 1), place
    if word.lemma in ("為る", "出来る"):
        # 活発|化|する, 一|段落|する, 減少|する, はっきり|する
        if before.pos == Pos.VERBAL_SUFFIX or words[place - 2].surface == "一":
            return _compound_start(words, place), place
        if _is_noun(before) or before.pos == Pos.ADVERB:
            return place - 1, place
        # 買物|を|する
        if before.surface == "を":
            return _compound_start(words, place - 1), place
    return place, place


def _compound_start(words: Sequence[Word], after: int) -> int:
    first = after
    while _is_noun(words[first - 1]) or words[first - 1].pos in (Pos.DIGITS, Pos.SYMBOL):
        # ここ数か月|横ばい
        if first < after and words[first - 1].surface in _TIMES:
            break
        first -= 1
    return first


def _is_aside(words: Sequence[Word], first: int, last: int, after: int, *, is_topic: bool) -> bool:
    """Whether it only describes another word of the clause."""
    word, following = words[last], words[after]
    if word.identity in ("だ", "で") and first == last:
        return True
    # 引き続き, 安さ, 価格の低い商品
    is_nominal = following.part.startswith("接尾辞,名詞的")
    if word.pos == Pos.ADVERB or is_nominal or words[first - 1].pos == Pos.OF:
        return True
    # 前年と比べて, 前年と比較すると
    if words[first].lemma in _AS_PARTICLE.get(words[first - 1].surface, ()):
        is_final = "終止形" in words[after - 1].part and following.surface != "と"
        if not is_final and "居る" not in [each.lemma for each in words[last:after]]:
            return True
    # 3月になって, ここにきて
    if word.lemma in ("成る", "来る", "入る") and words[last - 2].surface in _TIMES:
        return True
    if word.identity == "だ" and "連用形" in word.part and after == last + 1:
        # 大幅に減る, 影響で減る. But 好調に推移する is 好調だ.
        return not _is_adjectival(words[last - 1]) or (
            word.surface == "に" and following.lemma != "推移"
        )
    # 大きく減る
    if "形容詞" in word.part and "連用形" in word.part and after == last + 1:
        return following.pos == Pos.VERBAL_NOUN or following.part.startswith("動詞")
    # 売上は好調だった前年を下回る. But in 客足が少ない店, 少ない is said of 客足.
    # 増えたものの
    is_hollow = following.lemma in _HOLLOW or (
        following.surface == "もの" and words[after + 1].surface == "の"
    )
    goes_on = is_topic or _is_direction(words, after)
    return _is_attributive(words, after) and goes_on and not is_hollow


def _is_direction(words: Sequence[Word], noun: int) -> bool:
    """良い方向に, 悪い方へ"""
    return words[noun].surface in _DIRECTIONS and words[noun + 1].surface in ("に", "へ")


def _is_attributive(words: Sequence[Word], after: int) -> bool:
    return "連体形" in words[after - 1].part and _is_noun(words[after])


def _is_noun_denied(words: Sequence[Word], noun: int) -> bool:
    """Whether its clause takes back what describes it: 良い状況ではない, 良い話は聞かない."""
    is_time = _is_time_or_unit(words[noun]) and words[noun].lemma not in _HOLLOW
    # 少ない日は売れない, but 良い結果を生まない
    if (is_time and words[noun + 1].surface not in ("を", "が")) or words[noun].lemma in _JOINING:
        return False
    # 狭い点が気に入らない
    if words[noun].lemma in _FACTS and words[noun + 1].surface in ("が", "は", "も"):
        return False
    # 良い状況とは言い難い
    if ending_of(words, noun).denied:
        return True
    for place in range(noun + 1, noun + _MOST_WORDS):
        word = words[place]
        if word.pos in (*_STOPS, Pos.COMMA) or word.lemma in _CHANGES:
            break
        if word.inflects or word.surface == "で":
            return word.lemma in ("無い", "程遠い") or ending_of(words, place).denied
    return False


def _predicate(lead: Sequence[Word], word: Word, denied: bool) -> Predicate:
    if word.surface == "で":
        word = word._replace(base="だ", lemma="だ")
    # 中止となる is 中止になる.
    text = "".join("に" if each.surface == "と" else each.surface for each in lead)
    lemmas = "".join("に" if each.surface in ("と", "に") else each.identity for each in lead)
    return Predicate(
        text + word.plain_form(denied=denied), lemmas + word.identity + "ない" * denied
    )
