"""A summary does not leave out what turns a sentence around. The texts are model-written."""

import pytest

import jtfidf
from jtfidf.analysis.outline import outline


def summaries(text, **options):
    return [str(jtfidf.summarize(text, sentences=count, **options)) for count in (2, 3, 4)]


@pytest.mark.parametrize(
    "belief", ["と考える人も少なくありません", "と思われがちです", "というイメージがあります"]
)
def test_a_misconception_comes_with_its_rebuttal(belief):
    text = (
        f"冷凍野菜は栄養が乏しい{belief}。しかし、旬の成分が保たれています。"
        "店は駅前です。朝から開きます。棚は奥です。"
    )
    for summary in summaries(text, query="冷凍野菜"):
        assert "乏しい" in summary
        assert "保たれています" in summary


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    ("proviso", "is_kept"), [("学生の会費は変えません", True), ("雨の日は閉めます", False)]
)
def test_a_later_proviso_comes_with_the_sentence_that_it_takes_up(gap, proviso, is_kept):
    lines = [
        "会費は月3000円に改定します。",
        "風呂は無料です。",
        "庭も開放します。",
        f"ただし、{proviso}。",
    ]
    text = f"# 料金\n{gap.join(lines)}\n# 場所\n店は駅前です。朝から開きます。"
    summary = str(jtfidf.summarize(text, sentences=3, query="改定"))
    assert "3000円" in summary
    assert proviso in summary or not is_kept
    alone = str(jtfidf.summarize(text, sentences=1, query="改定"))
    assert alone.endswith("改定します。") != is_kept


@pytest.mark.parametrize(
    ("opening", "outcome"),
    [
        ("", "協議の結果、紙も残すことになった。"),
        ("広報定例会（5/12）\n参加：原、森\n\n", "この案は取り下げられた。"),
    ],
)
def test_a_reported_proposal_comes_with_its_outcome(opening, outcome):
    text = (
        f"{opening}原から、会報を電子版だけにするという提案があった。電子版の会報は印刷費がかからない。"
        f"森は高齢の読者が多いと述べた。郵送先は300軒ある。{outcome}"
    )
    for summary in summaries(text):
        assert outcome in summary


@pytest.mark.parametrize(
    ("line", "speaker"),
    [
        ("採決の結果、塗り替えは来春に行うこととした。", None),
        ("原案どおり承認された。", None),
        ("【次回】6月17日", None),
        ("採決の結果、可決されました。", "【会長】"),
    ],
)
def test_the_recorder_is_not_the_last_speaker(line, speaker):
    text = f"【会長】塀が古いです。\n【原委員】塗りましょう。\n【会長】賛成です。\n{line}"
    span = outline(text)[-1].speaker
    assert (span and text[slice(*span)]) == speaker


RECALL = """平素は当社製品をご愛用いただき、厚く御礼申し上げます。
このたび、電気ケトルの一部で取っ手が外れることが分かりました。対象の電気ケトルを回収します。
該当する品は絶対に使わないでください。ほかの型番の電気ケトルに問題はありません。送料は当社が負担します。"""


def test_a_recall_keeps_its_warning_and_not_its_greeting():
    for summary in summaries(RECALL):
        assert "絶対に使わないでください" in summary
        assert "平素" not in summary


def test_a_reassurance_brings_the_warning():
    summary = str(jtfidf.summarize(RECALL, sentences=2, query="型番"))
    assert summary.endswith("絶対に使わないでください。ほかの型番の電気ケトルに問題はありません。")


def test_giving_the_floor_is_not_chosen():
    text = """公園協議会 会議録
○原会長　公園の遊具について事務局から説明をお願いします。
○事務局　遊具は設置から30年たちました。点検で腐食が見つかりました。
○森委員　早く替えるべきです。
○原会長　来年度に交換することにします。"""
    for summary in summaries(text):
        assert "交換する" in summary
        assert "お願いします" not in summary


def test_a_proposal_comes_with_its_withdrawal():
    text = """運動会 議事録
原より、会場を体育館に移す案が示された。雨でも開ける。
- （森）全員は入れない。
- （原）定員を見落としていた。移転案は取り下げる。
- （森）予備日を設けたい。
→ 翌週を予備日とする。"""
    summary = str(jtfidf.summarize(text, sentences=4, query="体育館"))
    assert "体育館に移す案" in summary
    assert "取り下げる" in summary
    for summary in summaries(text, query="雨"):
        assert "雨でも" not in summary or "取り下げる" in summary


