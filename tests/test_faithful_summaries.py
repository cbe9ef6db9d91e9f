"""Each way in which verbatim sentences could misquote their text, at every budget."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.strategies import texts

import jtfidf
from jtfidf.index import parallel
from jtfidf.reading import records

FILLER = "昼には雨がやんだ。"
MINUTES = (
    "佐藤：本日の議題は価格改定です。私は反対です。\n"
    "田中：まず申し上げます。価格改定と値上げは不可欠です。\n"
    "佐藤：ご意見は承りました。"
)
RULES = (
    "# 規程\n## 宿泊費\n宿泊費の上限は1泊1万円とする。領収書を添える。\n"
    "## 交際費\n事前に申し出る。上限は1人5000円とする。"
)
TABLE = (
    "# 手引き\n経費は経費システムで精算する。\n## 上限\n"
    "| 区分 | 上限 |\n|---|---|\n| 宿泊 | 12000円 |\n| タクシー | 3000円 |"
)


def summaries_with(sentence, text):
    """At every budget short of the whole, with and without a query for that sentence."""
    budgets = [{"chars": chars} for chars in range(5, len(text), 2)]
    budgets += [{"sentences": count} for count in (1, 2, 3)]
    found = {
        str(jtfidf.summarize(text, query=query, **budget))
        for budget in budgets
        for query in (None, sentence)
    }
    having = [summary for summary in found if sentence in summary]
    assert having
    return having


@pytest.mark.parametrize(
    ("before", "sentence", "after", "needed"),
    [
        pytest.param(
            "", "商品は返品できる。", "ただし、食品は除く。", "食品は除く", id="exception"
        ),
        pytest.param("", "送料は無料です。", "なお、離島は対象外です。", "離島", id="exclusion"),
        pytest.param("返品できる。", "ただし、生鮮食品は除く。", "", "返品できる", id="rule"),
        pytest.param("", "納豆は風邪を治すと言われる。", "だが効果はない。", "効果", id="rebuttal"),
        pytest.param("", "北浜製菓が倒産する。", "これは誤りだ。", "誤り", id="denial"),
        pytest.param("", "当初、被害は500件だった。", "今は1万件だ。", "1万件", id="superseded"),
        pytest.param("店主はこう話す。", "「工場の閉鎖は痛手だ」", "", "店主", id="quoted"),
        pytest.param("", "「工場の閉鎖は痛手だ」", "\nそう語るのは店主だ。", "店主", id="quoter"),
        pytest.param("", "古い友人が明かす。", "\n「彼は短気だ」", "短気", id="floor"),
        pytest.param(
            "店主は「困った。\n",
            "工場の閉鎖は痛手だ。",
            "\n客も減る」と話す。",
            "店主",
            id="inside",
        ),
        pytest.param("IP電話が広がる。", "2018年度の利用数は889万件だ。", "", "IP", id="measure"),
        pytest.param("Q. 食品は？\n", "A. 返品は受け付けません。", "", "食品は", id="answer"),
        pytest.param("――実話ですか。\n", "映画の物語は創作です。", "", "実話", id="interview"),
        pytest.param("橋が落ちた。", "このため物流が止まった。", "", "橋が落ちた", id="この"),
        pytest.param(
            f"トヨタ自動車が会見した。{FILLER}", "同社は工場を閉じる。", "", "トヨタ", id="同社"
        ),
        pytest.param(f"3日に会見した。{FILLER}", "工場も同日に閉じた。", "", "3日", id="同日"),
        pytest.param(
            f"会長の森田健三さんが来た。{FILLER}",
            "森田さんは撤回を求めた。",
            "",
            "健三",
            id="person",
        ),
        pytest.param(
            "次の行為を禁止する。\n(1) 居眠りをする。\n(2) ",
            "社用車で旅行する。",
            "",
            "禁止する",
            id="list",
        ),
    ],
)
def test_a_sentence_comes_with_what_it_needs_or_not_at_all(before, sentence, after, needed):
    text = f"朝は寒かった。\n{before}{sentence}{after}\n\n# 天気\n{FILLER}夜には星が出た。"
    assert all(needed in summary for summary in summaries_with(sentence, text))


def test_a_sentence_keeps_its_speaker():
    for summary in summaries_with("値上げは不可欠です。", MINUTES):
        assert next(line for line in summary.split("\n") if "不可欠" in line).startswith("田中：")


def test_a_sentence_from_another_section_brings_its_heading():
    for summary in summaries_with("上限は1人5000円とする。", RULES):
        assert "宿泊" not in summary.partition("5000円")[0].rpartition("交際費\n")[2]
    assert (
        str(jtfidf.summarize(RULES, sentences=3, query="上限"))
        == "規程\n宿泊費\n宿泊費の上限は1泊1万円とする。…\n"
        "交際費\n事前に申し出る。上限は1人5000円とする。"
    )


def test_a_step_keeps_its_number():
    text = "1. 電源を切る。\n2. 少し待つ。電池を交換する。\n3. 電源を入れる。"
    summary = jtfidf.summarize(text, sentences=1, query="電池")
    assert (str(summary), summary[0].text) == ("2. 電池を交換する。", "電池を交換する。")


def test_only_a_gap_is_marked():
    text = f"工場が開所した。{FILLER}工場は半導体を作る。半導体は車に使う。"
    assert (
        str(jtfidf.summarize(text, query="工場 半導体"))
        == "工場が開所した。…工場は半導体を作る。半導体は車に使う。"
    )


def test_a_links_headline_is_no_sentence():
    text = "青葉電機が蓄電池を発売する。価格は未定だ。\n■関連記事\n青葉電機が蓄電池から撤退する。"
    assert "撤退" not in str(jtfidf.summarize(text, sentences=2))


@pytest.mark.parametrize("budget", [{"chars": 1000}, {"sentences": 50}, {"ratio": 1}])
def test_a_budget_above_the_size_returns_the_text_whole(budget):
    assert str(jtfidf.summarize(TABLE, **budget)) == TABLE


def test_a_query_finds_a_row_which_brings_its_header():
    summary = jtfidf.summarize(TABLE, sentences=1, query="タクシー")
    assert str(summary) == "手引き\n上限\n| 区分 | 上限 |\n| タクシー | 3000円 |"


@pytest.mark.parametrize("space", [" ", ""])
def test_a_transcript_without_punctuation_is_summarized(space):
    said = [
        "えーそれでは会議を始めます",
        "今日は新しい物流倉庫の建設について話します",
        "物流倉庫の費用はだいたい12億円くらいになりそうです",
        "倉庫の作業員が40人足りないんですね",
        "自動搬送ロボットを入れようと思っています",
        "ロボットの導入には補助金が使えるそうです",
        "来月までに見積もりを取ります",
        "今日は以上です",
    ]
    summary = jtfidf.summarize(space.join(said), sentences=2)
    assert len(summary) == 2
    assert "物流倉庫" in str(summary)
    assert len(str(summary)) < 70


def test_a_query_that_matches_nothing_says_so(corpus):
    for summary in (
        jtfidf.summarize("地下鉄が止まった。", query="地下水"),
        jtfidf.summarize("規制が変わる。", query="量子計算の規制"),
        corpus.summarize(query="深海魚"),
    ):
        assert (str(summary), list(summary)) == ("", [])
        assert summary.note == repr(summary) == "Nothing matches the query."


def test_a_group_is_summarized_by_what_most_say():
    answers = [f"{shop}の来客数が減っている。" for shop in ("店", "本店", "支店", "売場")] * 5
    answers += ["原材料の価格が上がっている。"] * 8 + ["調査の結果、新事実が明らかになった。"]
    first, second = jtfidf.Corpus(answers).summarize(2)
    assert "来客数" in first.text
    assert "原材料" in second.text


def test_a_digest_covers_documents_before_it_returns_to_one(corpus):
    summary = corpus.summarize(6)
    assert len({sentence.id for sentence in summary}) == 6
    assert str(summary) == "\n".join(f"[{each.id}] {each.text}" for each in summary)


def test_a_digest_with_a_query_uses_only_matching_documents(corpus):
    summary = corpus.summarize(20, query="半導体")
    matching = {each.id for each in corpus if "半導体" in each.title + each.text}
    assert {sentence.id for sentence in summary} == matching


def test_workers_give_each_documents_own_summary(articles, monkeypatch):
    monkeypatch.setattr(records, "BATCH_CHARACTERS", 2000)
    monkeypatch.setattr(parallel, "POOL_FROM_BATCHES", 2)
    corpus = jtfidf.Corpus(articles, jobs=2)
    budget = {"tokens": 200, "count_tokens": lambda text: len(text.encode())}
    assert list(corpus.summaries(**budget)) == [
        (each.id, str(each.summarize(**budget))) for each in corpus
    ]


LINES = f"{MINUTES}\n{RULES}\n{TABLE}\nただし、例外がある。\n1. 同社に問う。次に待つ。".split("\n")
structured = st.lists(st.sampled_from(LINES), max_size=12).map("\n".join) | texts
COUNTS = [
    lambda text: len(text.encode()) // 3 + 2,
    lambda text: len(text) ** 2 // 40,
    lambda text: len(set(text)),
    lambda text: len(text) // 2 + 9 * (len(text) % 3),
]


@given(structured, st.integers(1, 90), st.sampled_from(COUNTS))
def test_tokens_are_never_exceeded_however_they_are_counted(text, tokens, count):
    budget = {"tokens": tokens, "count_tokens": count}
    corpus = jtfidf.Corpus([text, MINUTES])
    for summary in (jtfidf.summarize(text, **budget), corpus.summarize(**budget)):
        assert not str(summary) or count(str(summary)) <= tokens


@given(structured, st.floats(0.05, 1), st.integers(1, 5))
def test_limits_hold_together_and_sentences_are_verbatim(text, ratio, sentences):
    summary = jtfidf.summarize(text, sentences=sentences, ratio=ratio)
    assert len(str(summary)) <= max(ratio * len(text) + 1e-6, 1)
    assert len(summary) <= sentences
    assert all(text[slice(*each.span)] == each.text for each in summary)
    if len(summary) > 1:
        assert all(each.text in str(summary) for each in summary)
