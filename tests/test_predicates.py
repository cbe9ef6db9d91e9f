import pytest

from jtfidf import Corpus


@pytest.mark.parametrize(
    ("text", "predicate"),
    [
        ("客足が減った。", "減る"),
        ("客足は戻っていません。", "戻らない"),
        ("客足が伸びず、困っている。", "伸びない"),
        ("客足が伴わない。", "伴わない"),
        ("客足が来ない。", "来ない"),
        ("客足は良くなかった。", "良くない"),
        ("客足が悪くなっている。", "悪くなる"),
        ("客足が大幅に減少している。", "減少する"),
        ("客足は回復していない。", "回復しない"),
        ("客足が減少。", "減少する"),
        ("客足は好調。", "好調だ"),
        ("客足は好調である。", "好調だ"),
        ("客足は好調です。", "好調だ"),
        ("客足も好調に推移している。", "好調だ"),
        ("客足は好調ではない。", "好調ではない"),
        ("客足は減少傾向にある。", "減少傾向にある"),
        ("客足は横ばいとなった。", "横ばいになる"),
        ("客足がここ数か月横ばいである。", "横ばいだ"),
        ("客足が一段落した。", "一段落する"),
        ("客足が戻りにくい。", "戻りにくい"),
        ("客足が奪われている。", "奪われる"),
        ("客足や売上が落ちた。", "落ちる"),
        ("客足については、前年と比べて大きく落ちた。", "落ちる"),
        ("客足は、雨の影響で引き続き鈍い。", "鈍い"),
        ("客足が、ここにきて予想に反して増えた。", "増える"),
        ("客足は好調だった前年を下回った。", "下回る"),
        ("客足は戻らない状況が続く。", "戻らない"),
        ("客足は今月も少ない。", "少ない"),
        ("客足は増えたものの、単価が低い。", "増える"),
        ("客足が気に入っている。", "気に入る"),
        ("客足は役に立たない。", "役に立たない"),
        ("客足が間に合わない。", "間に合わない"),
        ("客足が目につく。", "目につく"),
        ("客足が店に入る。", "入る"),
        ("客足が良い方向に向かっていない。", "良い方向に向かわない"),
        ("客足は悪い方へ進んでいる。", "悪い方へ進む"),
        ("客足が少ない状況は変わらない。", "少ない"),
        ("客足が少ないため売れない。", "少ない"),
        ("客足が少ない日は売れない。", "少ない"),
        ("客足が少ない状況で売れない。", "少ない"),
        ("客足が少ない店もある。", "少ない"),
        ("客足が少ない点が気に入らない。", "少ない"),
        ("客足が少ないことが残念でならない。", "少ない"),
        ("客足が少ない問題は解決していない。", "少ない"),
        # It describes a noun that is denied.
        ("客足は良い状況ではない。", None),
        ("客足は良い状況とは言い難い。", None),
        ("客足は良い状態には程遠い。", None),
        ("客足が好調な状態ではありません。", None),
        ("客足が増える状況にはない。", None),
        ("客足が良い結果を生んでいない。", None),
        # The predicate is another subject's.
        ("客足は天候が悪かった。", None),
        ("客足の回復が遅れている。", None),
        ("客足に比べて売上は伸びた。", None),
        ("客足は？売上が伸びた。", None),
        ("客足が\n増えた店もある。", None),
        ("客足", None),
    ],
)
def test_the_predicate(text, predicate):
    found = Corpus([text]).said_about("客足")
    assert [each.predicate for each in found] == ([predicate] if predicate else [])


def test_documents_shares_and_examples():
    texts = [
        "雨が続いた。客足が減った。客足は減っている。",
        "客足がへった。",
        "客足は戻らない。",
        "客足の話。",
        "売上が減った。",
    ]
    corpus = Corpus(texts)
    found = corpus.said_about("客足")
    assert list(found.rows()) == [
        ("減る", 2, 2 / 4, "客足が減った。", 0),
        ("戻らない", 1, 1 / 4, "客足は戻らない。", 2),
    ]
    assert (found.documents, found.with_predicate, found[1].id) == (4, 3, 2)
    assert [each.share for each in corpus.said_about("客足", 1, where={"id": [2, 3]})] == [1 / 2]
    assert found.plot().get_xlabel() == "documents"


def test_only_the_head_of_a_compound_is_its_subject():
    found = Corpus(["観光客が増えた。客単価が下がった。"]).said_about("客")
    assert [each.predicate for each in found] == ["増える"]


def test_ready_made_terms_have_no_predicates():
    with pytest.raises(ValueError, match="from_terms"):
        Corpus.from_terms([["a"]]).said_about("a")


def test_plain_rows_say_where_a_term_is():
    corpus = Corpus([{"id": "a", "text": "客足が減る。"}])
    said = {"predicate": "減る", "documents": 1, "share": 1, "example": "客足が減る。", "id": "a"}
    assert corpus.said_about("客足").to_dict() == {"rows": [said]}
    use = {"id": "a", "left": "", "term": "客足", "right": "が", "span": [0, 2]}
    assert corpus.context("客足", 1).to_dict() == {"rows": [use]}
