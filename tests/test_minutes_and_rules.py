"""Decisions come first, and nothing is shown without what ends, limits or names it."""

import pytest

import jtfidf

FILLER = "昼には雨がやんだ。"
MINUTES = """町内会 議事録
## 夏祭りの会場
青木：夏祭りの会場は河川敷に移すべきです。河川敷なら屋台を40店に増やせます。
石田：河川敷は増水のおそれがあります。
青木：では河川敷の案は取り下げます。
上野：会場は小学校の校庭とします。
石田：承知しました。学校に連絡します。
## 会費
石田：会費を月500円に値上げしたいです。会費の収入は3年続けて減っています。
青木：値上げには反対です。
上野：会費は据え置きます。
"""
RULES = """駐輪場規則
（目的）
第1条　この規則は、駐輪場の利用について定める。
（料金）
第2条　駐輪場の料金は月額2000円とする。ただし、学生は半額とする。
2　前項の規定にかかわらず、障害のある者は無料とする。
（期間）
第3条　駐輪の期間は連続7日までとする。
（撤去）
第4条　管理者は、前条に違反した自転車を撤去する。
（特例）
第5条　第3条の規定にかかわらず、入院中の者は延長できる。
"""


def test_the_decisions_of_minutes_come_first():
    assert str(jtfidf.summarize(MINUTES, sentences=2)) == (
        "町内会 議事録\n夏祭りの会場\n上野：会場は小学校の校庭とします。…\n"
        "会費\n上野：会費は据え置きます。"
    )


def test_a_list_of_decisions_comes_first():
    text = (
        "企画会議 議事録\n## 議論\n新製品の価格と新製品の販路について、価格を下げる意見が出た。\n"
        "## 決定事項\n- 発売は6月\n- 定価は据え置き\n"
    )
    assert (
        str(jtfidf.summarize(text, sentences=2))
        == "企画会議 議事録\n決定事項\n- 発売は6月\n- 定価は据え置き"
    )


def test_a_decision_is_explained():
    assert jtfidf.summarize(MINUTES).explain("校庭").factors["role"] == 10


def guide(body):
    return f"体育館 利用のきまり\n■ 料金\n{body}\n■ 清掃\n床は毎朝みがきます。窓も毎週ふきます。"