@pytest.mark.parametrize(
    "front",
    [
        "【ロンドン＝共同】",
        "開業した新駅（写真：編集部）",
        "◆深まる対立　",
        "【動画を見る】",
        "＜新駅の工事が難航している＞",
        "By Taro Mori",
        "【写真】新駅の外観　",
        "2024/10/07 05:23 ",
    ],
)
def test_a_dateline_caption_or_heading_is_cut_from_the_sentence_that_it_ran_into(front):
    sentence = "鉄道会社は新駅の開業を1年延期すると発表した。"
    assert str(jtfidf.summarize(f"{front}{sentence}雨だった。", sentences=1)) == sentence


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("路上で倒れた男性が見つかった。雨だった。", "男性は市内の病院で手当てを受けた。"),
        ("雨だった。北鉄と南鉄が提携した。", "両社は車両の部品を共通にする。"),
        ("雨だった。衛星放送の経営は安定している。", "引き続き営業黒字を確保した。"),
        ("雨だった。駐輪場の有料化が決まった。", "市民の多くがこれに反対する。"),
    ],
)
def test_a_sentence_brings_what_it_refers_back_to(earlier, later):
    summary = str(jtfidf.summarize(f"{earlier}{later}風も出た。", sentences=2, query=later[3:]))
    assert summary.replace("…", "") == earlier.replace("雨だった。", "") + later


@pytest.mark.parametrize(
    "pointer", ["物流の費用の推移を示したものが図表3である。", "図2は、物流の費用を示している。"]
)
def test_a_sentence_that_only_points_to_a_figure_is_passed_over(pointer):
    text = f"{pointer}物流の費用は2割増えた。雨だった。"
    assert str(jtfidf.summarize(text, sentences=1)) == "物流の費用は2割増えた。"


def test_a_wide_space_in_a_name_does_not_cut_the_sentence():
    sentence = "みなと銀行（頭取　大川修）は、来年4月に手数料を改定する。"
    assert str(jtfidf.summarize(f"{sentence}雨だった。", sentences=1)) == sentence


def test_a_caption_before_its_credit_is_not_chosen():
    news = "北鉄は21日、新駅の説明会を開いた。"
    text = f"21日、新駅の説明会で話す北鉄の社長。（写真＝本社）\n{news}雨だった。"
    assert "社長" not in str(jtfidf.summarize(text, sentences=2))


def test_a_later_sentence_does_not_bring_the_ornament_of_its_line():
    text = "雨だった。\n◇池にバケツがあった。養鯉場でコイが大量に死んだ。\n風も出た。"
    assert (
        str(jtfidf.summarize(text, sentences=1, query="養鯉場")) == "養鯉場でコイが大量に死んだ。"
    )


WEATHER = "台風が来た。\n強風も出た。\n気温は下がった。\n山間部は晴れた。\n"


@pytest.mark.parametrize(
    ("before", "title", "may_open"),
    [
        ("", "", True),
        ("沿岸は曇った。", "井戸水", False),
        ("沿岸は曇った。\n", "", False),
        ("沿岸は曇った。\n", "井戸水", True),
        ("沿岸は曇った。\n# 水\n", "", True),
    ],
)
def test_a_summary_does_not_open_in_the_middle_of_a_story(before, title, may_open):
    text = f"{WEATHER}{before}井戸水を絶対に飲まないでください。"
    summary = str(jtfidf.summarize(text, title, 1))
    assert ("井戸水" in summary) == may_open
    with_topic = jtfidf.summarize(text.replace("水を", "水は"), title, 1)
    assert ("井戸水" in str(with_topic)) == (may_open or bool(title))


def test_a_later_sentence_off_the_title_counts_less():
    summary = jtfidf.summarize(f"{WEATHER}新駅の開業は遅れる。", "新駅の開業")
    assert summary.explain("晴れた").factors["role"] == 0.7
    assert "role" not in summary.explain("新駅").factors


def test_a_contributor_comes_with_his_own_words():
    text = (
        "市が図書館の移転を決めた。作家の港一郎氏が寄稿した。\n駅前は地価が高い。\n"
        "私は図書館の移転に反対である。"
    )
    assert "寄稿した" in str(jtfidf.summarize(text, sentences=2, query="反対"))


