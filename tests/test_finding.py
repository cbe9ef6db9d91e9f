"""One rule says where a term is used, and every call counts by it."""

import random
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import jtfidf
from jtfidf import Analyzer, Corpus
from jtfidf.explore.passages import Passages


def written(term, *texts):
    return [each.term for each in Corpus(texts).context(term)]


@pytest.mark.parametrize(
    ("term", "text", "found"),
    [
        ("減る", "客が減った。減っている。減ります。", ["減った", "減っている", "減ります"]),
        ("減る", "経費を減らす。人口が減少する。在庫が減らない。", []),
        ("厳しい", "去年は厳しかった。今年も厳しく、先が不安だ。", ["厳しかった", "厳しく"]),
        ("分かる", "説明がわかった。理由も分かります。", ["わかった", "分かります"]),
        ("わかる", "説明がわかった。理由も分かります。", ["わかった", "分かります"]),
        ("良い", "天気がいい。味もよかった。景気は良い。", ["いい", "よかった", "良い"]),
        ("落ち込む", "売上が落込んだ。受注も落ち込んでいる。", ["落込んだ", "落ち込んでいる"]),
        ("来る", "客が来た。友人がきた。", ["来た", "きた"]),
        ("撮る", "写真を撮った。休みを取った。", ["撮った"]),
        ("売る", "野菜を売った。弁当が売れた。", ["売った"]),
        ("減少する", "客が減少した。減少は続く。売上は減少していない。", ["減少した"]),
        ("減少", "客が減少した。減少は続く。売上は減少していない。", ["減少"] * 3),
        ("好調だ", "車は好調です。家電は好調ではない。", ["好調です"]),
        ("好調ではない", "車は好調です。家電は好調ではない。", ["好調ではない"]),
        ("客足が戻る", "客足が戻った。客足が戻らない。売上が戻る。", ["客足が戻った"]),
        ("良くならない", "景気は良くなっていない。味が良くない。", ["良くなっていない"]),
        ("見られない", "変化は見られなかった。テレビを見ない。", ["見られなかった"]),
        ("減った", "客が減った。売上も減る。", ["減った"]),
        ("子供", "子どもと子供服。", ["子ども", "子供"]),
        ("客", "観光客と客単価と来客数と客足。", ["客", "客"]),
        (" 円安 ", "円安が進む。", ["円安"]),
        ("", "円安が進む。", []),
        ("(", "円安が進む。", []),
    ],
)  # fmt: skip
def test_forms_of_a_term(term, text, found):
    assert written(term, text) == found


@pytest.mark.parametrize(
    ("plain", "denied", "text", "is_denied"),
    [
        ("良い", "良くない", "景気は良くない。", True),
        ("良い", "良くない", "景気は良くありません。", True),
        ("良い", "良くない", "景気は良くはなかった。", True),
        ("良い", "良くない", "景気は良くなっていない。", True),
        ("良い", "良くない", "景気が良いとは言えない。", True),
        ("良い", "良くない", "景気は良いとも悪いともいえない。", True),
        ("良い", "良くない", "景気が良いとは言い難い。", True),
        ("良い", "良くない", "景気が良いとはいい難い。", True),
        ("良い", "良くない", "景気が良いとまではいえない。", True),
        ("良い", "良くない", "景気は良いのではないか。", False),
        ("良い", "良くない", "景気は良いかもしれない。", False),
        ("良い", "良くない", "天気が良く、雲がない。", False),
        ("売れる", "売れない", "車が売れず、困っている。", True),
        ("売れる", "売れない", "車が売れません。", True),
        ("売れる", "売れない", "車が売れておらず、困る。", True),
        ("売れる", "売れない", "車が売れなくなった。", True),
        ("売れる", "売れない", "車が売れそうにない。", True),
        ("売れる", "売れない", "車が売れないわけではない。", False),
        ("売れる", "売れない", "車は売れる\nないのは部品だ。", False),
        ("上げる", "上げない", "価格を上げざるを得ない。", False),
        ("上げる", "上げない", "価格を上げなければならない。", False),
    ],
)
@pytest.mark.parametrize("pos", [["名詞"], ["名詞", "動詞", "形容詞"]])
def test_a_denied_word_is_another_term(plain, denied, text, is_denied, pos):
    corpus = Corpus([text], analyzer=Analyzer(pos=pos))
    assert (len(corpus.context(plain)), len(corpus.context(denied))) == (not is_denied, is_denied)


@pytest.fixture(scope="module")
def shops():
    """A corpus, and the parts that each of its answers was put together from."""
    subjects = ["客", "観光客", "来客数", "売上", "客単価"]
    predicates = ["減った", "減っている", "減らない", "増えた"]
    draw = random.Random(0)
    parts = [
        [(draw.choice(subjects), draw.choice(predicates)) for _ in range(2)] for _ in range(120)
    ]
    rows = [
        {"text": "".join(f"{a}が{b}。" for a, b in own), "date": f"2024-0{place % 3 + 1}"}
        for place, own in enumerate(parts)
    ]
    return Corpus(rows), parts


def having(parts, *words):
    return {place for place, own in enumerate(parts) if any({*pair} & {*words} for pair in own)}


def test_one_name_has_one_count(shops):
    corpus, parts = shops
    documents = having(parts, "客", "観光客", "客単価")
    assert {each.id for each in corpus.context("客")} == documents
    assert sum(point.documents for point in corpus.trend("客")) == len(documents)
    assert sum(cell.documents for cell in corpus.crosstab("客", by="month")) == len(documents)
    assert corpus.said_about("客").documents == len(documents)
    for rank in ("keywords", "frequency"):
        (term,) = [each for each in corpus.top_terms(rank=rank) if each.term == "客"]
        assert (term.documents, term.count) == (len(documents), len(corpus.context("客")))
    (link,) = [each for each in corpus.network() if {each.term, each.other} == {"客", "売上"}]
    sales = having(parts, "売上")
    assert link.documents == len(documents & sales)
    assert link.score == pytest.approx(len(documents & sales) / len(documents | sales))


