"""Names, their kinds and readings, and one slot for each thing. The texts are model-written."""

import json
import re
from itertools import permutations

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from support.strategies import texts

import jtfidf
from jtfidf import Analyzer, Corpus
from jtfidf.analysis.links.linker import REASONS, Why
from jtfidf.cli.commands import main
from jtfidf.data import loader

NEWS = "石破茂首相は京都でトヨタ自動車の半導体を視察した。石破氏は『風の歌を聴け』を読んだ。"
KINDS = {
    "石破茂": "person",
    "京都": "place",
    "トヨタ自動車": "organization",
    "半導体": "term",
    "風の歌を聴け": "name",
}
BANK = "日本銀行は利上げを決めた。日本銀行の総裁が会見した。日銀は物価を警戒する。"


def found(text, **options):
    return {keyword.term: keyword for keyword in jtfidf.keywords(text, top=None, **options)}


def printed(*arguments, given=NEWS, status=0):
    result = CliRunner().invoke(main, [arguments[0], "-", *arguments[1:]], given)
    assert result.exit_code == status, result.output
    return result.output


def test_kinds():
    assert {term: found(NEWS)[term].kind for term in KINDS} == KINDS


@pytest.mark.parametrize(
    ("text", "term", "kind"),
    [
        ("ICTが発表した。", "ICT", "term"),
        ("NICTが発表した。", "NICT", "organization"),
        ("ChatGPTが発表した。", "ChatGPT", "name"),
        ("Terraformが発表した。", "Terraform", "name"),
        ("米Zoltaが発表した。", "Zolta", "organization"),
        ("国内総生産（GDP）が増えた。", "国内総生産", "term"),
        ("現代貨幣理論（MMT）が話題だ。", "現代貨幣理論", "term"),
        ("情報処理推進機構（IPA）が発表した。", "情報処理推進機構", "organization"),
        ("独占禁止法に違反した。", "独占禁止法", "name"),
        (
            "コンビニ大手ジョン・スミスは撤回した。",
            "ジョン・スミス",
            "organization",
        ),
        ("Retrieval Augmented Generation（RAG）が発表した。", "RAG", "term"),
    ],
)
def test_technical_words_are_no_organizations(text, term, kind):
    assert found(text)[term].kind == kind


@pytest.mark.parametrize(
    ("text", "aliases"),
    [
        (
            "地理情報システム（GIS：Geographic Information Systems）を使う。",
            ["GIS", "Geographic Information Systems"],
        ),
        ("軍事情報包括保護協定（GSOMIA＝ジーソミア）を結ぶ。", ["GSOMIA", "ジーソミア"]),
    ],
)
def test_an_acronym_and_its_gloss_count_with_the_long_form(text, aliases):
    assert [each.aliases for each in found(text).values()] == [aliases]


def test_aliases_count_with_the_full_name():
    person = found(NEWS)["石破茂"]
    assert (person.aliases, person.count, person.spans) == (["石破"], 2, [(0, 3), (25, 27)])
    assert found(NEWS)["半導体"].aliases == []


@pytest.mark.parametrize(
    ("term", "reading"),
    [
        ("半導体", "ハンドウタイ"),
        ("再生可能エネルギー", "サイセイカノウエネルギー"),
        ("なりすまし", "ナリスマシ"),
        ("徳川家康", "トクガワイエヤス"),
        ("百日咳", "ヒャクニチゼキ"),
        ("ドナルド・トランプ", "ドナルドトランプ"),
        # Guesses: a person whom no dictionary has, and letters.
        ("東幸子", None),
        ("Xqzt", None),
    ],
)
def test_readings(term, reading):
    text = f"{term}さんが話した。" if term == "東幸子" else f"{term}が話題になった。"
    assert found(text)[term].reading == reading


