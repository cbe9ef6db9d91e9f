"""The labels that say who speaks, in minutes, interviews and transcripts."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from jtfidf.core.regex import regex

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?"
_TIME = rf"(?:[\[(（]{_CLOCK}[\])）]|{_CLOCK})"
# 田中, 田中 太郎, 山田委員（東京大学）, Speaker 1
_WORD = r"[^\W\d_][\w・.＆&]{0,19}+"
_NAME = rf"(?P<name>{_WORD}(?:[ 　](?:{_WORD}|\d\d?(?!:?\d)))??)(?:[（(][^()（）\n]{{1,24}}[)）])?"
_FORMS = {
    # 司会：, [00:01] 田中:, 田中 (00:01):
    "colon": rf"(?:{_TIME}\s*)?[○〇◯●]?(?:\*\*)?{_NAME}(?:\*\*)?"
    rf"(?: ?{_TIME})?[ 　]?(?:：|:(?!//|\d))",
    # 【田中】, （事務局）
    "bracket": rf"(?:{_TIME}\s*)?[【［\[〔＜（(]{_NAME}[】］\]〕＞）)]",
    # ○山田委員, ○7番（山田花子君）
    "circle": rf"[○〇◯◎](?:{_NAME}|(?P<seat>\d+番)[（(][^()（）\n]{{1,24}}[)）])(?=\s|\Z)",
    # 田中「…」
    "quote": rf"{_NAME}(?=「.*」\Z)",
    # 答（市長）
    "role": r"(?P<name>[問答]|質問|回答|答弁)[（(][^()（）\n]{1,24}[)）]",
    # ――きっかけは？
    "dash": r"(?P<name>[―—─]{1,4}+|[-ー－]{2,4}+)(?=.*[ぁ-ん])(?!.*[―—─－-]\Z)",
    # Q1. and A.
    "letter": r"(?P<name>[QAＱＡ])\d{0,2}[.．、　]",
    # 田中 00:01, on a line of its own
    "timed": rf"(?=.{{0,50}}:)(?:{_TIME}\s*)?{_NAME}(?:\s+{_TIME})?\Z",
    # 田中, on a line of its own
    "line": rf"{_NAME}\Z",
    # 田中　そうですね。
    "space": rf"(?:{_TIME}\s*)?{_NAME}(?=[　\t])",
}
_SIGNED = ("bracket", "circle")
_LONGEST_DOUBTFUL = 8
_LABELS = {form: regex(pattern) for form, pattern in _FORMS.items()}
_ROLE = regex(
    r"(?:さん|氏|君|様|先生|委員|議員|[議会部課社室局座係所市町村校]長|委員長|\d番|大臣|知事|教授|参考人|理事|事務局|司会者?"
    r"|記者|聞き手|編集部|担当者?|顧客|話者 ?\w{1,2}|Speaker ?\w{1,2})\Z"
)
# 日時：, 【注意】, （注）: the names of fields, not of people.
_FIELD = regex(
    r"(?:日時|日程|[場住]所|会場|期[間限日]|時間|[価資]格|料金|対象|方法|内容|概要|目的|背景"
    r"|理由|原因|結[果論]|課題|対[策応]|意見等?|説明|質疑|応答|議題|件名|事項|[出欠]席者?|参加者?|備考|注意?|補足|参考"
    r"|出[典所]|資料|写真|画像|動画|イラスト|[図表例]|記事|リンク|情報|条件|特[徴長]|仕様|解説"
    r"|ポイント|メリット|まとめ|あらすじ|タイトル|手順|ステップ|次回|宿題|決定|追[記伸]|重要|警告"
    r"|\A文|[先名日版位弾]|(?i:URL|TEL|PR|Note|Story|Store|ToDo)) ?\d*\Z"
)
# 田中が「…」, 詳しくは：
_GRAMMAR = regex(
    r"[^ぁ-ん][はがをにでともの]|(?:ます|です|した|[なしい]い|通り|として|って|[うくするた])\Z"
)
_SPEECH = regex(
    r"[。？！?!]|(?:です|ます|ません|した|ください|しょう|はい)[かねよ]*(?:\s|\Z)|[ぁ-ん][」．.]"
)
# 採決の結果、…こととした。 全員一致で承認した。 The recorder writes these, in the plain style.
_NARRATION = regex(
    r"(?:(?:採決|審議|協議|議論|質疑|挙手)の(?:結果|末|後)|(?:全員|全会|満場)一致|賛成多数|異議なく)[^。]*(?<!まし)(?<!でし)た。"
    r"|[^。「]*(?:(?:可決|否決|承認|了承|採択|[閉散]会)(?:され|し)|(?:説明|報告|提案)があっ)た。"
)


class Label(NamedTuple):
    size: int
    """0 for a field such as 決定事項：, which is no one's words and ends the turn above it."""
    lasts: bool
    """Whether the turn goes on in the lines below."""


