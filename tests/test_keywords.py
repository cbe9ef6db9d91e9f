import math
import os
import pickle
import subprocess
import sys

import pytest

import jtfidf
from jtfidf import Corpus, Weighting


def test_one_article_needs_no_corpus(corpus):
    article = corpus["environment-1"]
    terms = jtfidf.keywords(article.text, top=5).terms
    assert {"再生可能エネルギー", "出力制御"} <= set(terms)


def test_two_documents_on_one_subject_keep_that_subject():
    texts = ["半導体の不足が問題だ。半導体は必要だ。", "半導体の輸出が増えた。半導体は重要だ。"]
    assert [found.terms[0] for found in Corpus(texts).keywords().values()] == ["半導体"] * 2


@pytest.mark.parametrize("text", ["", " \n", "。。。", "これはそれです。"])
def test_a_text_without_terms_gives_an_empty_result(text):
    assert list(jtfidf.keywords(text)) == []
    assert list(Corpus([text]).keywords()[0]) == []


def test_a_title_counts_as_text_but_has_no_spans():
    found = {each.term: each for each in jtfidf.keywords("猫が眠る。", title="犬と猫")}
    assert (found["猫"].count, found["猫"].spans) == (2, [(0, 1)])
    assert (found["犬"].count, found["犬"].spans) == (1, [])


def test_an_inner_phrase_is_listed_only_if_it_has_a_life_of_its_own():
    assert jtfidf.keywords("量子暗号通信を試す。量子暗号通信は速い。").terms == ["量子暗号通信"]
    assert "量子暗号" in jtfidf.keywords("量子暗号通信と量子暗号装置。量子暗号は安全だ。").terms


@pytest.mark.parametrize(
    ("text", "fragment"),
    [
        ("スマートフォン選択とスマートフォン選択者。", "フォン選択"),
        ("Beyond 5G研究とBeyond 5G研究者。", "5G研究"),
        ("デザイナーElena Belmannの作品。", "デザイナーElena"),
    ],
)
def test_an_inner_phrase_does_not_join_half_a_foreign_name_to_other_words(text, fragment):
    assert jtfidf.keywords(text).explain(fragment).count == 0


def test_space_around_a_text_changes_only_the_spans(articles):
    text, title = articles[0].text, articles[0].title
    plain, padded = jtfidf.keywords(text, title), jtfidf.keywords(f"\n　{text}\n \n", f"{title} ")
    assert list(plain.rows()) == list(padded.rows())
    assert padded[0].spans == [(start + 2, end + 2) for start, end in plain[0].spans]


def test_a_footer_that_many_documents_repeat_is_discounted(articles):
    footer = "\nメールマガジン購読はポータルサイトから。メールマガジン購読は無料。"
    texts = [article.text + footer for article in articles]
    explained = Corpus(texts)[0].keywords().explain("メールマガジン購読")
    assert explained.factors["repeated lines"] == pytest.approx(0.03)
    assert explained.rank > 10


def test_a_reference_supplies_idf_and_never_counts_the_new_text():
    reference = Corpus(["猫と犬", "猫と鳥", "猫", "魚"])
    found = jtfidf.keywords(
        "猫と犬と犬と象", reference=reference, weighting=Weighting(), plain=True
    )
    assert {keyword.term: keyword.score for keyword in found} == pytest.approx(
        {"犬": 2 * math.log(4), "象": math.log(4), "猫": math.log(4 / 3)}
    )
    assert len(reference) == 4


def test_a_plain_ranking_keeps_zero_and_negative_weights_last():
    found = Corpus(["猫と犬", "猫と鳥", "猫"]).keywords(
        weighting=Weighting(idf="adjusted"), plain=True
    )
    assert list(found[0].rows()) == [
        ("犬", pytest.approx(math.log(3 / 2)), 1, "term", []),
        ("猫", pytest.approx(math.log(3 / 4)), 1, "term", []),
    ]


def test_ties_go_to_the_earlier_term_in_every_run():
    code = """import jtfidf
print(*jtfidf.keywords("鳥と猫と犬", weighting=jtfidf.Weighting(), plain=True).terms)"""
    for seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": seed, "PYTHONUTF8": "1"}
        printed = subprocess.check_output([sys.executable, "-c", code], env=environment)
        assert printed.decode().split() == ["鳥", "猫", "犬"]


