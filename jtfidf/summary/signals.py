"""The table of signals: what the trees may ask about a sentence, as a number from 0 to 63.

They follow the rules of `ranking/signals.py`. A share is in 48ths.
"""

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.words.pos import Script
from jtfidf.core.arrays import Floats, steps
from jtfidf.core.regex import regex
from jtfidf.ranking.registry import Signal, Values, adding_to, table_of
from jtfidf.summary import prose, wording
from jtfidf.summary.measures import Measures

GROUPS = {
    "keywords": "the weight of its phrases, beside that of other sentences",
    "centrality": "how much of it the rest of the text says too",
    "title": "what it shares with the title, or with the first sentence",
    "position": "its place in the text, its section and its paragraph",
    "length": "its characters and clauses",
    "script": "its kanji, kana, figures and names",
    "wording": "how it opens and ends, its quotes, and what it announces",
    "neighbours": "the sentences before and after it",
    "kind of text": "the length and style of the whole document",
}
"""The factors that `explain` names. Each signal belongs to one."""

SIGNALS: list[Signal] = []
signal = adding_to(SIGNALS)

# 本稿では…, 我々は…
_OWN_WORK = r"本(?:論文|稿|研究|記事|報告|調査|手法)|我々は"
# …を提案する, …について述べる
_PROPOSES = r"提案(?:する|した)|を(?:試み|目的と)|について(?:述べ|報告|論じ)"
# 実験の結果, …ことが分かった
_FINDS = r"(?:実験|調査|分析|評価)の結果|明らかに|ことを(?:示|確認)|ことが[分わ]かっ|判明"
# …を決めた, …と発表した
_DECIDES = r"発表|公表|決定|決め|合意|承認|可決|成立|方針|開始|表明"
# 2章では…, 表3に示す
_POINTS = r"\d\s?[章節]|[図表式]\s?\(?\d|次[章節]|以下[のにで]|次の|[上下前後][記述]"
# 3.5%, 120億円
_AMOUNT = r"\d(?:[%割倍万億兆円人件]|ドル|ポイント)"
# 2024年, 15日
_DATE = r"\d[年月日]"
# …と述べた, …と話す
_SAYS = r"[」』]\s?(?:など)?と|と(?:述べ|話[しす]|語[っる]|指摘|説明)"
# …ことが大切だ, …と言える
_CONCLUDES = (
    r"大切|大事|重要な?の?は|べき|コツ|秘訣|ポイント[はだで]|つまり|要するに|結局|やはり"
    r"|と[言い]え[るそよま]|ようだ|うかがえ|傾向|が[わ分]か"
)
# 計画を策定した
_ACTS = (
    r"(?:策定|推進|実施|創設|設置|改正|開催|導入|支援|開始|発売|提供|公開)(?:し|す|さ|いた|を行)"
    r"|取り組|取りまとめ"
)
# このため…, しかし…: the sentence before only led up to it.
_FOLLOWS = r"[こそ]のため|そこで|これら?を(?:受け|踏まえ)|こうした|このような|しかし|だが|ところが"
# です, ました
_POLITE = r"(?:です|ます|ました|でした|ません)[ねよ]?"
_INTRODUCTION = regex(r"はじめに|まえがき|序論|緒言|概要|要旨|要約|目的")
_CONCLUSION = regex(r"おわりに|終わりに|むすび|あとがき|まとめ|結論|結言|決定事項")


def _share(values: Floats) -> Values:
    return 48 * np.clip(values, 0, 1)


def _announces(m: Measures) -> Values:
    return m.matches(_OWN_WORK) + m.matches(_PROPOSES) + m.matches(_FINDS) > 0


@signal("keywords", "the weight of its phrases for its length, against the best")
def density(m: Measures) -> Values:
    return _share(m.to_best(m.density))


@signal("keywords", "how many sentences have more of that")
def density_rank(m: Measures) -> Values:
    return steps(m.rank(m.density))


@signal("keywords", "the weight of its phrases, against the heaviest sentence")
def weight(m: Measures) -> Values:
    return _share(m.to_best(m.weight))