def test_the_glossary_and_a_comparison_count_as_context_does():
    corpus = Corpus(jtfidf.read("corpora/articles.csv"))
    for entry in corpus.glossary(30):
        assert entry.documents == len({each.id for each in corpus.context(entry.term)}), entry.term
    for group, terms in corpus.compare("category", show_all=True).items():
        for term in terms:
            uses = corpus.context(term.term, where={"category": group})
            assert term.documents == len({each.id for each in uses}), term.term


def test_aliases_count_with_their_thing():
    texts = [
        "世界保健機関（WHO）が警告した。",
        "WHOが調査する。",
        "世界保健機関の報告。",
        "雨の日。",
    ]
    corpus = Corpus(texts)
    for name in ("WHO", "世界保健機関"):
        assert [each.id for each in corpus.context(name)] == [0, 0, 1, 2]
    assert [each.id for each in corpus.context("世界保健機関", where={"id": 1})] == [1]
    listed = [each for each in corpus.top_terms() if each.term in ("WHO", "世界保健機関")]
    assert [each.documents for each in listed] == [3]


def test_a_trend_of_codes_counts_each_document_once(shops):
    corpus, parts = shops
    found = corpus.trend({"減": ["減る", "売上"], "増": "増える"})
    wanted = {"減": having(parts, "減った", "減っている", "売上"), "増": having(parts, "増えた")}
    assert [(point.term, point.documents, point.size) for point in found] == [
        (code, sum(place % 3 == month for place in documents), 40)
        for code, documents in wanted.items()
        for month in range(3)
    ]


def test_a_trend_says_what_it_left_out():
    rows = [{"text": "猫", "date": "2024-01"}, {"text": "猫"}, {"text": "", "date": "2024-01"}]
    found = Corpus(rows).trend("猫")
    assert (found[0].share, found.groups.left_out) == (1, 2)
    assert "Left out: 1 empty, 1 with no month" in repr(found)


def test_containing_takes_any_form():
    corpus = Corpus(["雨で客足が減った。"] * 2 + ["雪で売上が減らない。"] * 2)
    assert set(corpus.top_terms(containing="減る").terms) == {"雨", "客足"}
    assert [{link.term, link.other} for link in corpus.network(containing="減らない")] == [
        {"雪", "売上"}
    ]


def test_frequency_ranks_by_documents_and_leaves_fragments_out():
    texts = ["新型コロナウイルスの影響。"] * 10 + ["影響と新型。", "影響、影響、影響。", ""]
    found = Corpus(texts).top_terms(rank="frequency")
    assert list(found.rows()) == [("影響", 1, 14, 12), ("新型コロナウイルス", 10 / 12, 10, 10)]
    assert found.plot().get_xlabel() == "documents"


def test_frequency_keeps_to_kinds():
    corpus = Corpus(["京都の寺を訪れた。", "寺の庭を見た。"])
    assert corpus.top_terms(rank="frequency", kinds=["place"]).terms == ["京都"]


def test_ready_made_terms_are_found_as_given():
    corpus = Corpus.from_terms([["減る", "a b"], ["減った", "a"], ["減る"]])
    assert [each.id for each in corpus.context("減る")] == [0, 2]
    assert [each.id for each in corpus.context("a")] == [1]
    assert corpus.top_terms(1, rank="frequency")[0].documents == 2


@pytest.mark.parametrize("documents", [[], [""]])
def test_an_empty_corpus_has_nothing(documents):
    corpus = Corpus(documents)
    results = corpus.top_terms(rank="frequency"), corpus.said_about("猫"), corpus.context("走る")
    assert [len(result) for result in results] == [0, 0, 0]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda corpus: corpus.trend({"物価": []}), ValueError, "has no terms"),
        (lambda corpus: corpus.trend({"物価": [3]}), TypeError, "term"),
        (lambda corpus: corpus.trend(3), TypeError, "Give terms"),
        (lambda corpus: corpus.top_terms(rank="frequncy"), ValueError, "frequency"),
    ],
)
def test_mistakes_are_named(shops, call, error, message):
    with pytest.raises(error, match=message):
        call(shops[0])


def test_a_term_is_part_of_a_longer_one_only_as_whole_words():
    texts = ["東京都の人口。", "東京都と京都。", "JavaScriptを学ぶ。", "JavaScriptとJava。"] * 2
    corpus = Corpus(texts)
    assert {"京都", "Java"} <= set(corpus.top_terms(rank="frequency").terms)
    pairs = [{link.term, link.other} for link in corpus.network()]
    assert {"Java", "JavaScript"} in pairs
    assert {"東京", "東京都"} not in pairs


def test_a_ready_made_term_is_part_of_no_other():
    corpus = Corpus.from_terms([[1, 12], [1, 12], ["せい"]])
    assert corpus.top_terms(rank="frequency").terms == ["1", "12", "せい"]
    assert list(corpus.network().rows()) == [("1", "12", 1.0, 2)]


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.text("猫犬𠮷\u0bb7", max_size=20), st.text("猫犬𠮷\u0bb7", min_size=1, max_size=4))
def test_passages_find_what_a_plain_search_does(text, form):
    """𠮷 has the low 16 bits of U+0BB7."""
    passages = Passages(text, np.array([0, len(text)]))
    assert passages.hits([form]) == [hit.span() for hit in re.finditer(form, text)]