@pytest.mark.parametrize("kinds", [["person"], ["place", "organization"], ["term"]])
def test_kinds_filter_before_the_top_is_cut(kinds):
    wanted = [term for term, keyword in found(NEWS).items() if keyword.kind in kinds]
    corpus = Corpus([NEWS])
    assert jtfidf.keywords(NEWS, top=1, kinds=kinds).terms == wanted[:1] != []
    assert next(jtfidf.stream([NEWS], kinds=kinds)).terms == wanted
    assert set(corpus.keywords(kinds=kinds)[0].terms) == set(wanted)
    assert set(corpus[0].keywords(kinds=kinds).terms) == set(wanted)
    assert set(corpus.top_terms(kinds=kinds).terms) == set(wanted)


def test_a_reading_inside_a_name_does_not_cut_it():
    text = "ﾃﾞｰﾀを八街（やちまた）市で大植（おおうえ）良太さんと田中美栄（みえ）氏が調べた。"
    written = {term: text[slice(*each.spans[0])] for term, each in found(text).items()}
    assert written["八街市"] == "八街（やちまた）市"
    assert written["大植良太"] == "大植（おおうえ）良太"
    assert written["田中美栄"] == "田中美栄"


def test_a_common_word_in_brackets_is_no_reading():
    text = "症状（めまい）改善の薬"
    assert "めまい" in [token.surface for token in Analyzer().tokens(text)]
    assert "症状改善" not in found(text)


def test_the_subject_of_reports_is_no_outlet():
    assert "地震" in found("交通が乱れた。地震の報道で知った。")


@pytest.mark.parametrize("choice", ["人材の育成", "他社との協業や体制の見直し"])
def test_a_repeated_choice_that_is_an_action_or_a_list_is_no_name(choice):
    assert Analyzer().names(f"次いで「{choice}」が多い。「{choice}」は増えた。") == []


def test_a_surname_that_is_also_a_place_is_the_person_where_it_acts():
    text = "香川真司が快勝に貢献した。香川は後半に決めた。監督は香川をほめた。"
    assert found(text)["香川真司"].aliases == ["香川"]


def test_the_choices_of_a_survey_are_no_names():
    text = "最も多いのは「酔っ払いの乗客」（39%）だ。「酔っ払いの乗客」は迷惑だ。"
    assert Analyzer().names(text) == []


def test_a_footnote_is_no_part_of_a_name():
    assert "通信安心強化戦略" in found("総務省は「通信安心強化戦略 1」を公表した。")


def test_an_unknown_kind_is_refused():
    with pytest.raises(ValueError, match="person"):
        jtfidf.keywords(NEWS, kinds=["people"])


def test_spans_of_names_index_the_text_as_given():
    text = "㍻の話。夏目　漱石はﾛﾝﾄﾞﾝに留学した。"
    assert [(name.text, name.kind, name.span) for name in Analyzer().names(text)][-2:] == [
        ("夏目　漱石", "person", (4, 9)),
        ("ﾛﾝﾄﾞﾝ", "place", (10, 15)),
    ]
    assert Analyzer().names("") == []


@given(texts)
def test_names_are_in_order_and_apart(text):
    reached = 0
    for name in Analyzer().names(text):
        start, end = name.span
        assert reached <= start < end
        assert text[start:end] == name.text
        reached = end