@signal("keywords", "the same for the phrases that it is the first to use")
def new_weight(m: Measures) -> Values:
    new = m.sum(m.phrases.unit, m.weights[m.phrases.item] * (m.phrases.earlier == 0))
    return _share(m.to_best(new))


@signal("keywords", "the weight of its best phrase, against the document's best")
def best_phrase(m: Measures) -> Values:
    best = np.zeros(len(m.units))
    np.maximum.at(best, m.phrases.unit, m.weights[m.phrases.item])
    return _share(m.to_best(best))


@signal("keywords", "the share of its phrases that the document uses once")
def said_once(m: Measures) -> Values:
    return _share(m.of_phrases(m.batch.count == 1) / (m.sum(m.phrases.unit) + 1))


@signal("keywords", "its terms for each 128 characters")
def terms(m: Measures) -> Values:
    return steps(128 * m.of_phrases(m.batch.whole > 0) / m.size)


@signal("keywords", "the mean rarity of its phrases")
def rarity(m: Measures) -> Values:
    return steps(m.of_phrases(m.batch.signal("rarity_mean")) / (m.sum(m.phrases.unit) + 1))


@signal("centrality", "how often other sentences have its pairs of letters, against the best")
def centrality(m: Measures) -> Values:
    return _share(m.to_best(m.centrality))


@signal("centrality", "how many sentences are more central")
def centrality_rank(m: Measures) -> Values:
    return steps(m.rank(m.centrality))


@signal("centrality", "the share of its pairs, kana too, that another sentence has")
def repeated(m: Measures) -> Values:
    return _share(m.of_pairs(m.pairs.holders > 1))


@signal("centrality", "how often other sentences have those, against the best")
def typical(m: Measures) -> Values:
    return _share(m.to_best(m.of_pairs(np.sqrt(m.pairs.holders - 1))))


@signal("centrality", "the share of its pairs that are new here and come again")
def introduces(m: Measures) -> Values:
    is_taken_up = (m.pairs.earlier == 0) & (m.pairs.holders > 1)
    return _share(2 * m.of_pairs(is_taken_up & m.is_content))


@signal("centrality", "how often later sentences have its pairs, against the best")
def looks_ahead(m: Measures) -> Values:
    later = m.pairs.holders - m.pairs.earlier - 1
    return _share(m.to_best(m.of_pairs(np.sqrt(later) * m.is_content)))


@signal("centrality", "the share of its pairs that earlier sentences have")
def looks_back(m: Measures) -> Values:
    return _share(m.of_pairs((m.pairs.earlier > 0) & m.is_content))


@signal("centrality", "the share of its pairs that only one or two other sentences have")
def restated(m: Measures) -> Values:
    return _share(m.of_pairs((m.pairs.holders > 1) & (m.pairs.holders < 4)))


@signal("centrality", "the share of its pairs in the five sentences that are densest in keywords")
def like_the_best(m: Measures) -> Values:
    return _share(m.shared_with(m.rank(m.density) < 5))


@signal("centrality", "the share of its pairs in the first five sentences")
def like_the_opening(m: Measures) -> Values:
    return _share(m.shared_with(m.position < 5))


@signal("centrality", "the share of its pairs in the last eight sentences")
def like_the_ending(m: Measures) -> Values:
    return _share(m.shared_with(m.remaining < 8))


@signal("centrality", "the share of its pairs in sentences that announce an aim or a result")
def like_the_claims(m: Measures) -> Values:
    return _share(m.shared_with(_announces(m)))


@signal("centrality", "the share of its pairs in headings, captions and the like")
def like_the_headings(m: Measures) -> Values:
    return _share(m.shared_with(~m.is_prose))


@signal("centrality", "the share of its pairs that both the first fifth and the last tenth have")
def at_both_ends(m: Measures) -> Values:
    place = m.start / m.text_size
    is_in_both = m.is_in_others(place < 0.2) & m.is_in_others(place > 0.9)
    return _share(m.of_pairs(is_in_both))


