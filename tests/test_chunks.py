"""Chunks for retrieval."""

import json
import zlib

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from support.strategies import laid_out_texts

import jtfidf
from jtfidf.analysis.outline import outline
from jtfidf.cli.commands import main
from jtfidf.index import parallel
from jtfidf.summary.budget import Budget
from jtfidf.summary.cutting import cut

TRAVEL = "## 旅費\n社員は新幹線を使える。社員は領収書を出す。\n宿泊費は実費とする。"
MEALS = "## 交際費\n社員は会食の前に申請する。上限は5000円とする。"
RULES = f"# 経費規程\n{TRAVEL}\n{MEALS}"


def texts(*arguments, **options):
    return [chunk.text for chunk in jtfidf.chunks(*arguments, **options)]


def erratic(text):
    """Neither additive nor growing with the text."""
    return len(text) // 2 + zlib.crc32(text.encode("utf-8", "surrogatepass")) % 4


@given(
    laid_out_texts,
    st.builds(Budget.of, chars=st.integers(1, 80))
    | st.builds(Budget.of, ratio=st.floats(0.01, 1))
    | st.builds(Budget.of, tokens=st.integers(3, 40), count_tokens=st.just(erratic)),
)
def test_budgets_hold_and_chunks_cover_the_text(text, budget):
    spans, reached = [part.span for part in cut(text, budget)], 0
    for start, end in spans:
        assert reached <= start < end
        assert not text[reached:start].strip()
        assert end - start <= (budget.chars or max(1, (budget.ratio or 1) * len(text) + 1e-6))
        assert budget.tokens is None or erratic(text[start:end]) <= budget.tokens
        reached = end
    assert not text[reached:].strip()
    for start, end in (unit.span for unit in outline(text)):
        if budget.for_text(len(text)).fits(text[start:end]):
            assert any(first <= start and end <= last for first, last in spans)


def test_a_cut_falls_at_a_heading_though_more_would_fit():
    found = jtfidf.chunks(RULES, "総務", chars=70)
    assert [chunk.text for chunk in found] == [f"# 経費規程\n{TRAVEL}", MEALS]
    assert [chunk.headings[1:] for chunk in found] == [["経費規程", "旅費"], ["経費規程", "交際費"]]
    assert found[1].headings[0] == "総務"
    assert RULES[slice(*found[1].span)] == MEALS


def test_the_last_chunk_is_no_scrap():
    assert list(map(len, texts("雨が降り続いている。" * 11, chars=100))) == [90, 20]


def test_a_rule_keeps_its_proviso():
    rule = "上限は1万円とする。ただし、東京は除く。"
    assert texts(f"宿泊費は実費を払う。{rule}", chars=25)[1] == rule


def test_a_long_sentence_is_cut_at_a_clause_and_keeps_its_heading():
    found = texts(
        "# 方針\n政府は再生可能エネルギーを増やし、送電網の整備も急ぐと述べた。", chars=27
    )
    assert found == ["# 方針\n政府は再生可能エネルギーを増やし、", "送電網の整備も急ぐと述べた。"]


def test_a_table_and_a_turn_carry_their_context_on():
    table = jtfidf.chunks("地域\t上限\n東京\t12000円\n大阪\t11000円\n福岡\t9000円", chars=20)
    assert [chunk.header for chunk in table] == [None, "地域\t上限"]
    talk = jtfidf.chunks("司会：どうぞ。\n田中：反対です。客が減ります。", chars=9)
    assert [chunk.speaker for chunk in talk] == [None, None, "田中："]


def test_keywords_are_against_the_rest():
    lines = [
        f"半導体の話だ。半導体と{each}を扱う。" for each in ("蓄電池", "送電網", "地下水", "補助金")
    ]
    assert jtfidf.keywords(lines[0], top=1).terms == ["半導体"]
    found = jtfidf.chunks(
        "\n".join(lines + ["半導体は重要だ。半導体を作る。"] * 8), chars=20, top=1
    )
    assert [chunk.keywords for chunk in found[:2]] == [["蓄電池"], ["送電網"]]


def test_a_path_and_a_document(tmp_path, corpus):
    (tmp_path / "a.md").write_text(RULES, "utf-8")
    assert jtfidf.chunks(tmp_path / "a.md", chars=60)[1].headings == ["経費規程", "交際費"]
    document = next(iter(corpus))
    assert document.chunks(90) == jtfidf.chunks(document.text, document.title, 90, reference=corpus)
    assert texts(" \n") == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"chars": 0}, "at least 1"),
        ({"ratio": 20}, "at most 1"),
        ({"tokens": 9}, "go together"),
        ({"tokens": 9, "count_tokens": list}, "must return a number"),
        ({"tokens": 2, "count_tokens": lambda text: len(text.encode())}, "too few"),
    ],
)
def test_bad_budgets(options, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        jtfidf.chunks(RULES, **options)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_the_command_gives_what_python_does(articles_file, articles, jobs, monkeypatch):
    monkeypatch.setattr(parallel, "POOL_FROM_BATCHES", 1)
    budget = ["--tokens", "90", "--count-tokens", "builtins:len"]
    printed = CliRunner().invoke(main, ["chunks", str(articles_file), "-j", jobs, *budget]).stdout
    assert list(map(json.loads, printed.splitlines())) == [
        {"id": each.id, "chunk": number, **chunk.to_dict(), "metadata": each.metadata}
        for each in articles
        for number, chunk in enumerate(jtfidf.chunks(each.text, each.title, 90))
    ]


@pytest.mark.parametrize("counter", [[], ["--count-tokens", "len"], ["--count-tokens", "os:none"]])
def test_tokens_need_a_counter(counter):
    result = CliRunner().invoke(main, ["chunks", "-", "--tokens", "9", *counter], RULES)
    assert (result.exit_code, "--count-tokens" in result.stderr) == (2, True)
