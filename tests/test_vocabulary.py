"""The user's terms, synonyms and MeCab dictionary."""

import shlex
import subprocess
import sys

import pytest
import unidic_lite

import jtfidf
from jtfidf import Analyzer


@pytest.mark.parametrize(
    ("term", "text", "terms"),
    [
        ("鬼滅の刃", "映画鬼滅の刃を見た。", ["映画", "鬼滅の刃"]),
        ("モーニング娘。", "モーニング娘。の新曲", ["モーニング娘。", "新曲"]),
        ("けいおん", "けいおんが好きな猫", ["けいおん", "猫"]),
        ("君の名は。", "君の名は。と君の名は。", ["君の名は。"] * 2),
        ("Ruby on Rails", "ｒｕｂｙ ｏｎ ｒａｉｌｓで書く", ["ruby on rails"]),
        ("京都", "東京都の猫", ["東京都", "猫"]),
        ("Go", "GoogleとGo", ["Google", "Go"]),
        ("2024年", "2024年の猫", ["2024年", "猫"]),
    ],
)
def test_a_listed_term_is_whole_wherever_it_occurs(term, text, terms):
    assert Analyzer(terms=[term])(text) == terms


def test_a_listed_term_is_never_split_into_inner_phrases():
    found = jtfidf.keywords("機械学習モデルと学習", analyzer=Analyzer(terms=["機械学習"]), top=None)
    assert {keyword.term: keyword.count for keyword in found}["学習"] == 1


def test_a_listed_term_outranks_the_stop_list():
    assert Analyzer(terms=["場合"])("猫の場合") == ["猫", "場合"]


def test_the_longest_listed_term_wins():
    assert Analyzer(terms=["千と千尋", "千と千尋の神隠し"])("千と千尋の神隠しだ") == [
        "千と千尋の神隠し"
    ]


def test_synonyms_count_under_their_name(tmp_path):
    (file := tmp_path / "same.txt").write_text(
        "スマートフォン,スマホ\nスマホ\tスマフォ\n", "utf-16"
    )
    text = "スマホとスマフォとｽﾏﾎとスマートフォン"
    (keyword,) = jtfidf.keywords(text, analyzer=Analyzer(synonyms=file))
    assert (keyword.term, keyword.count) == ("スマートフォン", 4)
    assert text[slice(*keyword.spans[2])] == "ｽﾏﾎ"


def test_synonyms_reach_compounds_search_and_context():
    same = Analyzer(synonyms={"スマホ": "スマートフォン"})
    corpus = jtfidf.Corpus(["スマホ決済", "スマートフォン決済", "猫"], analyzer=same)
    assert len(corpus.vocabulary) == 2
    assert sorted(corpus.search("スマホ").ids) == [0, 1]
    assert [found.term for found in corpus.context("スマホ")] == ["スマホ", "スマートフォン"]


def test_a_spelling_under_two_names_is_refused():
    with pytest.raises(jtfidf.InputError, match="PC is listed under both"):
        Analyzer(synonyms=[["パソコン", "PC"], ["プリペイドカード", "PC"]])


def test_a_compiled_user_dictionary(tmp_path):
    source, compiled = tmp_path / "words.csv", tmp_path / "私の, 辞書.dic"
    source.write_text("ゆるふわ,4786,4786,-3000,名詞,固有名詞,一般" + ",*" * 23 + "\n", "utf-8")
    arguments = ["x", "-f", "utf8", "-t", "utf8", "-d", unidic_lite.DICDIR, "-u", "out.dic", source]
    # A bad row would end the process that compiles it.
    build = "import fugashi, sys; fugashi.build_dictionary(sys.argv[1])"
    subprocess.run(
        [sys.executable, "-c", build, shlex.join(map(str, arguments))], cwd=tmp_path, check=True
    )
    (tmp_path / "out.dic").rename(compiled)
    assert "ゆるふわ" not in Analyzer()("ゆるふわが好き")
    assert Analyzer(user_dictionary=compiled)("ゆるふわが好き") == ["ゆるふわ"]
    with pytest.raises(jtfidf.InputError, match="not a MeCab user dictionary"):
        Analyzer(user_dictionary=source)("猫")


def test_a_synonym_stands_for_its_spelling_variants():
    same = Analyzer(
        synonyms={"計算機": ["サーバー"], "児童": ["子ども"], "受付": ["問い合わせ窓口"]}
    )
    assert same("サーバと子供と問合せ窓口") == ["計算機", "児童", "受付"]
    assert Analyzer(synonyms={"米": "アメリカ"})("コメの価格") == ["コメ", "価格"]


def test_a_stopped_phrase_leaves_no_fragments():
    stopping = Analyzer(extra_stopwords=["再生可能エネルギー"])
    assert jtfidf.keywords("再生可能エネルギーと猫", analyzer=stopping).terms == ["猫"]
