import pytest
from hypothesis import given
from support.strategies import texts

from jtfidf import split_sentences


@pytest.mark.parametrize(
    "marked",
    [
        "「来た。見た。」と述べた。|次へ進む。",
        "「行くよ。」|彼は立った。",
        "結果（表1。詳細は付録。）を示す。|次だ。",
        "彼は「行くと言った。|それで終わりだ。",
        "閉じ忘れ（がある。|「でも。続く」と書いた。|終わり。",
        "本稿では，手法を提案する．|精度は３．５％上がった．",
        "手法を示す.|次に評価する.",
        "本当か！？|信じられない。",
        "すごい！と思った。|Yahoo!ニュースで読んだ。",
        "円周率は3.14だ。|Node.jsと.NETを使う。",
        "https://example.com/a?b=1.5を見よ。|以上。",
        "Dr. Smith came. |He left.",
        "見出し\n|本文である。",
        "手順は次の通り。\n|1. 粉を量る\n|2. 水を足す\n|・焼く",
        "この方法は、音声の認識や\nを含む多くの分野で、\n広く使われている。|次の文。",
        "眺めが最高でした😊|朝食もおいしかったです♪|坂はきつかった💦💦|また来ます",
        "接客が最高👍🏻|量も多め(^^)|寝坊した(笑)|次も行くよー(*´∀｀*)|以上",
        "うまい！😋✨|店は狭い。|✅予約できる。|楽しかった♪。|また行く",
        "今日は☀️晴れで🍣を食べ、ラーメン🍜食べた。|つのだ☆ひろの曲（A_1）を聴いた。",
        "楽しい♪と思った。|「おいしい😊また来る」と書いた。",
        "モーニング娘。を聴く。|モーニング娘。が来た。|はじめてだ。",
        "## 再生可能エネルギーの導入について\n|は別に定める。",
        "今日はですね予算の話をします|昨年は赤字でしたが今年はますます伸びていますよね|"
        "しかし人が足りませんので採用を増やしたいと思います|よろしいですか|ところで次は何でしょう",
        "朝から雨が降っていた |試合は午後に延びたけど 客はほとんど帰らなかった |"
        "売店の弁当は昼前に売り切れたんだよね|それで駅まで買いに行った",
        "担当者は、申請を受け付けますという案内と、受け付けません旨の案内とを、"
        "窓口とウェブサイトの両方に、前日までに掲示しなければならない。",
    ],
)
def test_sentences(marked):
    text = marked.replace("|", "")
    sentences = [text[start:end] for start, end in split_sentences(text)]
    assert sentences == [sentence.strip() for sentence in marked.split("|")]


def test_lines_wrapped_at_a_margin_are_one_sentence(articles):
    text = articles[0].text.replace("\n", "")
    wrapped = "\n".join(text[start : start + 30] for start in range(0, len(text), 30))
    sentences = [wrapped[start:end].replace("\n", "") for start, end in split_sentences(wrapped)]
    assert sentences == [f"{sentence}。" for sentence in text.split("。")[:-1]]


@given(texts)
def test_sentences_are_ordered_slices_that_lose_no_text(text):
    reached = 0
    for start, end in split_sentences(text):
        assert reached <= start < end <= len(text)
        assert not text[reached:start].strip()
        reached = end
    assert not text[reached:].strip()