@signal("title", "0: no title; above that, the share of its pairs that the title has")
def in_title(m: Measures) -> Values:
    is_shared, total = m.title_pairs
    return (total > 0) + _share(m.of_pairs(is_shared))


@signal("title", "the share of the title's pairs that it has")
def of_title(m: Measures) -> Values:
    is_shared, total = m.title_pairs
    return _share(m.sum(m.pairs.unit, is_shared) / np.maximum(total, 1))


@signal("title", "how many of the title's phrases it has, under any of their names")
def title_things(m: Measures) -> Values:
    return steps(m.of_phrases(m.batch.in_title))


@signal("title", "the share of its pairs that the first sentence has")
def like_the_first(m: Measures) -> Values:
    return _share(m.shared_with(m.position == 0))


@signal("position", "the sentences before it")
def position(m: Measures) -> Values:
    return steps(m.position)


@signal("position", "the characters before it, in twenties")
def offset(m: Measures) -> Values:
    return steps(m.start / 20)


@signal("position", "the share of the text before it")
def share_before(m: Measures) -> Values:
    return _share(m.start / m.text_size)


@signal("position", "the sentences after it")
def remaining(m: Measures) -> Values:
    return steps(m.remaining)


@signal("position", "the sentences before it in its paragraph")
def in_paragraph(m: Measures) -> Values:
    return steps(m.since(m.opens_line))


@signal("position", "the paragraphs before its own")
def paragraph(m: Measures) -> Values:
    return steps(m.count_before(m.opens_line & m.is_usable) + m.opens_line)


@signal("position", "the sentences since a heading")
def in_section(m: Measures) -> Values:
    return steps(m.since(m.is_heading))


@signal("position", "the headings before it")
def section(m: Measures) -> Values:
    return steps(m.count_before(m.is_heading))


@signal(
    "position", "0: under another heading or none; 1: under an introduction; 2: under a conclusion"
)
def heading(m: Measures) -> Values:
    def part(text: str) -> int:
        return 2 if _CONCLUSION.search(text) else bool(_INTRODUCTION.search(text))

    parts = np.zeros(len(m.units), int)
    parts[m.is_heading] = [part(m.texts[place]) for place in m.is_heading.nonzero()[0].tolist()]
    return parts[np.arange(len(parts)) - m.since(m.is_heading)]


@signal("length", "its characters")
def characters(m: Measures) -> Values:
    return steps(m.size)


@signal("length", "its characters, in sixteenths of the document's mean")
def length_to_usual(m: Measures) -> Values:
    return steps(16 * m.size * m.per_document(m.size > 0) / m.per_document(m.size))


@signal("length", "its commas")
def commas(m: Measures) -> Values:
    return steps(m.matches("[、,]"))


@signal("script", "its share of hiragana")
def hiragana(m: Measures) -> Values:
    return _share(m.script_share(Script.HIRAGANA))


@signal("script", "its share of kanji")
def kanji(m: Measures) -> Values:
    return _share(m.script_share(Script.KANJI))


@signal("script", "its share of katakana")
def katakana(m: Measures) -> Values:
    return _share(m.script_share(Script.KATAKANA))


@signal("script", "its share of Latin letters")
def latin(m: Measures) -> Values:
    return _share(m.script_share(Script.LOWER))


@signal("script", "its share of digits")
def digits(m: Measures) -> Values:
    return _share(m.script_share(Script.DIGIT))


@signal("script", "its share of marks and spaces")
def marks(m: Measures) -> Values:
    return _share(1 - m.sum(m.letters.owner) / m.size)


@signal("script", "the people that it names")
def people(m: Measures) -> Values:
    return steps(m.of_phrases(m.batch.kind == Kind.PERSON))


@signal("script", "its other names")
def other_names(m: Measures) -> Values:
    return steps(m.of_phrases(m.batch.kind > Kind.PERSON))


@signal("script", "its amounts: 3.5%, 120億円")
def amounts(m: Measures) -> Values:
    return steps(m.matches(_AMOUNT))


@signal("script", "its dates: 2024年, 15日")
def dates(m: Measures) -> Values:
    return steps(m.matches(_DATE))