@pytest.mark.parametrize(
    ("text", "sentence", "needed"),
    [
        (MINUTES, "河川敷に移すべきです。", "校庭とします"),
        (MINUTES, "値上げしたいです。", "据え置きます"),
        (MINUTES, "値上げには反対です。", "月500円"),
        (MINUTES.replace("上野：会費は据え置きます。", ""), "値上げしたいです。", "反対"),
        (
            f"{MINUTES}## 予算\n上野：予算は原案でよいですか。\n（賛成多数で可決）",
            "原案でよいですか。",
            "可決",
        ),
        (RULES, "月額2000円とする。", "無料"),
        (RULES, "障害のある者は無料とする。", "月額2000円"),
        (RULES, "自転車を撤去する。", "連続7日"),
        (RULES, "連続7日までとする。", "入院中"),
        (guide("土足は禁止です。床が傷むためです。ただし、式典は除きます。"), "禁止です。", "式典"),
        (guide("受講料を補助します。上限は3万円です。"), "受講料を補助します。", "3万円"),
        (guide("祝金は3万円です。再婚の場合は1万円です。"), "祝金は3万円です。", "再婚"),
        (
            guide("動物は禁止です。鍵は受付にあります。補助犬は同伴できます。"),
            "禁止です。",
            "補助犬",
        ),
        (guide("1回500円をいただきます。\n※70歳以上は無料です。"), "いただきます。", "70歳"),
        (guide("年8000円の得です※1。\n■ 注\n※1 当館の試算です。"), "得です※1。", "試算"),
        (f"入場料は500円だ。窓口で払う。ただし、学生は除く。{FILLER}", "500円だ。", "学生"),
        (f"攻撃の疑いを伝えた。その後、設定の誤りと判明した。{FILLER}", "伝えた。", "設定"),
        (f"{FILLER}森氏が登壇した。\n「増税は必要だ」と述べた。", "と述べた。", "森氏"),
        (f"{FILLER}北鉄は運賃を上げた。また、夜の便を減らした。", "減らした。", "北鉄"),
        (f"{FILLER}17日に姿を消した。午後10時、母が届け出た。", "届け出た。", "17日"),
        (f"市は満足度について尋ねた。満足は3割だった。{FILLER}", "尋ねた。", "3割"),
        (f"{FILLER}倉島は2階にいた。水が迫っていることを知り、車で逃げた。", "逃げた。", "倉島"),
        (f"班は住民を追跡した。その結果、差はなかった。{FILLER}", "追跡した。", "差は"),
        (f"{FILLER}南鉄は実験を重ねた。また、「展示会」では実演した。", "実演した。", "南鉄"),
        (f"{FILLER}端末の出荷は伸びた。今後は、横ばいが続く。", "続く。", "端末"),
        (f"30日に男が消えた。{FILLER}県警はこの日、山を捜した。", "捜した。", "30日"),
        (guide("売上は最高でした。宿が好調です。一方、損益は赤字です。"), "最高でした。", "赤字"),
        (guide("来年の導入を目指します。決定したものではありません。"), "目指します。", "ものでは"),
        (f"両国は協力覚書を結んだ。{FILLER}本覚書に基づき支援する。", "支援する。", "協力"),
        (f"{FILLER}各地で立地が進む。特に、九州で関心が高い。", "関心が高い。", "立地"),
        (guide("使用料は600円です。中学生は無料です。"), "使用料は600円です。", "無料"),
        (guide("用具代を補助します。補助は3000円までです。"), "用具代を補助します。", "3000円"),
        (
            guide("前日に申し込みます。雨の場合は、人数にかかわらず中止します。"),
            "中止します。",
            "前日",
        ),
        (
            guide(
                "使用料は次のとおりです。\n| 区分 | 額 |\n|---|---|\n| 昼 | 600円 |\n| 夜 | 900円 |"
            ),
            "次のとおりです。",
            "600円",
        ),
        (
            guide("次の場合は返金します。\n・休館したとき\n・停電したとき"),
            "返金します。",
            "したとき",
        ),
        (f"渋滞対策は進んだ。しかしながら、事故は増えた。{FILLER}", "渋滞対策は進んだ。", "事故"),
        (
            f"「もう限界だ」\n店が閉じた。店主は記者の前でつぶやいた。{FILLER}",
            "つぶやいた。",
            "限界",
        ),
        (
            f"県は空き家再生事業を始めた。{FILLER}本事業で移住者を増やす。",
            "移住者を増やす。",
            "空き家",
        ),
        (f"兄の健太被告（41）が出廷した。{FILLER}母は健太と別居していた。", "別居していた。", "41"),
        (
            f"例えば、傘が売れたとする。一方、長靴の売上は変わらない。{FILLER}",
            "変わらない。",
            "例えば",
        ),
        (
            f"Q：残業代が出ない。\n\n営業職の男性です。\n\nA：記録を残そう。{FILLER}",
            "残業代が出ない。",
            "記録",
        ),
    ],
)
def test_a_sentence_brings_what_ends_limits_or_names_it(text, sentence, needed):
    budgets = [{"sentences": count} for count in (1, 2, 3, 4)] + [{"chars": len(text) - 1}]
    summaries = [str(jtfidf.summarize(text, query=sentence, **budget)) for budget in budgets]
    having = [summary for summary in summaries if sentence in summary]
    assert having
    assert all(needed in summary for summary in having)


@pytest.mark.parametrize(
    "aside", ["前節では、地域の物流と物流の課題をみてきた。", "その1　地域の物流物流の課題は多い。"]
)
def test_a_signpost_or_a_fused_heading_is_passed_over(aside):
    text = f"{aside}地域の物流では運転手の不足が課題である。{FILLER}"
    assert str(jtfidf.summarize(text, sentences=1)) == "地域の物流では運転手の不足が課題である。"


