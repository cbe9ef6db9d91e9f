"""Every rule that says which words make a phrase, in the order in which they apply.

Adjacent nouns, prefixes and suffixes are one phrase. Each rule changes that in one kind of place.
Most are a `pattern`: see `patterns.py` for what a `Word` can ask and what a pattern can do.
"""

from jtfidf.analysis.phrases import foreign, mending, numbers, titles
from jtfidf.analysis.phrases.patterns import (
    CUT_BEFORE,
    JOIN,
    LEAVE_OUT,
    Rule,
    Word,
    pattern,
    read_as,
)
from jtfidf.analysis.words.pos import (
    CASE_PARTICLES,
    COMMON_NOUNS,
    COMPOUNDING,
    PARTICLES,
    PREFIXES,
    PROPER_NOUNS,
    SUFFIXES,
    Pos,
    Script,
    any_of,
)

RULES_VERSION = 2
"""Raise this when a text gets other terms or signals. Saved files record it."""

_BEFORE_A_NOUN = any_of(Pos.OF, Pos.QUOTE, Pos.BRACKET, Pos.PERIOD, Pos.LINE_END, Pos.DOT)
_NO_HOST = _BEFORE_A_NOUN | PARTICLES | any_of(Pos.COPULA, Pos.COMMA)
_NOUN_GOES_ON = Word(COMPOUNDING | CASE_PARTICLES, attached=True)
_ONE_KANJI = Word(~PREFIXES, script=Script.KANJI, longest=1, attached=True)

