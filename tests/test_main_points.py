"""A summary has the text's subject, and keeps what it promises. The texts are model-written."""

import pytest

import jtfidf
from jtfidf.analysis.outline import outline
from jtfidf.summary.genres import demands
from jtfidf.summary.units import units_of

OUTAGE = """2025年4月1日
みどり電力株式会社

設備点検に伴う停電のお知らせ

当社では、古い変圧器の交換を進めています。作業のため、次のとおり電気が止まります。

【停電の日時】
5月9日 午前1時から午前4時

【対象の区域】
本町一丁目の全域

【お願い】
冷蔵庫の開け閉めは控えてください。電気の器具は電源を切ってください。
"""
FORECAST = """業績予想の修正に関するお知らせ

当社は、通期の業績予想を下記のとおり修正します。

１．修正の内容（単位：百万円）
　　　　　売上高　営業利益
前回予想　9,000　　500
今回予想　8,100　　120

２．配当
配当予想は1株当たり10円から変更はありません。
"""


def summary(text, title="", **options):
    return str(jtfidf.summarize(text, title, **options))


def test_a_notice_gives_its_title_and_the_date_and_area_that_it_promises():
    assert summary(OUTAGE) == (
        "設備点検に伴う停電のお知らせ\n作業のため、次のとおり電気が止まります。\n"
        "【停電の日時】\n5月9日 午前1時から午前4時\n【対象の区域】\n本町一丁目の全域"
    )


@pytest.mark.parametrize("count", [2, 3])
def test_a_revision_gives_the_new_figures_before_what_did_not_change(count):
    found = summary(FORECAST, sentences=count)
    assert "売上高　営業利益" in found
    assert "今回予想　8,100　　120" in found
    assert "変更はありません" not in found


def test_figures_in_columns_are_a_table():
    text = "一、日当\n区分｜国内｜海外\n役員｜4,000円｜8,000円\n社員｜2,000円｜5,000円"
    assert [unit.kind for unit in outline(text)] == ["heading", "header", "row", "row"]
    assert outline("合計 12 34\n以上です。")[0].kind != "row"


@pytest.mark.parametrize(
    "empty",
    ["休憩の時間は、就業規則第9条の定めるところによる", "休憩とは、業務を離れる時間をいう"],
)
def test_a_cross_reference_or_a_definition_gives_way_to_a_rule(empty):
    text = f"勤務規程\n第1条　{empty}。\n第2条　名札を着ける。\n第3条　鍵は受付に返す。"
    assert "休憩" not in summary(text, sentences=2)


def test_a_call_to_keep_the_rules_is_not_one_of_them():
    text = """体育館のきまり
安全のため、次のことをお守りください。
◆靴
土足は禁止です。
◆飲食
食事はロビーでとってください。"""
    assert "お守り" not in summary(text, sentences=2)


def test_a_signed_remark_after_an_arrow_is_no_decision():
    text = """定例会 議事録
(1) 研修
集合研修をやめ、動画を配る形に変更する。
→ 動画は見ない人が出る。声をかけたほうがいい。（安西）
(2) 倉庫
棚の数が足りない。
→ 棚を3台買う。"""
    found = summary(text, sentences=2)
    assert "棚を3台買う" in found
    assert "見ない人" not in found


def test_a_decision_comes_under_its_agenda_item_and_the_title_below_a_letterhead():
    text = """みどり市
交通会議 議事録

議題　山手線バスの廃止について

（事務局から説明）

○会長　御意見をお願いします。
○林委員　お年寄りが困ります。
○会長　半年の試行をして判断することにします。"""
    assert summary(text, sentences=1) == (
        "交通会議 議事録\n議題　山手線バスの廃止について\n"
        "○会長　半年の試行をして判断することにします。"
    )


def test_a_bare_vote_brings_its_motion():
    text = """総会議事録
第1号議案　会費について
会長より、会費を5000円に引き上げたいとの提案があった。
採決の結果、賛成38名、反対8名、棄権2名（議長を除く）で可決された。
第2号議案　遠足について
行き先は高尾山とすることにした。"""
    assert "5000円" in summary(text, query="可決")


@pytest.mark.parametrize(
    ("needed", "sentence"),
    [
        (
            "港町では韓国の歌が広まった。",
            "早くから歌に親しんでいた港町の日系の若者も、その橋渡し役を果たした。",
        ),
        ("町では移転の議論が続く。", "生徒が望むのだから、ぜひその議論の橋渡しを学校に頼みたい。"),
        ("警察は仲介業者を捕まえた。", "仲介業者らは、橋渡しの名目で金を集めていた。"),
        ("長屋の主人は清という。", "「町の橋渡しになれ」も彼女の言葉だ。"),
        ("店主は投稿を消した。", "一連の騒動を受け、町が橋渡しを申し出た。"),
        ("市は巡回バスを走らせる。", "各地を回りながら、住民の橋渡しをする。"),
    ],
)
def test_a_sentence_brings_what_it_refers_to(needed, sentence):
    text = f"春が来た。桜が咲いた。{needed}{sentence}夜は冷えた。"
    assert needed + sentence in summary(text, sentences=2, query="橋渡し")


def test_a_preamble_brings_what_it_introduces():
    text = "今回は新生活の家電をご紹介しましょう。ミナモ社の炊飯器は小さい。色は白だ。音は静かだ。"
    assert "ミナモ社" in summary(text, sentences=2, query="新生活")