@pytest.mark.parametrize(
    ("text", "one", "other", "why"),
    [
        (NEWS, "石破茂", "石破", Why.PART_OF_NAME),
        ("夏目漱石は小説家だ。漱石は英国に留学した。", "夏目漱石", "漱石", Why.PART_OF_NAME),
        (
            "地域交通協議会（RTC）が発足した。RTCは路線を見直す。",
            "地域交通協議会",
            "RTC",
            Why.DEFINED,
        ),
        ("RTC（地域交通協議会）が発足した。", "地域交通協議会", "RTC", Why.DEFINED),
        ("機械学習（英: machine learning）を学ぶ。", "機械学習", "machine learning", Why.ORIGINAL),
        ("ジョン・スミス（John Smith）は探検家だ。", "ジョン・スミス", "John Smith", Why.ORIGINAL),
        ("ベクトル（vector）を学ぶ。", "ベクトル", "vector", Why.ORIGINAL),
        ("文在寅（ムン・ジェイン）大統領が演説した。", "文在寅", "ムン・ジェイン", Why.READING),
        ("Smarbo（スマーボ）が出た。Smarboは静かだ。", "Smarbo", "スマーボ", Why.READING),
        ("小説家レザ・ホラミが来た。ホラミは話した。", "レザ・ホラミ", "ホラミ", Why.PART_OF_NAME),
        ("松井秀喜が打った。松井秀は笑った。", "松井秀喜", "松井秀", Why.PART_OF_NAME),
        ("ヤマタロこと山田太郎が歌った。", "山田太郎", "ヤマタロ", Why.ALSO_CALLED),
        ("ゾルタ山（別名・白峰）に登る。", "ゾルタ山", "白峰", Why.ALSO_CALLED),
        (
            "ジョン・ポール・スミス氏が来た。ジョン・スミス氏は話した。",
            "ジョン・ポール・スミス",
            "ジョン・スミス",
            Why.PART_OF_NAME,
        ),
        (BANK, "日本銀行", "日銀", Why.KNOWN),
        ("株式会社ニコンは増益だ。ニコンは増産する。", "株式会社ニコン", "ニコン", Why.SHORTENED),
        pytest.param(
            "株式会社ゾルテクスは上場した。ゾルテクスは黒字だ。",
            "株式会社ゾルテクス",
            "ゾルテクス",
            Why.SHORTENED,
        ),
    ],
)
def test_two_forms_take_one_slot_and_explain_says_why(text, one, other, why):
    keywords = jtfidf.keywords(text, top=None)
    (shown,) = {one, other}.intersection(keywords.terms)
    (alias,) = {one, other} - {shown}
    assert found(text)[shown].aliases == [alias]
    for form in (one, other):
        assert keywords.explain(form).merged == {alias: REASONS[why]}
    assert f"It counts {alias}: {REASONS[why]}." in repr(keywords.explain(shown))


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("福島瑞穂氏が演説した。福島では雪が降り、福島の農家は困った。", "福島瑞穂", "福島"),
        ("田中太郎（NHK）が司会を務めた。", "田中太郎", "NHK"),
        ("情報発信（SNS）を強める。", "情報発信", "SNS"),
        (
            "地域交通協議会（RTC）と道路技術会議（RTC）が合意した。",
            "地域交通協議会",
            "道路技術会議",
        ),
        ("検索エンジン（Google）で調べる。", "検索エンジン", "Google"),
        ("記者こと山田太郎が来た。記者が集まった。", "山田太郎", "記者"),
        ("佐藤健二さんと佐藤健さんが対談した。", "佐藤健二", "佐藤健"),
        ("iPhone（アップル）が売れた。", "iPhone", "アップル"),
        ("米を炊いて食べた。アメリカに旅行した。", "アメリカ", "米"),
        ("日本製鉄が工場を建てる。日本は鉄を輸出する。", "日本製鉄", "日本"),
    ],
)
def test_different_things_stay_apart(text, one, other):
    keywords = found(text)
    assert (keywords[one].aliases, keywords[other].aliases) == ([], [])


def test_an_acronym_is_shown_before_its_english_gloss_and_the_gloss_leaves_no_pieces():
    keywords = found("Retrieval Augmented Generation（RAG）を試す。RAGは検索を使う。")
    assert list(keywords) == ["RAG", "検索"]


def test_a_short_name_yields_to_the_long_one_that_holds_it():
    keywords = jtfidf.keywords("中日ドラゴンズが勝った。中日ドラゴンズは首位だ。中日が連勝した。")
    assert keywords.explain("中日").factors["overlap"] < 1


