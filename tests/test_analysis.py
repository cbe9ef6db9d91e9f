import pickle
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

import jtfidf
from jtfidf import Analyzer
from jtfidf.analysis.words import background, lexicon
from jtfidf.core.keys import string_keys

analyzer = Analyzer()


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("会社概要\n人と技術", ["会社概要", "技術"]),
        ("新製品 価格改定", ["新製品", "価格改定"]),
        ("場合分けが要る場合", ["場合分け"]),
        ("夏目漱石氏と子どもたち", ["夏目漱石", "子ども"]),
        ("映画『風の谷のナウシカ』を見た", ["映画", "風の谷のナウシカ"]),
        ("レオナルド・ダ・ヴィンチの絵", ["レオナルド・ダ・ヴィンチ", "絵"]),
        ("アメリカ・カナダの農業", ["アメリカ", "カナダ", "農業"]),
        ("𠮷野家の牛丼", ["𠮷野家", "牛丼"]),
        ("①関数とJava™", ["関数", "Java"]),
        ("IT is not it", ["IT"]),
        ("2024年3月5日に300万円と16GBと1,000個", []),
        ("2011-09-26T12:00:00+0900と2024-03-05T09:30Zと令和6年", []),
        ("https://example.com/a?b=1とinfo@example.co.jp", []),
        ('<p class="note">猫&nbsp;<a href="/x">犬</a><br/>List<T>', ["猫", "犬", "List", "T"]),
        ("引き続き受注が比較的好調だ", ["受注", "好調"]),
        ("1型糖尿病と2型糖尿病", ["1型糖尿病", "2型糖尿病"]),
        ("台風10号と憲法9条と第一項", ["台風10号", "憲法9条"]),
        ("2試合連続本塁打と推し活を語る", ["本塁打", "推し活"]),
        ("RT @tanaka_01: 猫だ #ちいかわ #推しの子", ["猫", "ちいかわ", "推しの子"]),
        ("eGFR 45 mLと@Override", ["eGFR", "Override"]),
        ("きのう片栗粉適量とみりん大さじ2。血圧168/92mmHg。", ["片栗粉", "みりん", "血圧"]),
        ("所々丹塗の剥げた円柱", ["丹塗", "円柱"]),
    ],
)
def test_terms(text, terms):
    assert analyzer(text) == terms


def test_variants_count_together_under_the_usual_spelling():
    text = "サーバを買う。サーバーは速い。ｻｰﾊﾞｰを売る。"
    (keyword,) = jtfidf.keywords(text)
    assert (keyword.term, keyword.count) == ("サーバー", 3)
    assert [text[start:end] for start, end in keyword.spans] == ["サーバ", "サーバー", "ｻｰﾊﾞｰ"]


def test_different_names_never_merge():
    assert set(analyzer("阿部と安倍と安部が仙台と川内へ行った。")) == {
        *("阿部", "安倍", "安部", "仙台", "川内")
    }


@pytest.mark.parametrize(
    "written", ["デー\u200bタベース", "ﾃﾞｰﾀﾍﾞｰｽ", unicodedata.normalize("NFD", "データベース")]
)
def test_spans_index_the_text_as_given(written):
    (keyword,) = jtfidf.keywords(f"…㎡、{written}だ。")
    assert (keyword.term, keyword.spans) == ("データベース", [(3, 3 + len(written))])


def test_words_and_dictionary_forms():
    words = Analyzer(unit="word", pos=["名詞", "動詞", "形容詞"])
    assert words("速かった再生エネルギーが走って、また走る。") == [
        *("速い", "再生", "エネルギー", "走る", "走る")
    ]
    assert Analyzer(pos="固有名詞")("東京の猫") == ["東京"]


def test_tokens():
    assert analyzer.tokens("ﾈｺが 走った") == [
        ("ﾈｺ", "ネコ", "名詞", (0, 2)),
        ("が", "が", "助詞", (2, 3)),
        ("走っ", "走る", "動詞", (4, 6)),
        ("た", "た", "助動詞", (6, 7)),
    ]