RULES = [
    # Tags that MeCab gets wrong.
    pattern(
        "suffix with nothing to follow",
        read_as(Pos.PREFIX),
        [Word(any_of(Pos.SUFFIX, Pos.ADVERBIAL_SUFFIX), script=Script.KANJI)],
        before=[Word(_NO_HOST)],
        after=[Word(COMPOUNDING)],
        examples={"日本の前政権": "日本|前政権"},
    ),
    pattern(
        "suffix after markup",
        read_as(Pos.NOUN),
        [Word(Pos.SUFFIX)],
        before=[Word(Pos.ADDRESS)],
        examples={"猫 &amp;犬": "猫|犬", "子猫<b>犬</b>": "子猫|犬"},
    ),
    pattern(
        "prefix with nothing to precede",
        read_as(Pos.SUFFIX),
        [Word(Pos.PREFIX)],
        before=[Word(Pos.VERB_STEM)],
        after=[Word(CASE_PARTICLES)],
        examples={"推し活を楽しむ": "推し活"},
    ),
    pattern(
        "adverb made of a noun",
        LEAVE_OUT,
        [Word(text="比較"), Word(Pos.ADJECTIVAL_SUFFIX)],
        examples={"比較的高価格": "高価格"},
    ),
    pattern(
        "polite prefix of an action",
        LEAVE_OUT,
        [Word(Pos.POLITE_PREFIX)],
        after=[Word(Pos.VERBAL_NOUN)],
        examples={"ご予約を承る": "予約"},
    ),
    Rule("word cut in two", mending.mend_split_words, {"多数決で決める": "多数決"}),
    pattern(
        "tail of a loose word",
        LEAVE_OUT,
        [_ONE_KANJI],
        before=[Word(Pos.LOOSE)],
        after=[Word(~SUFFIXES)],
        examples={
            "売上は今月分が増えた": "売上",
            "前年比の伸び率": "伸び率",
            "昨年夏の猛暑": "猛暑",
        },
    ),
    pattern(
        "tail of 我が",
        LEAVE_OUT,
        [_ONE_KANJI],
        before=[Word(Pos.OTHER, text="我が わが")],
        after=[Word(~SUFFIXES)],
        examples={"我が国の経済": "経済"},
    ),
    # Verbs and adjectives that act as nouns.
    pattern(
        "verb stem where a noun belongs",
        JOIN,
        [Word(Pos.VERB_STEM, contains=Script.KANJI, shortest=2)],
        before=[Word(_BEFORE_A_NOUN | COMPOUNDING | PREFIXES)],
        after=[_NOUN_GOES_ON],
        examples={"雪の下ろし作業": "雪|下ろし作業", "実験を行い結果を得た": "実験"},
    ),
    pattern(
        "long verb stem",
        JOIN,
        [Word(Pos.VERB_STEM, contains=Script.KANJI, shortest=4)],
        before=[Word(~any_of(Pos.OBJECT))],
        after=[_NOUN_GOES_ON],
        examples={"設定で読み込み速度が変わる": "設定|読み込み速度"},
    ),
    pattern(
        "verb stem before a suffix",
        JOIN,
        [Word(Pos.VERB_STEM)],
        after=[Word(Pos.SUFFIX, attached=True)],
        examples={"働き方を変える": "働き方"},
    ),
    pattern(
        "verb or adjective made a noun",
        JOIN,
        [Word(any_of(Pos.VERB, Pos.ADJECTIVE), contains=Script.KANJI)],
        after=[Word(SUFFIXES, text="化 さ")],
        examples={"業務の見える化": "業務|見える化", "正しさを問う": "正しさ"},
    ),
    # Numbers.
    Rule("amount", numbers.leave_out_amounts, {"補助金300万円": "補助金", "5キロ走る": ""}),
    Rule("numeral in a word", numbers.admit_numeral_words, {"二酸化炭素を減らす": "二酸化炭素"}),
    Rule(
        "number in a name",
        numbers.admit_named_numbers,
        {"3次元の地図": "3次元|地図", "台風10号": "台風10号", "2024年問題": "2024年問題"},
    ),
    Rule("version", numbers.admit_versions, {"iPhone 15を買う": "iPhone 15"}),
    Rule("ordinal", numbers.admit_ordinals, {"第3四半期の決算": "第3四半期|決算"}),
    Rule("word of a date", numbers.leave_out_date_words, {"天正10年の合戦": "合戦"}),
    pattern(
        "first year of an era",
        LEAVE_OUT,
        [Word(Pos.NAME), Word(text="元年")],
        examples={"令和元年の台風": "台風"},
    ),
    # Foreign words.
    Rule(
        "dot in a foreign name",
        foreign.admit_dots,
        {"ドナルド・トランプ": "ドナルド・トランプ", "テレビ・ラジオ": "テレビ|ラジオ"},
    ),
    pattern(
        "honorific that completes a word",
        JOIN,
        [Word(Pos.HONORIFIC, text="様 さま さん ちゃん")],
        before=[Word(COMMON_NOUNS, longest=1)],
        examples={"お客様と田中様": "お客様|田中"},
    ),
    Rule(
        "English function word",
        foreign.exclude_english_function_words,
        {"Python and Rust": "Python|Rust", "Internet of Things": "Internet of Things"},
    ),
    # Where a run of nouns is more than one phrase.
    pattern(
        "name after an adverbial word",
        CUT_BEFORE,
        [Word(PROPER_NOUNS | any_of(Pos.LATIN))],
        before=[Word(any_of(Pos.ADVERBIAL_NOUN, Pos.ADVERBIAL_SUFFIX))],
        examples={"発売中iPhoneを買う": "発売|iPhone"},
    ),
    pattern(
        "prefix that opens a phrase",
        CUT_BEFORE,
        [Word(any_of(Pos.POLITE_PREFIX, Pos.ORDINAL))],
        examples={"今期決算第3四半期": "決算|第3四半期"},
    ),
    pattern(
        "word after an honorific",
        CUT_BEFORE,
        [Word()],
        before=[Word(Pos.HONORIFIC)],
        examples={"お客様窓口": "お客様|窓口"},
    ),
    Rule("title", titles.keep_titles_whole, {"『風の谷のナウシカ』を見た": "風の谷のナウシカ"}),
]