@pytest.mark.parametrize("surname", ["鈴木", "佐藤", "高橋", "森"])
def test_two_people_with_one_surname_never_merge(surname):
    keywords = found(f"{surname}太郎氏と{surname}花子氏が対談した。{surname}氏は笑った。")
    for person in (keywords[f"{surname}太郎"], keywords[f"{surname}花子"]):
        assert (person.count, person.aliases) == (1, [])


@pytest.mark.parametrize(
    ("listed", "text"),
    [
        ("石破茂", "石破茂首相が会見した。"),
        ("石破茂首相", "石破茂首相が会見した。"),
        ("日銀", BANK),
        ("石破", NEWS),
        ("維新", "日本維新の会が公約を出した。"),
        ("機械学習", "量子機械学習モデルを作る。"),
        ("会議の結果", "会議の結果を伝える。"),
        ("自由", "表現の自由を守る。"),
        pytest.param("気象庁", "気象庁によると台風が近づく。"),
    ],
)
def test_a_listed_term_always_wins(listed, text):
    assert listed in found(text, analyzer=Analyzer(terms=[listed]))


def test_explain_says_what_was_set_aside_or_filtered():
    source = jtfidf.keywords("警察によると火災が起きた。").explain("警察")
    assert source.rank is None
    assert "as a role or a source" in source.reason
    assert "only in 表現の自由" in jtfidf.keywords("表現の自由を守る。").explain("表現").reason
    assert "its kind is place" in jtfidf.keywords(NEWS, kinds=["person"]).explain("京都").reason


def test_highlight_gives_each_kind_a_colour():
    page = jtfidf.keywords(NEWS).highlight()._repr_html_()
    marks = re.findall(r'<mark style="background:rgba\((\d+,\d+,\d+),[^>]*>(.*?)</mark>', page)
    colours = {text: colour for colour, text in marks}
    assert len({colours[term] for term in KINDS}) == 5
    assert colours["石破"] == colours["石破茂"]
    assert "(person)" in page


def test_the_command_line_filters_by_kind():
    (line,) = printed("keywords", "--kinds", "person,place", "--format", "jsonl").splitlines()
    assert {(k["term"], k["kind"], *k["aliases"]) for k in json.loads(line)["keywords"]} == {
        ("石破茂", "person", "石破"),
        ("京都", "place"),
    }
    assert json.loads(printed("terms", "--kinds", "place", "--format", "jsonl"))["term"] == "京都"


def test_the_command_line_adds_readings():
    listed = json.loads(
        printed("keywords", "--readings", "--format", "jsonl", given="半導体とXqzt")
    )
    assert {k["term"]: k["reading"] for k in listed["keywords"]} == {
        "半導体": "ハンドウタイ",
        "Xqzt": None,
    }
    header, row = printed("keywords", "--readings", "--format", "tsv", given="半導体").splitlines()
    assert header.endswith("kind\taliases\treading")
    assert row.endswith("term\t\tハンドウタイ")


def test_the_names_command():
    assert printed("names", "--format", "tsv", given="石破茂首相は京都を訪れた。").splitlines() == [
        "id\tname\tkind\tstart\tend",
        "0\t石破茂\tperson\t0\t3",
        "0\t京都\tplace\t6\t8",
    ]


@pytest.mark.parametrize(
    "spellings", [("YouTube", "YouTube", "Youtube"), ("YouTube", "Youtube", "YOUTUBE")]
)
def test_a_corpus_shows_one_spelling_in_any_order(spellings, monkeypatch):
    shown = set()
    for size in (10_000, 1):
        monkeypatch.setattr("jtfidf.reading.records.BATCH_CHARACTERS", size)
        for order in set(permutations(spellings)):
            corpus = Corpus([f"{spelling}を見た。" for spelling in order], jobs=1)
            shown.update(*(each.terms for each in corpus.keywords().values()))
            shown.update(corpus.top_terms().terms, corpus.vocabulary)
    assert len(shown) == 1
    assert spellings.count(shown.pop()) == max(map(spellings.count, spellings))


