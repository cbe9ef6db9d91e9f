import json
from itertools import pairwise

import pytest
from click.testing import CliRunner

import jtfidf
from jtfidf.analysis.names.readings import given_reading
from jtfidf.cli.commands import main
from jtfidf.explore.collation import sort_key

TEXTS = [
    "情報通信技術（ICT）の利用が広がり、テレワークを導入する企業が増えた。",
    "テレワークとは、ICTを使って職場から離れて働くことをいう。",
    "総務省はICTの利用を推進し、IoTの調査も始めた。",
    "情報通信技術（ICT）は農業も変える。",
    "情報通信技術の進歩は速い。",
]


def entries(texts, **options):
    return {entry.term: entry for entry in jtfidf.Corpus(texts).glossary(**options)}


def test_one_entry_holds_what_all_the_documents_say():
    found = entries(TEXTS)
    ict = found["情報通信技術"]
    assert (ict.reading, ict.aliases, ict.documents) == ("ジョウホウツウシンギジュツ", ["ICT"], 5)
    assert (ict.definition, found["テレワーク"].definition) == (None, TEXTS[1])
    assert not {"ICT", "利用", "推進", "企業", "調査"} & set(found)
    wanted = ["情報通信技術", "総務省", "テレワーク", "IoT"]
    assert [term for term in found if term in wanted] == wanted


@pytest.mark.parametrize(
    "ordered",
    [
        "ハート ハイク ハト バト パト ハトバ",
        "キャク キヤク ギャク キヤクメ",
        "カード カアド カイ",
        "データ テオケ テツ",
        "アン ンジャメナ 5G ai Bot CPU",
        "ウイルス ヴイルス ウエ",
    ],
)
def test_dictionary_order(ordered):
    keys = list(map(sort_key, ordered.split()))
    assert all(one < other for one, other in pairwise(keys))


def test_a_name_without_a_reading_sorts_by_a_guess():
    found = entries(["鈴木蒼空さんがアマゾンとトヨタ自動車を訪れた。"])
    assert found["鈴木蒼空"].reading is None
    assert list(found) == ["アマゾン", "鈴木蒼空", "トヨタ自動車"]


def test_a_reading_in_brackets():
    assert entries(["鈴木蒼空（すずき そら）さんが勝った。"])["鈴木蒼空"].reading == "スズキソラ"
    assert given_reading("情報漏洩", "ろうえい") is None
    assert given_reading("データ改竄", "かいざん") is None


def test_a_stray_abbreviation_does_not_show():
    found = entries([*TEXTS, "教育支援機器（ICT）を配った。ICTとは、情報を扱う技術の総称である。"])
    assert [term for term, entry in found.items() if "ICT" in entry.aliases] == ["情報通信技術"]
    assert found["情報通信技術"].definition == "ICTとは、情報を扱う技術の総称である。"


def test_an_abbreviation_with_two_meanings_joins_neither():
    found = entries(["電子商取引（EC）が伸びた。", "電気伝導度（EC）を測った。"])
    assert found["電子商取引"].aliases == found["電気伝導度"].aliases == []


def test_one_example_in_brackets_is_no_abbreviation():
    plain = [f"データ伝送の料金を{number}割下げた。" for number in range(12)]
    found = entries(["データ伝送（ISDN）を使う。", "マルウェアメール（EMOTET）が届く。", *plain])
    assert not any(entry.aliases for entry in found.values())


@pytest.mark.parametrize(
    "sentence",
    [
        "テレワークとは、職場から離れて働くことをいう。",
        "なお、「テレワーク」とは職場の外で働く仕組みである。",
        "テレワーク（Telework）とは、場所を選ばない働き方です。",
        "テレワークとは，出社とは異なり，家で働く形態である．",
        "職場から離れて働くことをテレワークという。",
        "職場から離れた働き方を「テレワーク」と呼びます。",
        "職場から離れた働き方は、テレワークと呼ばれる。",
        "テレワークは、職場の外での働き方の総称である。",
        "国はテレワーク（職場の外で働くことをいう。以下同じ。）を広める。",
    ],
)
def test_definitions(sentence):
    assert entries([f"働き方が変わった。{sentence}次に進む。"])["テレワーク"].definition == sentence


@pytest.mark.parametrize(
    "sentence",
    [
        "テレワークとは異なる働き方である。",
        "テレワークとは全く別の制度である。",
        "テレワークとは何か。",
        "テレワークとは\n次の章は図の説明です。",
        "それはテレワークとは言えない。",
        "雇用型テレワークとは、社員が家で働くことをいう。",
        "地方のテレワークとは、移住して働くことをいう。",
        "「攻めのテレワーク」とは、出社をやめることをいう。",
        "家で働くことをテレワーク勤務という。",
        "会社はテレワークという制度を作った。",
        "テレワークは来月に始まるとのことです。",
        "テレワークとは相性が悪い職場である。",
        "地方のテレワーク（移住して働くことをいう。）を広める。",
    ],
)
def test_what_defines_nothing(sentence):
    assert entries(["テレワークが広がる。", sentence])["テレワーク"].definition is None


@pytest.mark.parametrize(
    ("text", "defines"),
    [
        ("蔵人（くろうど）は、天皇の秘書を務めた官職である。", True),
        ("蔵人は、平安時代の記録にあるのが初見である。", False),
        ("蔵人は、のちに数が増えた（表1）。", False),
    ],
)
def test_the_opening_of_an_article_about_its_title(text, defines):
    assert (entries([{"title": "蔵人", "text": text}])["蔵人"].definition == text) == defines


def test_options():
    corpus = jtfidf.Corpus({"text": text, "part": n < 1} for n, text in enumerate(TEXTS))
    assert len(corpus.glossary(2)) == 2
    assert corpus.glossary(kinds="organization").terms == ["総務省"]
    part = corpus.glossary(where={"part": True})
    assert {(entry.documents, entry.definition) for entry in part} == {(1, None)}
    assert jtfidf.Corpus().glossary() == jtfidf.Corpus([""]).glossary() == []
    with pytest.raises(ValueError, match="top"):
        corpus.glossary(0)
    with pytest.raises(ValueError, match="glossary"):
        jtfidf.Corpus.from_terms([["a"]]).glossary()


def test_the_command():
    given = "".join(json.dumps({"text": text}) + "\n" for text in TEXTS)
    printed = CliRunner().invoke(main, ["glossary", "--format", "json"], given).stdout
    assert json.loads(printed) == jtfidf.Corpus(TEXTS).glossary().to_dict()["rows"]
