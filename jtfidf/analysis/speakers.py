"""The labels that say who speaks, in minutes, interviews and transcripts."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?"
_TIME = rf"(?:[\[(（]{_CLOCK}[\])）]|{_CLOCK})"
# 田中, 田中 太郎, 山田委員（東京大学）, Speaker 1
_WORD = r"[^\W\d_][\w・.＆&]{0,19}+"
_NAME = rf"(?P<name>{_WORD}(?:[ 　](?:{_WORD}|\d\d?(?![\d:])))??)(?:[（(][^()（）\n]{{1,24}}[)）])?"
_FORMS = {
    # 司会：, [00:01] 田中:, 田中 (00:01):
    "colon": rf"(?:{_TIME}\s*)?[○〇◯●・]?{_NAME}(?: ?{_TIME})?[ 　]?(?:：|:(?!//|\d))",
    # 【田中】, （事務局）
    "bracket": rf"(?:{_TIME}\s*)?[【［\[〔＜（(]{_NAME}[】］\]〕＞）)]",
    # ○山田委員
    "circle": rf"[○〇◯◎]{_NAME}(?=\s|\Z)",
    # 田中「…」
    "quote": rf"{_NAME}(?=「.*」\Z)",
    # ――きっかけは？
    "dash": r"(?P<name>[―—─]{1,4}+|[-ー－]{2,4}+)(?=.*[ぁ-ん])(?!.*[―—─－-]\Z)",
    # Q1. and A.
    "letter": r"(?P<name>[QAＱＡ])\d{0,2}[.．、　]",
    # 田中 00:01, on a line of its own
    "timed": rf"(?:{_TIME}\s*)?{_NAME}(?:\s+{_TIME})?\Z",
    # 田中　そうですね。
    "space": rf"(?:{_TIME}\s*)?{_NAME}(?=[　\t])",
}
_LABELS = {form: re.compile(pattern) for form, pattern in _FORMS.items()}
_ROLE = re.compile(
    r"(?:さん|氏|君|様|先生|委員|議員|[議会部課社室局座係所市町村校]長|委員長|大臣|知事|教授|参考人|理事|事務局|司会者?"
    r"|記者|聞き手|編集部|担当者?|顧客|話者 ?\w{1,2}|Speaker ?\w{1,2})\Z"
)
# 日時：, 【注意】, （注）: the names of fields, not of people.
_FIELD = re.compile(
    r"(?:日時|日程|[場住]所|会場|期[間限日]|時間|[価資]格|料金|対象|方法|内容|概要|目的|背景|理由|原因|結[果論]|課題|対[策応]"
    r"|議題|件名|事項|[出欠]席者?|参加者|備考|注意?|注\d|補足|参考|出[典所]|資料|写真|画像|動画|[図表例]\d*|記事|リンク|情報|条件"
    r"|特[徴長]|ポイント|メリット|まとめ|手順\d*|ステップ ?\d*|次回|宿題|決定|先|名|日|版|追記|重要|警告|URL|TEL|PR|Note)\Z"
)
# 田中が「…」, 詳しくは：
_GRAMMAR = re.compile(
    r"[^ぁ-ん][はがをにでともの]|(?:ます|です|した|[なしい]い|通り|として|って|[うくするた])\Z"
)
_SPEECH = re.compile(
    r"[。？！?!]|(?:です|ます|ません|した|ください|しょう|はい)[かねよ]*(?:\s|\Z)|[ぁ-ん][」．.]"
)


class Label(NamedTuple):
    size: int
    lasts: bool
    """Whether the turn goes on in the lines below."""


class _Found(NamedTuple):
    form: str
    name: str
    size: int
    is_alone: bool


def labels(lines: Sequence[str]) -> dict[int, Label]:
    """The labels that open these stripped lines, by line. One alone may be no speaker's."""
    found = {
        place: label
        for place, line in enumerate(lines)
        if (label := _label(line, lines[place + 1] if place + 1 < len(lines) else ""))
    }
    uses = Counter((each.form, each.name) for each in found.values())
    turns = Counter(each.form for each in found.values())
    returning = Counter(form for (form, _), count in uses.items() if count > 1)
    roles = Counter(form for form, name in uses if _ROLE.search(name))

    def is_speaker(form: str, name: str, is_alone: bool) -> bool:
        is_known = uses[form, name] > 1 or bool(_ROLE.search(name))
        is_talk = turns[form] > uses[form, name] and returning[form] + roles[form] > 0
        if form == "timed":
            return is_known and is_talk and returning[form] + roles[form] > 1
        if form == "space" or is_alone:
            return is_talk and (is_known or form == "colon" or returning[form] > 1)
        if form in ("bracket", "circle"):
            return is_known or is_talk
        return form != "letter" or any(each == "letter" and n in "QＱ" for each, n in uses)

    return {
        place: Label(size, is_alone or (form not in ("quote", "dash") and len(found) > 1))
        for place, (form, name, size, is_alone) in found.items()
        if is_speaker(form, name, is_alone) or (form == "timed" and ":" in lines[place])
    }


def _label(line: str, following: str) -> _Found | None:
    for form, pattern in _LABELS.items():
        if not (match := pattern.match(line)):
            continue
        name, is_alone = match["name"], match.end() == len(line)
        if _FIELD.search(name) or (_GRAMMAR.search(name) and not _ROLE.search(name)):
            return None
        said = following if is_alone else line[match.end() :]
        is_timed = ":" in match[0].rstrip(":")
        if (
            form in ("quote", "dash")
            or is_timed
            or _SPEECH.search(said)
            or (form == "colon" and _ROLE.search(name))
        ):
            return _Found(form, name, match.end(), is_alone) if said else None
    return None