@signal("script", "it gives a day, as news does: 15日")
def day(m: Measures) -> Values:
    return m.matches(r"\d日(?![間目分])") > 0


@signal("script", "it gives an age: (35), 35歳")
def age(m: Measures) -> Values:
    return m.matches(r"\(\d\d?\)[はがのをにとら]|\d[歳才]") > 0


@signal("wording", "the share of it between 「 and 」")
def quoted(m: Measures) -> Values:
    return _share(m.quoted_share)


@signal("wording", "its round brackets")
def brackets(m: Measures) -> Values:
    return steps(m.matches(r"\("))


@signal("wording", "it opens with a quote")
def opens_quote(m: Measures) -> Values:
    return m.opens("[「『]")


@signal("wording", "it opens with しかし or the like")
def opens_contrast(m: Measures) -> Values:
    return m.opens("しかし|だが|ところが|ただ|でも|一方")


@signal("wording", "it opens with また or the like")
def opens_addition(m: Measures) -> Values:
    return m.opens("また|さらに|そして|なお|ちなみに|例えば|たとえば|次に")


@signal("wording", "it opens with そこで or the like")
def opens_consequence(m: Measures) -> Values:
    return m.opens("そこで|その結果|そのため|このため|したがって|つまり|すると")


@signal("wording", "it opens with この or the like")
def opens_pointer(m: Measures) -> Values:
    return m.opens("[こそ](?:の|れ|う|んな)")


@signal("wording", "it has a topic: 政府は")
def topic(m: Measures) -> Values:
    return m.matches("[^ぁ-ん]は") > 0


@signal("wording", "it states a decision: と発表した")
def decides(m: Measures) -> Values:
    return m.matches(_DECIDES) > 0


@signal("wording", "it reports speech: と述べた")
def says(m: Measures) -> Values:
    return m.matches(_SAYS) > 0


@signal("wording", "it points to another part of the text: 表3に示す")
def points(m: Measures) -> Values:
    return m.matches(_POINTS) > 0


@signal("wording", "it gives a cause: のため")
def reasons(m: Measures) -> Values:
    return m.matches("ため|理由|原因|背景|によ[りっ]") > 0


@signal("wording", "it says what is likely: とみられる")
def expects(m: Measures) -> Values:
    return m.matches("と[み見](?:られ|て)|可能性|見通し|見込み|おそれ|恐れ") > 0


@signal("wording", "its examples in a series: や, たり")
def series(m: Measures) -> Values:
    return steps(m.matches("[^ぁ-ん]や|たり"))


@signal("wording", "it ends with an earlier state: ていた")
def background(m: Measures) -> Values:
    return m.ends("[てで]い(?:た|ました)")


@signal("wording", "its topic is a private person: 田中さんは")
def private_person(m: Measures) -> Values:
    return m.matches("さん[はも]") > 0


@signal("wording", "it ends in the past tense")
def past(m: Measures) -> Values:
    return m.ends("た|んだ")


@signal("wording", "it ends politely: です, ました")
def polite(m: Measures) -> Values:
    return m.ends(_POLITE)


@signal("wording", "it ends with hearsay: という")
def hearsay(m: Measures) -> Values:
    return m.ends("という|そう(?:だ|です)|とされ(?:る|ている)")


@signal("wording", "it ends with である or だ")
def asserts(m: Measures) -> Values:
    return m.ends("である|[^ん]だ")


@signal("wording", "it ends with ている")
def ongoing(m: Measures) -> Values:
    return m.ends("[てで]い(?:る|ます)")


@signal("wording", "it asks or guesses: だろうか")
def wonders(m: Measures) -> Values:
    return m.ends(r"[か?]|ろう|しょう|しれない|しれません|たい|ください")


@signal("wording", "it draws a lesson: ことが大切だ, つまり")
def concludes(m: Measures) -> Values:
    return m.matches(_CONCLUDES) > 0


@signal("wording", "it states a measure: を策定した, を推進している")
def acts(m: Measures) -> Values:
    return m.matches(_ACTS) > 0


