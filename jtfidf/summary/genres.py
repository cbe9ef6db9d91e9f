"""Telling minutes, rules and notices from other texts."""

import re
from collections.abc import Sequence
from itertools import takewhile

from jtfidf.analysis.outline import Span, Unit
from jtfidf.core.regex import regex
from jtfidf.reading.records import Record
from jtfidf.summary import minutes, rules
from jtfidf.summary.demands import Demands, Genre, Line, text_at

_SHORTEST_TITLE, _LONGEST_TITLE, _HEAD_LINES = 12, 50, 2
_LONG_TURN, _LETTERHEAD = 6, 8
"""In sentences."""
_OPENING = 200
"""The characters in which a text says what it is."""

# 定例会 議事録, 出席者：…
_MINUTES = regex(
    r"(?:議事録|会議録|議事(?:要旨|概要|メモ)"
    r"|(?:会議|委員会|打ち?合わ?せ|ミーティング|MTG)\s?(?:メモ|記録))(?![ぁ-ん])"
    r"|(?:\A|\n)\W*(?:出席者?|議題\d?|決定事項)[\s:：】]|(?:会議|定例会?|打ち?合わ?せ|ミーティング|MTG)"
    r"[ 　]?(?:[（(][^()（）\n]{1,20}[)）]|[\d/.年月日-]{3,11})?\s*\n\W*(?:日時|開催日|参加)"
)
# 朝礼記録, 住民説明会のまとめ, 記者会見録: in one of the text's own first lines.
_RECORD = regex(
    r"(?:(?<![社国機])会(?![社場計員])|朝礼|商談|面談|協議|交渉|カンファレンス|1on1)[^。\n]{0,12}"
    r"(?:記録|メモ|概要|要旨|まとめ|[ご議]報告|内容|確認書|(?<=会見)録)|質疑応答|会見録|[ふ振]り[か返]え?り会|レトロスペクティブ"
)
_WHEN_OR_WHO = regex(r"[\d一二三四五六七八九十][月/.][\d一二三四五六七八九十]|出席|参加")
# 断水のお知らせ, 4月に運賃を改定します
_ANNOUNCES = regex(
    r".{4}(?:お[知し]らせ|ご案内|ご報告|お詫び|お願い|通知|について|ます|発表)(?:（.*）)?\W*\Z"
)
_MEETING = regex(
    r"会(?![ 　社場])|議事|打ち?合|ミーティング|MTG|定例|朝礼|商談|面談|協議|交渉|質疑|記録|メモ"
)
# ホーム ＞ 利用規約 is the way to the page.
_NO_TITLE = regex("[＞>]")
# A date, an addressee, a sender, or a field such as 場所：
_IN_LETTERHEAD = regex(
    r"\d年\d+月\d+日|各位|御中|[様殿]\Z|株式会社|法人|[部課局]長|[:：]|\A[\0-\x7f]*\Z"
)
_INTERVIEWER = regex(r"[―—─]|[QＱAＡ問答]\d*\W*\Z")
# 旅費規程, 利用のきまり
_RULES = regex(
    r"(?:規[程定則約]|[細会寮校学社]則|条例|約款|要[領綱項]|きまり|決まり|ルール|手順書?|手引き?|マニュアル|ガイドライン|利用案内|ポリシー|心得|基準|指針|定款|内規"
    r"|注意事項|上の注意|申し?合わ?せ|利用条件|標準書|しおり"
    r"|取り?扱い?(?:について)?)(?:[（(].*[）)]|(?:｜|　(?:No|第|\d))[^。]*)?\W*\Z"
)
# 届け出ること。 泊めてはならない。 月額500円とする。
_PRESCRIBES = regex(
    r"(?:ならない|なりません|[るい]こと|とする|とします|禁止(?:する|します|です))。"
)
# 報道関係者各位, 休業のお知らせ, or a date above a company's name: each on a line of its own.
_NOTICE = regex(
    r"(?m)^[^。\n]*(?:各位|御中|お[知し]らせ|ご案内|ご報告|お詫び|お願い|通知|社告|事務連絡|(?:皆|みな|お客)(?:さま|様)へ?|の方へ|記者発表(?:資料)?"
    r"|プレスリリース|ニュースリリース|報道(?:発表)?資料|(?i:(?:news|press) release))\W*$"
    r"|\A\W*(?:件名[:：]|回覧)|^(?:発表|解禁)日時?[:：]"
    r"|について(?:（.*）)?\n(?:[^。\n]*\n){0,3}[^。\n]{0,6}(?:令和|20)\d+年\d+月\d+日[^。\n]*$"
    r"|^\s*(?:令和|平成)?\d+年\d+月\d+日\s*\n[^。\n]{0,20}(?:株式会社|法人|[部課局省庁市]$)"
    r"|(?:株式会社|法人)[^。\n]{0,30}[（(](?:本社|所在地|\w{2,3}[都道府県市]|[^。\n]{0,30}代表)"
)


