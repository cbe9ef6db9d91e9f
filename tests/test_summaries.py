import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.strategies import texts

import jtfidf

LEAD = "政府は洋上風力発電の導入を進める方針を決めた。"
PORTS = "洋上風力発電には基地港湾と作業船の整備が欠かせない。"


def test_three_whole_sentences_in_reading_order(articles):
    for article in articles:
        summary = jtfidf.summarize(article.text, article.title)
        spans = [sentence.span for sentence in summary]
        assert len(spans) == 3
        assert spans == sorted(spans)
        assert set(spans) <= set(jtfidf.split_sentences(article.text))
        unmarked = str(summary).replace("\n", "").replace("…", "")
        assert unmarked == "".join(article.text[a:b] for a, b in spans)


def test_every_sentence_is_exposed():
    summary = jtfidf.summarize(f"見出し\n{LEAD}今日は晴れた。", sentences=1)
    heading, lead, weather = summary.sentences
    assert [each.selected for each in summary.sentences] == [False, True, False]
    assert lead.score > weather.score > heading.score == 0
    assert (lead.text, lead.span, lead.keywords[0]) == (LEAD, (4, 4 + len(LEAD)), "洋上風力発電")


def test_nothing_is_said_twice():
    assert str(jtfidf.summarize(LEAD * 3 + PORTS, sentences=2)) == f"{LEAD}…{PORTS}"


@pytest.mark.parametrize(
    "apparatus",
    [
        "洋上風力発電の基地港湾",
        "▲洋上風力発電の基地港湾に並ぶ作業船。",
        "写真は洋上風力発電の基地港湾。",
        "（文・洋上風力発電取材班）",
        "・洋上風力発電がついに本格始動！",
        "洋上風力発電の詳細はこちら。",
    ],
)
def test_headings_captions_bylines_and_links_are_left_out(apparatus):
    summary = jtfidf.summarize(f"{apparatus}\n{LEAD}\n{apparatus}\n{PORTS}", sentences=2)
    assert [sentence.text for sentence in summary] == [LEAD, PORTS]


def test_a_summary_does_not_open_with_a_leaning_sentence():
    text = f"朝から雨だった。しかし、{PORTS}{LEAD}"
    assert str(jtfidf.summarize(text, sentences=1)) == LEAD


def test_the_title_and_a_query_focus_it():
    text = "東京の大学で量子計算の研究が進む。北海道の牧場で乳牛の飼育が進む。"
    assert "量子" in str(jtfidf.summarize(text, "量子計算", sentences=1))
    assert "乳牛" in str(jtfidf.summarize(text, "北海道の乳牛", sentences=1))
    assert "乳牛" in str(jtfidf.summarize(text, sentences=1, query="牧場"))


def test_when_no_sentence_fits_the_best_is_cut_at_a_clause():
    text = "政府は洋上風力発電の導入を進め、基地港湾と作業船の整備にも予算を付ける。"
    assert str(jtfidf.summarize(text, chars=20)) == "政府は洋上風力発電の導入を進め…"


def test_a_group_is_summarized_as_a_whole(corpus):
    summary = corpus.summarize(4, where={"category": "環境"})
    assert len({sentence.id for sentence in summary}) > 1
    for sentence in summary:
        assert sentence.id.startswith("environment")
        assert corpus[sentence.id].text[slice(*sentence.span)] == sentence.text


def test_a_bad_budget():
    with pytest.raises(ValueError, match="chars must be"):
        jtfidf.summarize(LEAD, chars=0)


@given(texts, st.integers(1, 60))
def test_a_character_budget_is_never_exceeded(text, chars):
    summary = jtfidf.summarize(text, chars=chars)
    assert len(str(summary)) <= chars
    assert bool(str(summary)) == bool(text.strip())
    assert all(text[slice(*each.span)] == each.text for each in summary.sentences)


def test_minutes_are_summarized_from_their_bullets():
    text = "・基幹システムの移行費用が予算を超過\n・基幹システムの再見積もりを取得\n次回は4月だ。"
    assert "基幹システム" in str(jtfidf.summarize(text, sentences=1))


def test_an_exception_is_not_given_without_its_rule():
    text = (
        "賃借人が規定に違反したときは、賃貸人は契約の解除をすることができる。ただし、第三者は別だ。"
    )
    assert str(jtfidf.summarize(text, chars=20)) == "賃借人が規定に違反したときは…"


@pytest.mark.parametrize("language", ["C++", "C#"])
def test_a_query_keeps_the_signs_of_a_name(language):
    corpus = jtfidf.Corpus(["C言語を学ぶ。", f"{language}を学ぶ。"])
    assert str(corpus.summarize(1, query=language)) == f"[1] {language}を学ぶ。"