@pytest.mark.parametrize(
    "options",
    [{}, {"plain": True}, {"weighting": Weighting("log", "bm25", "l2", 2)}],
    ids=["default", "plain", "weighting"],
)
def test_the_explained_numbers_multiply_to_the_score(corpus, options):
    for document in list(corpus)[::6]:
        for found in (document.keywords(**options), jtfidf.keywords(document.text, **options)):
            for rank, keyword in enumerate(found, 1):
                why = found.explain(keyword.term)
                assert (why.rank, why.count, why.score) == (rank, keyword.count, keyword.score)
                product = why.tf * why.idf * math.prod(why.factors.values())
                assert product == pytest.approx(keyword.score, rel=1e-9)


@pytest.mark.parametrize(
    ("term", "reason"),
    [
        ("象", "does not occur"),
        ("場合", "stop word"),
        ("導体", "only as a piece of 半導体"),
        ("温暖化", "only inside the longer"),
        ("支えた", "支え (動詞)"),
        ("支える", "支える (動詞)"),
        ("半導体の不足", "terms="),
        ("サーバー", "below the top 1"),
    ],
)
def test_explain_says_why_a_term_is_no_keyword(term, reason):
    found = jtfidf.keywords("地球温暖化と地球温暖化。半導体の不足の場合、サーバが支えた。", top=1)
    assert reason in found.explain(term).reason


def test_a_document_and_its_corpus_agree(corpus):
    everything = corpus.keywords(top=4)
    assert list(everything) == [document.id for document in corpus]
    assert all(document.keywords(top=4) == everything[document.id] for document in corpus)


def test_ids_are_running_positions_that_continue_across_add():
    corpus = Corpus(["猫", {"id": "a", "text": "犬"}]).add(["鳥"])
    assert [document.id for document in corpus] == [0, "a", 2]
    with pytest.raises(jtfidf.InputError, match="duplicate id 'a'"):
        corpus.add(["魚", {"id": "a", "text": "象"}])
    assert len(corpus) == 3


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: jtfidf.keywords(None), TypeError, 'Pass ""'),
        (lambda: jtfidf.keywords("猫".encode()), TypeError, "Decode it"),
        (lambda: jtfidf.keywords(["猫"]), TypeError, "Corpus"),
        (lambda: jtfidf.keywords("猫", 5), TypeError, "title"),
        (lambda: jtfidf.keywords("猫", top=0), ValueError, "at least 1"),
        (lambda: jtfidf.keywords("猫", reference="a.jtfidf"), TypeError, "pathlib.Path"),
        (lambda: jtfidf.keywords("猫", weighting="log"), TypeError, "Weighting"),
        (lambda: jtfidf.keywords("あ" * 10_000_001), jtfidf.InputError, "10,000,000 characters"),
        (lambda: Corpus("猫"), TypeError, r"\[text\]"),
        (lambda: Corpus([["猫"]]), TypeError, "from_terms"),
        (lambda: Corpus(["猫"], jobs=0), ValueError, "jobs"),
        (lambda: Corpus(["猫"])["0"], KeyError, r"look like \[0\]"),
    ],
)
def test_bad_input_says_what_to_do(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_reference_brings_its_analyzer_and_refuses_another():
    reference = Corpus(["猫"], analyzer=jtfidf.Analyzer(terms=["鬼滅の刃"]))
    assert jtfidf.keywords("鬼滅の刃だ", reference=reference).terms == ["鬼滅の刃"]
    with pytest.raises(ValueError, match="other analyzer"):
        jtfidf.keywords("猫", reference=reference, analyzer=jtfidf.Analyzer())


def test_factors_keep_their_sense_under_a_negative_idf():
    found = jtfidf.keywords("機械学習と機械学習。", weighting=Weighting(idf="adjusted"))
    why = found.explain("機械学習")
    assert found.terms == ["機械学習"]
    assert why.tf * why.idf * math.prod(why.factors.values()) == pytest.approx(why.score)


def test_corpora_and_their_documents_can_be_combined():
    corpus = Corpus(["猫"]).add(Corpus(["犬", {"id": "a", "text": "鳥"}]))
    assert [document.id for document in corpus] == [0, 1, "a"]
    assert Corpus(each for each in corpus if each.id).vocabulary == ["犬", "鳥"]


def test_a_corpus_is_not_changed_through_its_results():
    corpus = Corpus(["犬と猫"])
    corpus.vocabulary.reverse()
    corpus.keywords(weighting=Weighting(tf=lambda f: f))
    assert corpus.vocabulary == pickle.loads(pickle.dumps(corpus)).vocabulary == ["犬", "猫"]