def test_an_example_of_nothing_is_passed_over():
    text = """電池の寿命は使い方で変わる。
# 電池と熱
たとえば、電池の寿命は夏の車内で縮む。
# 充電
充電は八割で止めるとよい。"""
    assert "たとえば" not in summary(text, sentences=2)


def test_a_match_that_cannot_fit_is_not_replaced_by_another_sentence():
    text = "店は駅前にある。駐車場は無料だ。ただし、休日は除く。朝から開く。"
    found = jtfidf.summarize(text, sentences=1, query="駐車場")
    assert (str(found), found.note) == ("", "What matches the query does not fit the budget.")
    text = "朝に開く。駐車場は駅の北側にあり、買い物をした人は夕方まで無料で使える。夜に閉じる。"
    assert summary(text, chars=15, query="駐車場") == "駐車場は駅の北側にあり…"


def test_a_need_brings_the_measure_that_meets_it():
    text = (
        "離島の医療は急務である。このため、県は遠隔診療を始めた。船は日に二便ある。冬は欠航が多い。"
    )
    assert "遠隔診療" in summary(text, sentences=2, query="離島")


def test_a_notice_gives_the_section_that_its_title_names():
    text = """個人情報の漏えいに関するお詫び

当財団は、名簿を誤って送信しました。

1．経緯
職員が講座の案内に名簿を添付しました。

2．漏えいした情報
会員120名分の氏名と住所
なお、口座番号は含まれておりません。
"""
    assert "会員120名分の氏名と住所" in summary(text)


def test_one_of_several_listed_cases_does_not_pass_for_all():
    text = """図書館規則
第1条　利用できる者は、次に掲げる者とする。
⑴　学生
⑵　卒業生
第2条　飲食は禁止する。"""
    assert "卒業生" in summary(text, query="利用できる者")


def test_specifications_do_not_crowd_out_an_article():
    prose = "".join(
        f"ミナモ社は{n}月に、軽くて電池の持ちがよい新しい端末を各地の店で売り出す。"
        for n in range(1, 9)
    )
    lines = "".join(f"端末の仕様{n} 防水 ◯ 赤外線 ◯\n" for n in range(40))
    assert "◯" not in summary(f"{prose}\n■仕様\n{lines}", "防水と赤外線", chars=100)


def test_a_pointer_to_a_table_is_no_point():
    text = "新薬の試験が終わった。新薬の試験の結果が以下。熱は二日で下がった。副作用は軽かった。"
    assert "以下" not in summary(text, sentences=3)


def test_a_measure_goes_without_its_occasion_only_where_room_is_tight():
    occasion = "電波の利用は質の面でも量の面でも広がっており、需要はますます多様になる方向にある。"
    measure = "このため、総務省は電波開放戦略を推進している。"
    text = f"{occasion}{measure}詳細は別に示す。"
    assert summary(text, "電波開放戦略", chars=70, query="戦略") == occasion + measure
    assert summary(text, "電波開放戦略", chars=30, query="戦略") == measure


def test_a_rule_with_a_long_table_shows_one_row():
    rows = "".join(
        f"{kind}\t{n}0,000円\n" for n, kind in enumerate(["結婚", "出産", "入院", "被災"], 1)
    )
    text = f"見舞金規程\n第1条　法人は、職員に次の表の見舞金を支給する。\n{rows}第2条　略。"
    assert "見舞金を支給する。\n結婚\t10,000円" in summary(text, sentences=2)


@pytest.mark.parametrize(
    ("opening", "genre"),
    [
        ("製造課　朝礼記録\n12月10日", "MINUTES"),
        ("住民説明会のまとめ（4/13）", "MINUTES"),
        ("会社員の副業まとめ\n12月10日", "OTHER"),
        ("会議を短くするコツのまとめ", "OTHER"),
        ("AIに新ルール　来年から適用", "OTHER"),
        ("本町店をご利用の皆さまへ", "NOTICE"),
        ("分娩の休止について\n町立病院\n令和7年6月20日", "NOTICE"),
        ("返品ポリシー｜靴のコトリ堂", "RULES"),
        ("秋の京都を歩く", "OTHER"),
    ],
)
def test_the_kind_of_a_text_is_known_by_its_opening(opening, genre):
    text = f"{opening}\n来月から変わります。"
    assert demands(jtfidf.Record(0, "", text), units_of(text)).genre.name == genre


def test_a_breadcrumb_is_no_title_and_an_article_needs_no_counter():
    text = "ホーム ＞ 規約\n森の規約\n（料金）\n第１　料金は500円とする。\n附則\n略。"
    assert summary(text, sentences=1) == "森の規約\n（料金）\n第１　料金は500円とする。"


def test_a_release_opens_with_its_headline():
    headline = "ナマコがアマモの定着を助けることを発見"
    text = f"報道関係者各位\n2025年6月2日\n港海洋大学\n{headline}\n確かめた。率は2倍だ。"
    assert summary(text, sentences=1).startswith(f"{headline}\n")


def test_a_ruled_line_is_no_part_of_a_sentence():
    rule = "―" * 20
    text = f"総会議事録\n{rule}\n第１号議案　決算の件\n{rule}\n決算を承認した。次は来年だ。"
    assert summary(text, sentences=1) == "総会議事録\n第１号議案　決算の件\n決算を承認した。"