@pytest.mark.parametrize("form", ["日本銀行", "日銀"])
def test_a_thing_is_found_by_any_of_its_forms(form):
    corpus = Corpus(
        [{"text": BANK, "date": "2024-01-05"}, {"text": "猫が眠る。", "date": "2024-01-06"}]
    )
    assert [use.term for use in corpus.context(form)] == ["日本銀行", "日本銀行", "日銀"]
    assert [row.documents for row in corpus.trend([form])] == [1]
    assert corpus[0].keywords().explain(form).count == 3


def test_the_shipped_data_is_at_most_15_megabytes_and_described():
    files = [path for path in loader.FOLDER.iterdir() if path.is_file()]
    assert sum(path.stat().st_size for path in files) <= 15_000_000
    page = (loader.FOLDER / "README.md").read_text("utf-8")
    data = [path.name for path in files if path.suffix not in (".py", ".md")]
    assert [name for name in data if f"`{name}`" not in page] == []


PIECES = [
    *(
        "石破茂首相は",
        "石破氏が",
        "石破",
        "鈴木一朗と",
        "鈴木",
        "日銀",
        "日本銀行が",
        "世界保健機関",
        "（WHO）",
    ),
    *(
        "WHOは",
        "『虎に翼』",
        "虎に翼",
        "年収の壁",
        "関連記事\n",
        "司会：",
        "によると",
        "京都",
        "米",
        "。",
        "\n",
    ),
]
documents = st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | texts


def mentions_by_document(batch):
    tokens, mentions, *_ = Analyzer().analyze(batch)
    document = tokens.document[mentions.member[mentions.first]]
    rows = list(zip(document, mentions.key, mentions.kind, mentions.is_aside, strict=True))
    return [[row[1:] for row in rows if row[0] == number] for number in range(len(batch))]


@settings(max_examples=200)
@given(st.lists(documents, min_size=2, max_size=4))
def test_a_document_does_not_depend_on_its_neighbours_in_a_batch(batch):
    together = jtfidf.stream(batch, top=None, jobs=1)
    for text, keywords in zip(batch, together, strict=True):
        assert list(keywords) == list(jtfidf.keywords(text, top=None))
    assert mentions_by_document(batch) == [mentions_by_document([text])[0] for text in batch]


def test_a_name_is_repeated_whether_or_not_a_space_stands_before_it():
    names = Analyzer().names("『zorp in blue』と new zorp in blue を読む")
    assert [name.text for name in names].count("zorp in blue") == 2


@given(
    st.lists(
        st.sampled_from(
            [
                "・",
                "ジョン",
                "スミス",
                "ジョン・スミス",
                "氏",
                "は",
                "「",
                "」",
                "田中",
                " ",
                "王",
                "(",
                ")",
                "の",
            ]
        ),
        max_size=12,
    )
)
def test_names_are_words_whatever_signs_stand_around_them(pieces):
    text = "".join(pieces)
    jtfidf.keywords(text)
    for name in Analyzer().names(text):
        assert name.text.strip("・ ")


def test_a_title_and_an_articles_own_ranking_are_no_furniture():
    assert "Zorp" in "".join(jtfidf.keywords("猫が来た。", "Zorp公式サイト").terms)
    assert "柴犬" in jtfidf.keywords("調べた。\n犬種ランキング\n1位 柴犬\n2位 秋田犬")


def test_the_long_form_tells_that_an_acronym_is_no_organization():
    (found,) = jtfidf.keywords("少額投資非課税制度（NISA）が始まる。", top=1)
    assert (found.aliases, found.kind == "organization") == (["NISA"], False)


def test_the_names_of_many_texts_are_those_of_each():
    texts = ["石破茂首相は京都を訪れた。", "", "ﾃﾞｰﾀは\n大阪にある。"]
    found = Analyzer().names_in(texts)
    assert found == list(map(Analyzer().names, texts))
    assert [(name.text, name.span) for name in found[2]] == [("大阪", (6, 8))]
