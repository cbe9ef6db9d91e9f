"""What stands in an article without being its subject: furniture, labels, credits and sources."""

import numpy as np

from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.phrases.context import Context
from jtfidf.analysis.words.pos import Pos, Script, any_of
from jtfidf.analysis.words.tokens import Spans
from jtfidf.core.arrays import Bools, Ints, distinct, occurrences
from jtfidf.core.regex import regex

_BULLETS = r"[\W_]{0,9}"
# ■関連記事, 【あわせて読みたい】: the lines below it are links.
_LINKS_FOLLOW = regex(
    rf"{_BULLETS}(?:(?:関連|おすすめ|オススメ|注目|人気|新着|参考|外部)の?"
    r"(?:記事|リンク|ニュース|情報|サイト|ページ"
    r"|ワード|キーワード|タグ|項目|文献|エントリー?|URL)"
    rf"(?:一覧|はこちら|リンク)?|[あ合]わせて読みたい"
    # 猫の記事をもっと見る, 猫に関連した記事を読む
    r"|[^。\n]{1,40}(?:の|関連した|関連する|関する)(?:記事|ニュース)をもっと(?:見る|読む)"
    r"|[^。\n]{1,40}関連(?:した|する)(?:記事|ニュース)(?:を見る|を読む|一覧)"
    rf"|(?:アクセス|記事|人気記事|ニュース|週間|月間|デイリー)ランキング){_BULLETS}$"
)
_FURNITURE = regex(
    # 【関連記事】見出し, 【写真】見出し
    r"\W?(?:関連\w{0,4}|写真\w{0,4}|画像\w{0,4}|動画\w{0,4}|こちらも\w{0,6})[】\]:]"
    # (文・田中), 写真=共同, 出典: 総務省
    r"|\W?(?:取材|構成|文|写真|画像|撮影|提供|出典|出所|執筆|記事執筆|記事提供|編集)"
    r"(?:協力|提供|者)?(?:[・:=/)]| \S+$)"
    # この記事をシェアする, 無断転載を禁じます, 詳しくはこちら
    r"|.{0,12}(?:シェア|ツイート|フォロー)(?:する|しよう)?$|.{0,30}無断(?:転載|転用|複製)|.{0,20}(?:[Cc]opyright|©)"
    r"|.{0,20}(?:続きを読む|次のページ|はこちら|はコチラ)\W*$|.{0,30}公式(?:サイト|ページ|HP|ホームページ)\W*$"
)
# (文・田中) and (写真=共同) at the end of a paragraph
_CREDIT = regex(
    r"[(【](?:[^()【】\n]{0,12}[/・ ])?(?:取材|文|写真|撮影|提供|出典|編集部?|編集担当)"
    r"(?:[・:=/ ][^()【】\n]{1,30})?[)】]$"
)
_DATELINE = regex(
    r"[【\[][^【】\[\]\n]{0,30}(?:=[^【】\[\]\n]{1,30}|共同|時事|聯合ニュース|ロイター|\d日)[】\]]"
)
_PROSE = regex(r"[^・■●▼◆>].*。")
_ENDS_A_STATEMENT = any_of(Pos.PERIOD, Pos.VERB, Pos.DO, Pos.COPULA, Pos.ADJECTIVE, Pos.OTHER)
_AFTER_A_LABEL = any_of(Pos.LINE_END, Pos.BRACKET)
_OUTLETS = (Kind.ORGANIZATION, Kind.NAME)
_HEADLINE = 40
"""In tokens."""
_MOST_LINKS = 30
_LONGEST_LINE = 200
_LONGEST_LABEL = 5
"""In tokens."""


