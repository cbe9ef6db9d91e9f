import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jtfidf import Corpus, Weighting

ANSWER = "駐車場が狭くて週末はいつも満車なので近くの有料駐車場に停めています"
NEWS = Corpus(["円安で輸入物価が上がった。", "半導体の輸出が伸びた。", "円安で輸出が増えた。"])


def test_a_copy_names_the_earlier_document():
    found = Corpus([ANSWER, "職員が親切でした。", ANSWER + "よ", ANSWER]).duplicates()
    # Of 33 pieces 駐車場 comes twice. よ changes the last and adds one.
    assert list(found.rows()) == [(2, 0, 2 * 31 / (32 + 33)), (3, 0, 1.0)]
    assert found.ids == [2, 3]


def test_width_case_spaces_and_punctuation_do_not_count_but_numbers_do():
    texts = [
        "Wi-Fiが 遅い。",
        "ｗｉｆｉが\n遅い！",
        "1.5倍",
        "15倍",
        "",
        "",
        "－",
        "－",
        "可",
        "可",
    ]
    assert list(Corpus(texts).duplicates().rows()) == [(1, 0, 1.0), (9, 8, 1.0)]


def test_signs_count():
    texts = [f"前年比{change}%" for change in ("+5", "-5", "▲5", "5", "1/2", "1~2", "12")]
    texts += ["C++が好き", "C#が好き", "Cが好き", "評価★", "評価★★", "○", "○", "前年比 −５％。"]
    assert list(Corpus(texts).duplicates(1.0).rows()) == [(14, 1, 1.0)]


@pytest.mark.parametrize(
    ("one", "other", "is_copy"),
    [
        ("客足は戻っている", "客足は戻っていない", False),
        ("対応は良い", "対応はあまり良くない", False),
        ("満足です", "満足ではありません", False),
        ("不便はある", "不便はない", False),
        ("案内は十分だ", "案内は不十分だ", False),
        ("客足は戻り", "客足は戻らず", False),
        ("客足は戻らない", "客足は戻りません", True),
        ("問題ない", "問題無い", True),
        ("回復がみられない", "回復が見られない", True),
        ("理由がわからない", "理由が分からない", True),
        ("回復がみられる", "回復が見られない", False),
        ("不満はない", "不満は消えない", False),
        ("客が少なくなった", "客がほぼなくなった", False),
        ("道は狭い", "道は非常に狭い", True),
        ("道は狭い", "道は狭い。歩けない", True),
    ],
)
def test_a_negation_is_no_copy(one, other, is_copy):
    for pair in ((one, other), (other, one)):
        for texts in ([f"{ANSWER}が{end}" for end in pair], [f"{end}。{ANSWER}" for end in pair]):
            assert Corpus(texts).duplicates(0.7).ids == [1] * is_copy


def test_a_copy_is_found_behind_a_nearer_negation():
    texts = [ANSWER.replace("います", end) for end in ("いません", "いるのです", "います")]
    assert [(each.id, each.other) for each in Corpus(texts).duplicates(0.8)] == [(2, 1)]


def test_thousands_of_copies_give_a_row_each():
    texts = ["特になし"] * 2000 + [
        f"{ANSWER}ので第二第三の置き場を作ってほしい{n:04}" for n in range(1000)
    ]
    found = Corpus(texts).duplicates(0.85)
    assert ({item.other for item in found}, len(found)) == ({0, 2000}, 2998)


def test_where_chooses_both_sides():
    corpus = Corpus([{"text": ANSWER, "shop": shop} for shop in "ABB"])
    assert list(corpus.duplicates(where={"shop": "B"}).rows()) == [(2, 1, 1.0)]


def dice(*texts):
    one, other = ({f" {text} "[at : at + 3] for at in range(len(text))} for text in texts)
    return 2 * len(one & other) / (len(one) + len(other))


@settings(max_examples=100, deadline=None, derandomize=True)
@given(
    st.lists(
        st.tuples(st.integers(0, 9), st.integers(0, 33), st.text("車場山", max_size=5)), max_size=15
    ),
    st.sampled_from([0.5, 0.7, 0.8, 0.9, 1]),
)
def test_it_finds_what_comparing_all_pairs_does(edits, threshold):
    texts = [ANSWER[start:cut] + added + ANSWER[cut + 2 :] + "と" for start, cut, added in edits]
    originals, expected = [], []
    for number, text in enumerate(texts):
        others = [texts.index(text)] if text in texts[:number] else originals
        scores = {other: dice(text, texts[other]) for other in others}
        if max(scores.values(), default=0) >= threshold:
            expected.append((number, max(scores, key=scores.get), max(scores.values())))
        else:
            originals.append(number)
    assert list(Corpus(texts).duplicates(threshold).rows()) == expected


@pytest.mark.parametrize("threshold", [0.1, 90, "0.9", float("nan")])
def test_a_bad_threshold_is_refused(threshold):
    with pytest.raises(ValueError, match="threshold must be"):
        NEWS.duplicates(threshold)


def test_similar_to_a_text_from_outside():
    found = NEWS.similar(text="円安と輸出", weighting=Weighting("binary", "none"))
    assert (found.ids, found.scores) == ([2, 0, 1], pytest.approx([1, 0.5, 0.5]))
    assert NEWS.similar(text=NEWS[2].text).scores[1:] == pytest.approx(NEWS.similar(2).scores)
    assert NEWS.similar(text="猫") == NEWS.similar(text="") == Corpus().similar(text="猫") == []
    assert Corpus.from_terms([["a"], ["b"]]).similar(text=["b", "c"]).ids == [1]


@pytest.mark.parametrize("options", [{}, {"id": 0, "text": "円安"}, {"text": 3}])
def test_similar_needs_an_id_or_a_text(options):
    with pytest.raises(TypeError, match="text"):
        NEWS.similar(**options)


def test_similar_finds_a_term_that_the_corpus_has_only_inside_longer_ones():
    corpus = Corpus(["円安が続く。", "資材不足が続く。", "建築資材と人件費が上がる。"])
    found = corpus.similar(text="資材", weighting=Weighting("binary", "none"))
    assert (found.ids, found.scores) == ([1, 2], pytest.approx([2**-0.5, 3**-0.5]))


def test_a_bullet_hides_no_copy():
    assert Corpus(["特になし", "●特になし"]).duplicates().ids == [1]