def demands(record: Record, units: Sequence[Unit]) -> Demands:
    """Nothing, for a text of any other kind."""
    text = record.text
    opening = f"{record.title}\n{text[:_OPENING].strip()}"
    heads = list(takewhile(_is_head, filter(str.strip, text[:_OPENING].split("\n"))))[:_HEAD_LINES]
    is_record = any(map(_RECORD.search, heads)) and bool(_WHEN_OR_WHO.search(opening))
    is_minutes = is_record or bool(_MINUTES.search(opening)) or minutes.is_reported(text)
    is_rules = any(map(_RULES.search, [record.title, *heads])) or _reads_as_rules(text, units)
    is_notice = bool(_NOTICE.search(opening))
    kind = _MEETING if is_minutes else _RULES if is_rules else _ANNOUNCES if is_notice else None
    title = _title_line(text, units, kind) if kind and not record.title else None
    is_debate = is_minutes or (not is_rules and _is_dialogue(text, units))
    genre = Genre.MINUTES if is_debate else Genre.RULES if is_rules else Genre(is_notice)
    found = Demands({}, {}, {}, set(), title, genre)
    if genre == Genre.OTHER:
        return found
    lines = [Line.of(text, place, unit) for place, unit in enumerate(units) if unit.is_body]
    if is_debate:
        minutes.read(text, lines, is_minutes, found)
    else:
        rules.read(lines, record.title or text_at(text, title), is_rules, found)
    return found


def _is_head(line: str) -> bool:
    return len(line) <= _LONGEST_TITLE and "。" not in line


def _reads_as_rules(text: str, units: Sequence[Unit]) -> bool:
    """It has articles, or every third sentence prescribes something."""
    numbered = (unit for unit in units if unit.marker or unit.kind == "heading")
    if any(rules.ARTICLE.match(text, unit.span[0]) and not unit.speaker for unit in numbered):
        return True
    is_spoken = any(unit.speaker for unit in units)
    return not is_spoken and 3 * len(_PRESCRIBES.findall(text)) > max(text.count("。"), 6)


def _title_line(text: str, units: Sequence[Unit], kind: re.Pattern[str]) -> Span | None:
    """The line that says what kind of text this is, or else the longest that may be its title.

    A date or a sender may stand above it.
    """
    lines: dict[Span, str] = {}
    for unit in units[:_LETTERHEAD]:
        line = text_at(text, unit.span)
        if "。" in line or unit.speaker or unit.marker:
            break
        if len(line) <= _LONGEST_TITLE and not _NO_TITLE.search(line):
            lines[unit.span] = line
    named = [span for span, line in lines.items() if kind.search(line)]
    long = [span for span, line in lines.items() if len(line) >= _SHORTEST_TITLE]
    others = (span for span in long if not _IN_LETTERHEAD.search(lines[span]))
    return named[0] if named else max(others, key=lambda span: span[1] - span[0], default=None)


def _is_dialogue(text: str, units: Sequence[Unit]) -> bool:
    """Short turns fill the text. A paper's 手法A： and 手法B： only look like speakers."""
    spoken = [unit.speaker for unit in units if unit.speaker]
    turns = {*spoken}
    speakers = {text_at(text, span) for span in turns if not _INTERVIEWER.match(text, *span)}
    return len(speakers) > 1 and len(units) / 2 < len(spoken) <= _LONG_TURN * len(turns)
