"""The structure that is found in a text."""

import pytest
from hypothesis import given
from support.strategies import laid_out_texts

from jtfidf.analysis.outline import heading_text, outline


def shown(text, span):
    return span and text[slice(*span)]


def headings_of_last(text):
    return [heading_text(text, span) for span in outline(text)[-1].headings]


@pytest.mark.parametrize(
    ("text", "headings"),
    [
        ("# 規程\n## 旅費\n### 宿泊\n実費。\n## 交際費\n5000円。", ["規程", "交際費"]),
        (
            "第1章 総則\n第2章 費用\n第2条（旅費）\n実費。\n第3条（交際費）　5000円。",
            ["第2章 費用", "第3条（交際費）"],
        ),
        ("（旅費）\n第2条　実費とする。\n（交際費）\n第3条　上限を置く。", ["（交際費）"]),
        ("（旅費）\n第2条　実費とする。\n第3条　上限を置く。", []),
        ("1. 背景\n1.1 市場\n伸びた。\n1.2 競合\n増えた。", ["1. 背景", "1.2 競合"]),
        ("■料金\n【大人】\n千円だ。\n【子供】\n無料だ。", ["■料金", "【子供】"]),
        ("前置きだ。\n今後の課題\n人が足りない。", ["今後の課題"]),
        ("第3条に定める額を払う。\n以上だ。", []),
        ("1. 粉を量る\n2. 水を足す\nよく混ぜる。", []),
        ("りんご\nみかん\nどれも甘い。", []),
        ("第9章 雑則\n第30条（改廃）\n理事会が決める。\n附則\n4月から施行する。", ["附則"]),
        ("■外観\n薄い。\n背面のカメラ\n画質も良い。", ["■外観"]),
        ("```\n# 注釈\n```\n本文だ。", []),
    ],
)
def test_headings(text, headings):
    assert headings_of_last(text) == headings


@pytest.mark.parametrize(
    "form",
    [
        "{}：{}",
        "{}: {}",
        "【{}】{}",
        "○{}　{}",
        "[00:01] {}: {}",
        "{}\n{}",
        "{} 0:12\n{}",
        "【{}】\n{}",
        "{}　{}",
    ],
)
def test_a_turn_keeps_its_speaker(form):
    turns = [("田中", "始めます。議題は値上げです。\n意見をどうぞ。"), ("佐藤", "反対です。")] * 2
    text = "\n".join(form.format(*turn) for turn in turns)
    units = outline(text)
    assert ["田中" in shown(text, unit.speaker) for unit in units] == [True, True, True, False] * 2
    assert shown(text, units[3].span) == form.format("佐藤", "反対です。")


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ("――きっかけは？\n偶然です。", ["――", None]),
        ("- 田中：反対です。客が減ります。\n- 次は来週", ["田中：", "田中：", None]),
        ("Speaker 1: 始めます\nSpeaker 2: はい", ["Speaker 1:", "Speaker 2:"]),
        ("田中「行きます。」\n外は雨だった。", ["田中", None]),
        (
            "司会：どうぞ。\n田中：賛成です。\n佐藤：反対\n決定事項：据え置く。",
            ["司会：", "田中：", "佐藤：", None],
        ),
        ("司会：どうぞ。\n田中：はい。\n# 資料\n売上は増えた。", ["司会：", "田中：", None, None]),
        ("日時：4月1日です。\n場所：本社です。", [None, None]),
        ("彼は「行く」\n【速報】地震があった。", [None, None]),
    ],
)
def test_where_a_turn_ends(text, speakers):
    assert [shown(text, unit.speaker) for unit in outline(text)] == speakers


def test_items_keep_their_markers():
    text = "手順を示す。\n1. 量る。正確に。\n  秤を使う。\n（2）混ぜる。\n・焼く\n\n3.5倍に膨らむ。"
    markers = [shown(text, unit.marker) for unit in outline(text)]
    assert markers == [None, "1.", "1.", "1.", "（2）", "・", None]


@pytest.mark.parametrize(
    ("header", "rule", "row"),
    [
        ("区分\t上限", "", "宿泊\t1万円。税込。"),
        ("| 区分 | 上限 |", "\n|---|--:|", "| 宿泊 | 1万円。税込。 |"),
    ],
)
def test_a_row_is_one_unit_under_its_header(header, rule, row):
    text = f"{header}{rule}\n{row}\n{row}\n\n以上だ。"
    found = [(unit.kind, shown(text, unit.header)) for unit in outline(text)]
    assert found == [("header", None), ("row", header), ("row", header), ("sentence", None)]


@given(laid_out_texts)
def test_units_are_ordered_slices_that_lose_no_text(text):
    reached = 0
    for unit in outline(text):
        start, end = unit.span
        assert reached <= start < end <= len(text)
        assert not text[reached:start].strip()
        assert all(span[0] <= start for span in (*unit.headings, unit.speaker, unit.marker) if span)
        reached = end
    assert not text[reached:].strip()