@signal("wording", "it sets the scene: 近年")
def scene(m: Measures) -> Values:
    return m.opens("近年|現在|今日|最近|昨今|これまで|従来|我が国|皆さん|みなさん|あなた|今回")


@signal("wording", "it is a signpost")
def signpost(m: Measures) -> Values:
    return list(map(prose.is_aside, m.texts))


@signal("wording", "it leans on the sentence before")
def leans(m: Measures) -> Values:
    return list(map(wording.points_back, m.texts))


@signal("wording", "it has a price")
def money(m: Measures) -> Values:
    return steps(m.matches(r"\d[万千億]?円|無料|半額|[上]限"))


@signal("wording", "it has a deadline or a start: までに, から")
def deadline(m: Measures) -> Values:
    return m.matches(r"[日月時)](?:前?まで|以内|から|より|をもって)") > 0


@signal("wording", "it obliges or forbids")
def obliges(m: Measures) -> Values:
    return m.matches("(?:ければ|ては)(?:な[らり]|いけ)|禁止|できません|必ず|必要です|対象") > 0


@signal("wording", "it settles: とする, にしましょう")
def settles(m: Measures) -> Values:
    return m.ends(
        "[とに](?:する|した|します|しましょう|いたします|なった|なりました)|ましょう|でいきます"
    )


@signal("neighbours", "the density of keywords in the sentence before")
def density_before(m: Measures) -> Values:
    return _share(m.shifted(m.to_best(m.density), -1))


@signal("neighbours", "and in the sentence after")
def density_after(m: Measures) -> Values:
    return _share(m.shifted(m.to_best(m.density), 1))


@signal("neighbours", "the characters of the sentence before")
def length_before(m: Measures) -> Values:
    return steps(m.shifted(m.size, -1))


@signal("neighbours", "and of the sentence after")
def length_after(m: Measures) -> Values:
    return steps(m.shifted(m.size, 1))


@signal("neighbours", "a new paragraph follows")
def ends_paragraph(m: Measures) -> Values:
    return m.shifted(m.opens_line, 1)


@signal("neighbours", "the sentences since one that announces an aim or a result")
def since_claim(m: Measures) -> Values:
    return steps(m.since(_announces(m)))


@signal("neighbours", "how many of those come before it")
def claims_before(m: Measures) -> Values:
    return steps(m.count_before(_announces(m)))


@signal("neighbours", "the sentence after follows from it: このため")
def prepares(m: Measures) -> Values:
    return m.shifted(m.opens(_FOLLOWS), 1)


@signal("kind of text", "the length of the text, in hundreds of characters")
def document_size(m: Measures) -> Values:
    return steps(m.text_size // 100)


@signal("kind of text", "the share of its sentences that end politely")
def polite_text(m: Measures) -> Values:
    return _share(m.per_document(m.ends(_POLITE)) / m.per_document(m.size > 0))


@signal("kind of text", "the share of the text in quotes")
def quoting_text(m: Measures) -> Values:
    return _share(m.per_document(m.quoted_share * m.size) / m.text_size)


@signal(
    "kind of text", "the share of its sentences that speak of the text or its writers, in 256ths"
)
def claiming_text(m: Measures) -> Values:
    return steps(256 * m.per_document(m.matches(_OWN_WORK) > 0) / m.per_document(m.size > 0))


@signal("kind of text", "0: any other; 1: a notice; 2: rules; 3: minutes")
def genre(m: Measures) -> Values:
    return np.array([each.genre for each in m.demands], int)[m.document]


@signal("kind of text", "in those, its role")
def role(m: Measures) -> Values:
    return steps(10 * m.role)


@signal("kind of text", "how many sentences have a higher role")
def role_rank(m: Measures) -> Values:
    return steps(m.rank(m.role) * (m.role > 0))


NAMES = tuple(each.name for each in SIGNALS)


def measure(measures: Measures) -> NDArray[np.uint8]:
    """A line for each of NAMES, and a column for each unit."""
    return table_of(SIGNALS, measures, len(measures.units))