def test_stop_words_can_be_extended_replaced_and_dropped(tmp_path):
    text = "猫の場合とサーバ"
    (file := tmp_path / "stop.txt").write_text("# 動物\n猫\n", "cp932")
    assert Analyzer(extra_stopwords=["サーバー"])(text) == ["猫"]
    assert Analyzer(stopwords=file)(text) == ["場合", "サーバ"]
    assert Analyzer(stopwords=[])(text) == ["猫", "場合", "サーバ"]


@pytest.mark.parametrize(
    "between",
    ["\0", "\ud800", " " * 65_534, " " * 70_000, "　" * 70_000, "-a" * 160_000, "1,2," * 70_000],
    ids=lambda between: f"{between[0]!a}×{len(between)}",
)
def test_nothing_is_lost_after_what_trips_mecab(between):
    text = f"半導体。{between}。蓄電池"
    spans = {keyword.term: keyword.spans for keyword in jtfidf.keywords(text)}
    assert spans["半導体"] == [(0, 3)]
    assert spans["蓄電池"] == [(len(text) - 3, len(text))]


def test_one_line_longer_than_mecab_takes():
    (keyword,) = jtfidf.keywords("再生可能エネルギーが増えた。" * 80_000)
    assert (keyword.term, keyword.count) == ("再生可能エネルギー", 80_000)


def test_threads_share_an_analyzer(articles):
    texts = [article.text for article in articles] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(analyzer, texts)) == list(map(analyzer, texts))


def test_a_full_lexicon_starts_again_with_the_same_results(articles, monkeypatch):
    expected = [analyzer(article.text) for article in articles[:5]]
    monkeypatch.setattr(lexicon, "CAPACITY", 10)
    assert [analyzer(article.text) for article in articles[:5]] == expected


def test_pickle_keeps_the_settings():
    mine = Analyzer(terms=["鬼滅の刃"], synonyms={"スマホ": "携帯"})
    mine("使用済み")
    assert pickle.loads(pickle.dumps(mine))("鬼滅の刃をスマホで") == ["鬼滅の刃", "携帯"]


def test_the_background_agrees_with_wordfreq_itself():
    import math

    import wordfreq

    frequencies, words = wordfreq.get_frequency_dict("ja"), ["の", "冷蔵庫", "半導体", "猫"]
    expected = [round(-100 * math.log10(frequencies[word])) for word in words]
    assert background.rarity(string_keys(words)).tolist() == expected


def test_importing_stays_light():
    code = "import sys, jtfidf; jtfidf.keywords('猫'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"scipy", "pandas", "matplotlib", "sklearn", "rich", "joblib"} & set(loaded)
    assert not {"numpy.random", "jtfidf.reading.pdf", "jtfidf.reading.excel"} & set(loaded)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"unit": "words"}, ValueError, "Did you mean 'word'"),
        ({"pos": ["noun"]}, ValueError, "名詞, 固有名詞"),
        ({"pos": []}, ValueError, "pos"),
        ({"stopwords": "stop.txt"}, TypeError, "pathlib.Path"),
        ({"terms": [1]}, TypeError, "strings"),
        ({"synonyms": {"a": "b", "b": "a"}}, jtfidf.InputError, "leads back"),
        ({"user_dictionary": "nowhere.dic"}, jtfidf.InputError, "no such"),
    ],
)
def test_bad_options_say_what_to_do(options, error, message):
    with pytest.raises(error, match=message):
        Analyzer(**options)


def test_a_negated_verb_or_adjective_is_another_term():
    analyzer = Analyzer(pos=["動詞", "形容詞"])
    assert analyzer("売れた。売れなかった。良くない。") == ["売れる", "売れない", "良くない"]


@pytest.mark.parametrize("term", ["売れない", "できない"])
def test_a_negated_verb_can_be_explained(term):
    analyzer = Analyzer(pos=["名詞", "動詞"], stopwords=[])
    found = jtfidf.keywords("服が売れなかった。値上げもできない。", analyzer=analyzer)
    assert term in found.terms and found.could_list(term)