def set_furniture_aside(context: Context) -> None:
    if not len(words := context.where_among("furniture")):
        return
    tokens, ends = context.tokens, context.where(Pos.LINE_END)
    firsts, text = np.append(0, ends[:-1] + 1), tokens.normal.text
    lines = distinct(ends.searchsorted(words))
    # A title is never furniture: Apple公式サイト
    lines = lines[firsts[lines] != tokens.text_bounds[tokens.document[firsts[lines]]]]
    bounds = zip(
        lines.tolist(),
        tokens.start[firsts[lines]].tolist(),
        tokens.start[ends[lines]].tolist(),
        strict=True,
    )
    for line, start, end in bounds:
        if credit := _CREDIT.search(text, max(start, end - 50), end):
            context.is_aside[tokens.start.searchsorted(credit.start()) : ends[line]] = True
        if end - start > _LONGEST_LINE:
            continue
        if _LINKS_FOLLOW.match(text, start, end):
            context.is_aside[firsts[line] : ends[_last_link(context, line, firsts, ends)]] = True
        elif _FURNITURE.match(text, start, end):
            context.is_aside[firsts[line] : ends[line]] = True


def _last_link(context: Context, heading: int, firsts: Ints, ends: Ints) -> int:
    tokens, last = context.tokens, heading
    for line in range(heading + 1, min(heading + _MOST_LINKS, len(ends))):
        is_prose = _PROSE.match(
            tokens.normal.text, tokens.start[firsts[line]], tokens.start[ends[line]]
        )
        if is_prose or tokens.document[ends[line]] != tokens.document[ends[heading]]:
            break
        last = line
    return last


def set_datelines_aside(context: Context) -> None:
    """【ソウル=田中】 and 【AFP=時事】 at the start of a line."""
    tokens, opened = context.tokens, context.where(Pos.BRACKET)
    for place in opened[context.pos[opened - 1] == Pos.LINE_END].tolist():
        if dateline := _DATELINE.match(tokens.normal.text, tokens.start[place]):
            context.is_aside[place : tokens.start.searchsorted(dateline.end())] = True


def set_series_aside(context: Context) -> None:
    """【スポーツ通信】 at either end of a headline names the series, if a text follows."""
    tokens, ends = context.tokens, context.where(Pos.LINE_END)
    opened = context.where(Pos.BRACKET)
    opened = opened[tokens.normal.codes[tokens.start[opened]] == ord("【")]
    if not len(opened) or not len(closed := context.where(Pos.UNBRACKET)):
        return
    labels = Spans(opened, closed.take(closed.searchsorted(opened), mode="clip"))
    first, after = (tokens.text_bounds[tokens.document[opened] + step] for step in (0, 1))
    end = ends[ends.searchsorted(first)]
    is_label = (opened < labels.after) & (labels.after < end) & (after - end > _HEADLINE)
    is_outer = (opened == first) | context.is_a(_AFTER_A_LABEL, labels.after + 1)
    context.set_aside(labels.where(is_label & is_outer).tokens())


def set_speakers_aside(context: Context) -> None:
    """司会: at the start of several lines, and the other labels of that document."""
    tokens, ends = context.tokens, context.where(Pos.LINE_END)
    marks = (tokens.normal.codes.take(tokens.start, mode="clip") == ord(":")).nonzero()[0]
    if len(marks) < 2:
        return
    labels = Spans(np.append(-1, ends)[ends.searchsorted(marks)] + 1, marks)
    size = labels.after - labels.first
    labels = labels.where((size > 0) & (size <= _LONGEST_LABEL))
    keys, documents = tokens.keys_in_document(labels), tokens.document[labels.first]
    is_dialogue = occurrences(documents, documents[occurrences(keys, keys) > 1]) > 0
    context.set_aside(labels.where(is_dialogue).tokens())


def set_initials_aside(context: Context) -> None:
    """Aさん, B子さん and R・Tさん are there to name no one."""
    if not len(last := context.where_among("honorific") - 1):
        return
    last -= context.tokens.normal.codes[context.tokens.start[last]] == ord("子")

    def initials(places: Ints) -> Ints:
        is_initial: Bools = (context.script[places] == Script.UPPER) & (context.size(places) == 1)
        return places[is_initial]

    last = initials(last)
    context.set_aside(np.append(last, initials(last[context.pos[last - 1] == Pos.DOT] - 2)))