@pytest.mark.parametrize(
    ("text", "decision"),
    [
        (
            "役員会 議事録\n【議題1】遠足\n・岸：遠足は中止にしたい。\n"
            "・森：遠足は続けるべき。\n→ 近場で行う。",
            "近場",
        ),
        (
            "委員会 議事要旨\n## 健診\n氏名を掲示すべきだとの意見が出た。\n掲示は行わない。",
            "行わない",
        ),
        (
            "岸：看板は赤に変えましょう。\n森：看板は青がいいです。\n"
            "岸：では青でいきましょう。\n森：看板の業者には私が電話をかけます。",
            "では青",
        ),
        (
            "会議メモ\n[00:05] 岸: 次、看板の件。\n[00:10] 森: 看板を今月替えたいです。\n"
            "[00:20] 原: 看板は来月なら間に合います。\n[00:30] 岸: 了解です。来月に回します。",
            "回します",
        ),
        (
            "会議メモ\n岸：不良は材料が原因です。\n森：不良は金型の温度が原因です。\n"
            "原：予熱を30分に延ばしてください。6月から実施します。",
            "予熱",
        ),
        (
            "協議会 議事録\n# 賃上げ\n組合は1万円を求めた。"
            "協議の末、7000円で妥結した。実施は4月とする。",
            "7000円",
        ),
        (
            "会議メモ\n岸：15日から凍結したい。\n森：それは困る。\n"
            "原：凍結は22日から。緊急の修正だけは認めることにしよう。",
            "22日",
        ),
    ],
)
def test_a_decision_is_found_in_any_style_of_minutes(text, decision):
    assert decision in str(jtfidf.summarize(text, sentences=2))


def test_labels_in_a_paper_do_not_make_it_minutes():
    text = f"{FILLER * 5}\n手法A：辞書を引く。\n手法B：頻度を数える。\n手法A：閾値は3とする。"
    assert "role" not in jtfidf.summarize(text).explain("閾値").factors


def test_a_title_takes_the_place_of_a_purpose_that_says_no_more():
    summary = str(jtfidf.summarize(RULES, sentences=3))
    assert summary.startswith("駐輪場規則\n（料金）\n第2条")
    assert "について定める" in str(jtfidf.summarize(RULES.partition("\n")[2], sentences=4))


def test_rules_are_known_by_their_wording():
    text = (
        "# 門限\n門限は23時とする。試験中は例外を認める。\n# 外泊\n前日に届け出ること。\n"
        "# 来客\n客を泊めてはならない。"
    )
    assert jtfidf.summarize(text).explain("23時").needs == ["試験中は例外を認める。"]


def test_a_notice_keeps_the_table_that_it_announces():
    text = (
        "予想の修正のお知らせ\n\n予想を下記のとおり修正します。\n\n"
        "# 売上\n| 区分 | 額 |\n|---|---|\n"
        "| 前回 | 32億円 |\n| 今回 | 28億円 |\n\n# 理由\n受注が減りました。円高も響きました。"
    )
    assert "| 今回 | 28億円 |" in str(jtfidf.summarize(text))


def test_a_letter_opens_with_its_point():
    text = (
        "回数券の販売終了のお知らせ\n\n回数券は開業以来、多くの方に愛されてまいりました。\n"
        "このたび、3月末で販売を終えます。\n残りは窓口で払い戻します。"
    )
    assert str(jtfidf.summarize(text, sentences=1)).endswith("3月末で販売を終えます。")


def test_the_rest_of_an_item_comes_with_its_first_sentence():
    text = guide("1. 入場は9時からです。\n2. ごみは持ち帰ります。1袋300円で引き取りもします。")
    assert "2. ごみは持ち帰ります。" in jtfidf.summarize(text).explain("300円").needs


def test_a_list_of_decisions_at_the_top_beats_the_debate_below():
    text = (
        "# 週次定例 議事録\n参加は4名でした。\n## 決まったこと\n- 公開を29日に延期する\n"
        "## 議論\n### 旧OSの扱い\n利用者は減った。旧OSの扱いは内訳を見てから判断する。"
    )
    assert "延期する" in str(jtfidf.summarize(text, sentences=1))