def test_one_of_all_the_conditions_is_not_shown_alone():
    text = (
        "補助金交付要綱\n第1条　対象は、次の各号のいずれにも該当する塀とする。\n"
        "(1)　道路に面していること。\n(2)　高さが1メートルを超えること。\n第2条　額は半額とする。"
    )
    found = str(jtfidf.summarize(text, sentences=3, query="高さ"))
    assert "道路に面して" in found and "高さが" in found


COUNCIL = (
    "市議会会議録\n○議長（港一郎君）　7番、岸花子君。\n"
    "○7番（岸花子君）　路線バスが廃止されます。市の対応をお示しください。\n"
    "○都市整備部長（森徹君）　お答えいたします。"
    "来年4月から、予約制の乗合タクシーを実証運行いたします。\n"
    "○7番（岸花子君）　日曜日も運行するのか伺います。\n"
    "○都市整備部長（森徹君）　運転手が足りず、考えておりません。\n"
    "○議長（港一郎君）　暫時休憩いたします。"
)


def test_an_officials_promise_is_the_point_of_questions_and_answers():
    assert str(jtfidf.summarize(COUNCIL, sentences=1)).endswith(
        "○都市整備部長（森徹君）来年4月から、予約制の乗合タクシーを実証運行いたします。"
    )


def test_an_answer_comes_with_its_own_question():
    found = str(jtfidf.summarize(COUNCIL, sentences=2, query="運転手"))
    assert "○7番（岸花子君）　日曜日も運行するのか伺います。" in found


@pytest.mark.parametrize(
    "turns",
    [
        "反対（辻委員）　負担が大きい。\n賛成（森委員）　先送りはできない。\n〔採決〕\n",
        "（広報課長）会見を始めます。\n問（森新聞）結論は出ましたか。\n答（知事）",
    ],
)
def test_the_last_speaker_does_not_say_what_follows(turns):
    text = f"委員会記録\n{turns}水道料金は来年から引き上げると決した。"
    found = str(jtfidf.summarize(text, sentences=2, query="水道料金"))
    assert "引き上げる" in found and "森委員）水道" not in found and "課長）水道" not in found


@pytest.mark.parametrize(
    ("text", "query", "needed"),
    [
        (
            "副業規程\n第3条（届出）\n１．社員は、副業を届け出なければならない。\n"
            "２．前項にかかわらず、単発の講演は自由とする。\n第4条（時間）\n月30時間までとする。",
            "社員",
            "単発の講演",
        ),
        (
            "委員会　議事要旨\n予算が足りないとの説明があった。2社の契約をやめる案が示された。"
            "審議の結果、解約を了承した。",
            "解約",
            "2社の契約",
        ),
        (
            "会議メモ\n原：転倒が増えました。\n森：早番を6時にできないでしょうか。\n"
            "岸：では12月だけ、2階で試しましょう。",
            "2階",
            "早番",
        ),
        ("歌手が不買運動に加わった。こんな情報が広がった。雨も続いた。", "歌手", "こんな情報"),
        (
            "魚が釣れた。湖には怪獣の伝説がある。今回の魚と関連性がないとは言えない。",
            "今回",
            "怪獣",
        ),
        (
            "役員会の記録\n祭りは8月とします。やぐらについては意見が割れました。見積もりを取ります。",
            "見積もり",
            "やぐら",
        ),
        ("港平和博物館が発表した。雨が続いた。同博物館は毎年、旅を催す。", "毎年", "港平和博物館"),
    ],
)
def test_what_a_sentence_takes_up_comes_with_it(text, query, needed):
    found = jtfidf.summarize(text, sentences=2, query=query)
    assert any(needed in each for each in found.explain(query).needs)


def test_a_decision_is_not_signed_by_the_last_to_speak():
    text = (
        "安全管理委員会 記録\n出席：港、森\n・電源の確認が人任せになっている。（港）\n"
        "・薬を足したのに、危険を見直していない。（森）\n→ 消灯前の巡視でセンサーを確かめる。"
    )
    assert str(jtfidf.summarize(text, sentences=1)).endswith(
        "記録\n→ 消灯前の巡視でセンサーを確かめる。"
    )