def set_sources_aside(context: Context) -> None:
    """気象庁によると, 関係者によれば"""
    tokens = context.tokens
    places = context.where_among("according to")
    if not len(places):
        return
    # 地震 + に + よる + 被害 names a cause.
    follower = tokens.normal.codes[tokens.start[places + 1]]
    is_source = (tokens.normal.codes[tokens.start[places - 1]] == ord("に")) & np.isin(
        follower, [*map(ord, "とばま")]
    )
    context.set_aside(_terms_before(context, places[is_source] - 1).tokens())


def set_reporters_aside(context: Context) -> None:
    """The Sunが報じた, 地元紙などが伝えている, 産経新聞の報道, CNNの取材に: and its other uses."""
    verbs = context.where_among("reports")
    is_noun = context.pos[verbs] == Pos.VERBAL_NOUN
    # 地震の報道で names the subject, and no outlet.
    is_noun &= context.tokens.normal.codes[context.tokens.end[verbs]] == ord("に")
    verbs = verbs[context.pos[verbs - 1] == np.where(is_noun, Pos.OF, Pos.SUBJECT)]
    if not len(verbs):
        return
    tokens, terms = context.tokens, context.terms()
    reporters = _terms_before(context, verbs - 1 - (context.pos[verbs - 2] == Pos.PARTICLE))
    context.set_aside(reporters.tokens())
    # Unless the title or the opening line is about it: 週刊文春が謝罪
    named = context.names.at(reporters)
    outlets = reporters.where(named >= 0)
    outlets = outlets.where(np.isin(context.names.kind[named[named >= 0]], _OUTLETS))
    if len(outlets.first):
        cited = tokens.keys_in_document(outlets)
        uses = terms.where(np.isin(tokens.keys_in_document(terms), cited))
        keys, ends = tokens.keys_in_document(uses), context.where(Pos.LINE_END)
        opening = tokens.text_bounds[tokens.document[uses.first]]
        is_early = uses.first < np.minimum(ends[ends.searchsorted(opening)], opening + _HEADLINE)
        context.set_aside(uses.where(occurrences(keys, keys[is_early]) == 0).tokens())


def _terms_before(context: Context, places: Ints) -> Spans:
    """Those that end there, in quotes or not. Both of 『The Sun』『Mirror』 do."""
    terms, pos = context.terms(), context.pos
    found = terms.where(occurrences(terms.after, places - (pos[places - 1] == Pos.UNQUOTE)) > 0)
    listed = found.first[
        (pos[found.first - 1] == Pos.QUOTE) & (pos[found.first - 2] == Pos.UNQUOTE)
    ]
    return Spans.joined(found, terms.where(occurrences(terms.after, listed - 2) > 0))


def set_signatures_aside(context: Context) -> None:
    """客が減った(東京都)。 and 客が減った。(共同): a note that closes a line is its source."""
    pos, ends = context.pos, context.where(Pos.LINE_END)
    last = ends - 1 - (pos[ends - 1] == Pos.PERIOD)
    last = last[(pos[last] == Pos.UNBRACKET) & (last > 0)]
    if not len(last) or not len(opened := context.where(Pos.BRACKET)):
        return
    notes = Spans(opened[opened.searchsorted(last) - 1], last)
    notes = notes.where((notes.first < last) & (last - notes.first <= _LONGEST_LABEL + 1))
    # After a noun it explains the noun: 世界保健機関(WHO)
    notes = notes.where(context.is_a(_ENDS_A_STATEMENT, notes.first - 1))
    context.set_aside(notes.where(notes.how_many(pos == Pos.LINE_END) == 0).tokens())


def set_readings_aside(context: Context) -> None:
    """夏目漱石(なつめ そうせき)"""
    opened = context.where(Pos.BRACKET)
    opened = opened[
        (context.script[opened + 1] == Script.HIRAGANA)
        & (context.script[opened - 1] & Script.KANJI > 0)
    ]
    if not len(opened):
        return
    others = (context.script != Script.HIRAGANA).nonzero()[0]
    after = others[others.searchsorted(opened + 1)]
    context.set_aside(Spans(opened + 1, after).tokens())