class _Found(NamedTuple):
    form: str
    name: str
    size: int
    is_alone: bool
    is_speech: bool
    """Whether its own wording, and that of what follows, is that of a turn."""


def labels(lines: Sequence[str]) -> dict[int, Label]:
    """The labels that open these stripped lines, by line. Each is judged beside the others."""
    found = {
        place: label
        for place, line in enumerate(lines)
        if (label := _label(line, lines[place + 1] if place + 1 < len(lines) else ""))
    }
    sure = _sure([each for each in found.values() if each.is_speech])
    forms = Counter(form for form, _ in sure.elements())
    accepted = {}
    for place, (form, name, size, is_alone, _) in found.items():
        # Among turns, 佐藤：了解 is one too, or it would pass for the words of the last speaker.
        is_alike = forms[form] > 1 and (form == "colon" or (form in _SIGNED and not is_alone))
        # 【次回】6月17日 ends a turn. 【議題1】予算 is left to be a heading.
        is_note = form == "bracket" and not is_alone and "議題" not in name
        ends_turn = sure and is_note and _FIELD.search(name)
        if (form, name) in sure or is_alike or ends_turn:
            # An answer often has no label, so a question ends with its line.
            is_brief = form in ("quote", "dash") or re.fullmatch(r"[QＱ]\d*", name)
            lasts = is_alone or (not is_brief and (forms.total() > 1 or _ROLE.search(name)))
            accepted[place] = Label(0, False) if _FIELD.search(name) else Label(size, bool(lasts))
    return dict.fromkeys(_narration(lines, accepted), Label(0, False)) | accepted


def _narration(lines: Sequence[str], spoken: dict[int, Label]) -> list[int]:
    """The recorder's lines among the turns. The line under a lone label is the speaker's."""
    opening = {place + 1 for place, label in spoken.items() if label.size == len(lines[place])}
    below = range(min(spoken, default=len(lines)), len(lines))
    return [place for place in below if place not in opening and _NARRATION.match(lines[place])]


def _sure(found: list[_Found]) -> Counter[tuple[str, str]]:
    """The turns of each speaker, by form and name."""
    uses = Counter((each.form, each.name) for each in found)
    turns = Counter(each.form for each in found)
    returning = Counter(form for (form, _), count in uses.items() if count > 1)
    roles = Counter(form for form, name in uses if _ROLE.search(name))
    has_questions = ("letter", "Q") in uses or ("letter", "Ｑ") in uses

    def is_speaker(form: str, name: str, is_alone: bool) -> bool:
        is_known = uses[form, name] > 1 or bool(_ROLE.search(name))
        is_talk = turns[form] > uses[form, name] and returning[form] + roles[form] > 0
        if form == "line":
            # Headings may recur too, so it takes two such names.
            return is_talk and returning[form] + roles[form] > 1 and is_known
        if form == "space" or (is_alone and form != "timed"):
            return is_talk and (is_known or form == "colon" or returning[form] > 1)
        if form in _SIGNED:
            return is_known or is_talk
        return form != "letter" or has_questions

    return Counter(
        (each.form, each.name) for each in found if is_speaker(each.form, each.name, each.is_alone)
    )


def _label(line: str, following: str) -> _Found | None:
    for form, pattern in _LABELS.items():
        if not (match := pattern.match(line)):
            continue
        name, is_alone = match["name"] or match["seat"], match.end() == len(line)
        has_role = bool(_ROLE.search(name))
        is_name = not _FIELD.search(name) and (has_role or not _GRAMMAR.search(name))
        said = following if is_alone else line[match.end() :]
        is_shown = form in ("quote", "dash") or (form == "colon" and has_role)
        is_said = is_shown or re.search(_CLOCK, match[0]) or _SPEECH.search(said)
        if not said or (not is_name and len(name) > _LONGEST_DOUBTFUL):
            return None
        return _Found(form, name, match.end(), is_alone, bool(is_name and is_said))
    return None
