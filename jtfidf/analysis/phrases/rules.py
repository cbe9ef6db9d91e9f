"""Every rule that says which words make a phrase, in the order in which they apply.

Adjacent nouns, prefixes and suffixes are one phrase. Each rule changes that in one kind of place.
Most are a `pattern`: see `patterns.py` for what a `Word` can ask and what a pattern can do.
"""

from jtfidf.analysis.phrases import (
    asides,
    fixed,
    foreign,
    mending,
    named,
    numbers,
    people,
    titles,
)
from jtfidf.analysis.phrases.patterns import (
    CUT_BEFORE,
    JOIN,
    LEAVE_OUT,
    SET_ASIDE,
    Rule,
    Word,
    as_loose,
    pattern,
    read_as,
)
from jtfidf.analysis.words.pos import (
    CASE_PARTICLES,
    COMMON_NOUNS,
    COMPOUNDING,
    NUMBERS,
    PARTICLES,
    PREFIXES,
    PROPER_NOUNS,
    SUFFIXES,
    Pos,
    Script,
    any_of,
)

RULES_VERSION = 20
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
        examples={"眠り活を楽しむ": "眠り活"},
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
        "fiscal year that is pointed at",
        as_loose,
        [Word(text="今 昨 来 前 本 翌 同 次 当"), Word(text="年度")],
        examples={"今年度計画と昨年度実績": "計画|実績", "今年度予算。今年度予算": "予算|予算"},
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
        "long verb stem in hiragana",
        JOIN,
        [Word(Pos.VERB_STEM, script=Script.HIRAGANA, shortest=5)],
        before=[Word(~any_of(Pos.OBJECT, Pos.PARTICLE))],
        after=[_NOUN_GOES_ON],
        examples={"なりすましの電話": "なりすまし|電話"},
    ),
    pattern(
        "verb stem after a polite prefix",
        JOIN,
        [Word(Pos.VERB_STEM, shortest=2)],
        before=[Word(Pos.POLITE_PREFIX)],
        after=[Word(COMPOUNDING, attached=True)],
        examples={
            "おまかせ機能": "おまかせ機能",
        },
    ),
    pattern(
        "verb stem before a suffix",
        JOIN,
        [Word(Pos.VERB_STEM)],
        after=[Word(Pos.SUFFIX, attached=True)],
        examples={"金を稼ぎ手に渡す": "金|稼ぎ手", "会社で叱り方を学ぶ": "会社|叱り方"},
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
    Rule("numeral in a word", numbers.admit_numeral_words, {"三塩基配列を読む": "三塩基配列"}),
    Rule(
        "number in a name",
        numbers.admit_named_numbers,
        {
            "3次元の地図": "3次元|地図",
            "台風10号": "台風10号",
            "3.9世代移動通信": "3.9世代移動通信",
            "2024年問題": "2024年問題",
        },
    ),
    Rule(
        "version",
        numbers.admit_versions,
        {"iPhone 15を買う": "iPhone 15", "layer 2を使う": "layer 2"},
    ),
    Rule("ordinal", numbers.admit_ordinals, {"第3四半期の決算": "第3四半期|決算"}),
    Rule("word of a date", numbers.leave_out_date_words, {"天正10年の合戦": "合戦"}),
    pattern(
        "first year of an era",
        LEAVE_OUT,
        [Word(Pos.NAME), Word(text="元年")],
        examples={"令和元年の台風": "台風"},
    ),
    pattern(
        "first fiscal year of an era",
        LEAVE_OUT,
        [Word(Pos.NAME), Word(text="元"), Word(text="年度")],
        examples={"令和元年度の予算": "予算"},
    ),
    pattern(
        "half of a year",
        LEAVE_OUT,
        [Word(text="年上 年下"), Word(text="半期 期")],
        before=[Word(NUMBERS)],
        examples={"2019年上半期の販売": "販売"},
    ),
    # Foreign words.
    Rule(
        "dot in a foreign name",
        foreign.admit_dots,
        {
            "ステートフル・ハンドラを書く": "ステートフル・ハンドラ",
            "テレビ・ラジオ": "テレビ|ラジオ",
        },
    ),
    Rule(
        "dots before an acronym",
        foreign.admit_abbreviated_dots,
        {
            "文化・観光・体育機構(CTSO)": "文化・観光・体育機構|文化・観光・体育機構",
            "新聞・雑誌・放送(TV)": "新聞|雑誌|放送|TV",
        },
    ),
    pattern(
        "honorific that completes a word",
        JOIN,
        [Word(Pos.HONORIFIC, text="様 さま さん ちゃん")],
        before=[Word(COMMON_NOUNS, longest=1)],
        examples={"猫様と田中様": "猫様|田中"},
    ),
    Rule(
        "English function word",
        foreign.exclude_english_function_words,
        {"Python and Rust": "Python|Rust", "Internet of Things": "Internet of Things"},
    ),
    pattern(
        "period of an abbreviated title",
        JOIN,
        [Word(Pos.PERIOD, attached=True)],
        before=[Word(among="abbreviated title")],
        after=[Word(Pos.LATIN, contains=Script.UPPER)],
        examples={"この Dr. Xyz を使う": "Dr. Xyz", "新しいDr. API機能": "Dr. API機能"},
    ),
    pattern(
        "Roman numeral of a list",
        LEAVE_OUT,
        [Word(Pos.LATIN, text="ii iii iv vi vii viii ix II III IV VI VII VIII IX")],
        before=[Word(any_of(Pos.LINE_END, Pos.BRACKET))],
        after=[Word(any_of(Pos.PERIOD, Pos.UNBRACKET))],
        examples={"iii. 予算": "予算"},
    ),
    pattern(
        "w for laughter",
        LEAVE_OUT,
        [Word(Pos.LATIN, text="w ww www wwww wwwww", attached=True)],
        examples={"雨で断念w": "雨|断念"},
    ),
    pattern(
        "name with の",
        JOIN,
        [Word(Pos.OF)],
        before=[Word(COMPOUNDING | any_of(Pos.SUFFIX), contains=Script.KANJI)],
        after=[Word(text="儀 乱"), Word(~COMPOUNDING)],
        examples={"即位礼正殿の儀を見る": "即位礼正殿の儀"},
    ),
    pattern(
        "society named for its aim",
        JOIN,
        [Word(Pos.OBJECT), Word(Pos.VERB, contains=Script.KANJI)],
        before=[Word(COMPOUNDING)],
        after=[Word(text="会 党"), Word(~SUFFIXES)],
        examples={"里山を守る会が集まる": "里山を守る会"},
    ),
    Rule(
        "known word",
        fixed.join_known_words,
        {"百日咳と七五三": "百日咳|七五三", "協定世界時": "協定世界時"},
    ),
    pattern(
        "year before Christ",
        LEAVE_OUT,
        [Word(text="紀元"), Word(text="前"), Word(NUMBERS), Word(among="counter")],
        examples={"紀元前300年の戦争": "戦争"},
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
        [Word(Pos.POLITE_PREFIX)],
        examples={"限定お弁当": "限定|お弁当"},
    ),
    pattern(
        "ordinal that opens a phrase",
        CUT_BEFORE,
        [Word(Pos.ORDINAL)],
        before=[Word(~any_of(Pos.PLACE))],
        examples={"今期決算第3四半期": "決算|第3四半期", "川崎第3工場で事故": "川崎第3工場|事故"},
    ),
    pattern(
        "word after an honorific",
        CUT_BEFORE,
        [Word()],
        before=[Word(Pos.HONORIFIC)],
        examples={"お客様窓口": "お客様|窓口"},
    ),
    pattern(
        "name after a descriptor",
        CUT_BEFORE,
        [Word(any_of(Pos.NAME, Pos.PLACE, Pos.UNKNOWN), script=Script.KATAKANA, shortest=3)],
        before=[Word(among="descriptor", script=Script.KANJI)],
        examples={"新薬カルボザン": "新薬|カルボザン", "首都モスクワ": "首都|モスクワ"},
    ),
    pattern(
        "foreign name after its country",
        CUT_BEFORE,
        [Word(script=Script.KATAKANA)],
        before=[Word(~COMPOUNDING), Word(among="country")],
        after=[Word(COMPOUNDING, contains=Script.KATAKANA | Script.UPPER, attached=True)],
        examples={"相手は米オープンAIだ": "相手|米|オープンAI", "米ドル": "米ドル"},
    ),
    pattern(
        "post of an envoy",
        LEAVE_OUT,
        [Word(text="駐")],
        after=[Word(PROPER_NOUNS, shortest=2)],
        examples={"前駐フランス大使": "フランス大使"},
    ),
    pattern(
        "place after a part of its country",
        CUT_BEFORE,
        [Word(script=Script.KATAKANA)],
        before=[Word(among="country"), Word(among="part of a country")],
        examples={"仏北部リールの町": "仏北部|リール|町"},
    ),
    pattern(
        "noun after a listed term",
        CUT_BEFORE,
        [Word(COMPOUNDING | PREFIXES)],
        before=[Word(Pos.LISTED)],
        examples={"<機械学習>モデル": "機械学習|モデル"},
    ),
    pattern(
        "listed term after a noun",
        CUT_BEFORE,
        [Word(Pos.LISTED)],
        before=[Word(~PREFIXES)],
        examples={"量子<機械学習>": "量子|機械学習"},
    ),
    # Finding names.
    Rule("name", named.find_names_by_model, {"日本維新の会の公約": "日本維新の会|公約"}),
    Rule(
        "title",
        titles.find_titles,
        {"『眠れない夜に読む』を買った": "眠れない夜に読む", "ドラマ「虎に翼」": "ドラマ|虎に翼"},
    ),
    Rule(
        "person with a title",
        people.find_titled_people,
        {"キング前米大統領が来た": "キング|(米大統領)", "フランス大統領": "フランス大統領"},
    ),
    Rule(
        "full name with a title",
        people.find_full_names,
        {"岡本宏営業部長が話す": "岡本宏|(営業部長)"},
    ),
    Rule(
        "name with a foreign reading",
        people.find_read_names,
        {"文安国(ムン・アングク)議長が来た": "文安国|文安国|議長"},
    ),
    Rule(
        "foreign name with a title",
        people.find_foreign_names,
        {"ハ・テギョン(27)が来た": "ハ・テギョン"},
    ),
    Rule(
        "surname alone",
        people.find_surnames,
        {"ジョン・キーが来た。キーは笑った。": "ジョン・キー|ジョン・キー"},
    ),
    Rule("monarch", people.find_monarchs, {"平成天皇陛下": "平成天皇|(陛下)"}),
    Rule("honoured name", people.find_honoured_names, {"愛子さまと田中さま": "愛子さま|田中"}),
    Rule(
        "repeated name",
        named.repeat_names,
        {"『眠れない夜に読む』。眠れない夜に読むは売れた": "眠れない夜に読む|眠れない夜に読む"},
    ),
    # Shaping the terms around names.
    Rule("name kept whole", named.keep_names_whole, {"日本維新の会の公約": "日本維新の会|公約"}),
    Rule(
        "person and role",
        people.part_people_from_roles,
        {"石破茂首相": "石破茂|(首相)", "ベイズ推定": "ベイズ推定"},
    ),
    Rule(
        "descriptor of a name",
        named.part_names_from_descriptors,
        {"半導体大手TSMCの工場": "半導体大手|TSMC|工場"},
    ),
    Rule(
        "repeated stretch",
        fixed.join_repeated_stretches,
        {"4コマ漫画を描く。この4コマ漫画は楽しい。": "4コマ漫画|4コマ漫画"},
    ),
    Rule(
        "verb in a fixed phrase",
        fixed.join_verb_phrases,
        {"知る権利を守る。知る権利は大切だ。": "知る権利|知る権利", "知る権利を守る": "権利"},
    ),
    # Phrases over several terms.
    Rule(
        "known phrase", fixed.span_known_phrases, {"表現の自由を守る": "[表現の自由]|(表現)|(自由)"}
    ),
    Rule(
        "quoted phrase",
        fixed.span_quoted_phrases,
        {"「硝子の靴下」を買う": "[硝子の靴下]|(硝子)|(靴下)"},
    ),
    Rule(
        "repeated phrase",
        fixed.span_repeated_phrases,
        {
            "年収の壁がある。年収の壁を見直す。": "[年収の壁]|(年収)|(壁)|[年収の壁]|(年収)|(壁)",
            "会議の結果と会議の結果": "会議|会議",
        },
    ),
    # What is no part of the article's subject.
    Rule(
        "furniture",
        asides.set_furniture_aside,
        {
            "花火が上がった。\n関連記事\n猫の動画": "花火|(猫)|(動画)",
            "花火が上がった。\n■夏の記事をもっと見る\n・猫の動画": "花火|(夏)|(猫)|(動画)",
            "花火が上がった。\n■夏に関連した記事を読む\n・猫の動画": "花火|(夏)|(関連)|(猫)|(動画)",
        },
    ),
    Rule(
        "dateline", asides.set_datelines_aside, {"【パリ=共同】地震があった": "(パリ)|(共同)|地震"}
    ),
    Rule(
        "label of a series",
        asides.set_series_aside,
        {"【朝の散歩】桜\n" + "きれいだった。" * 20: "(朝)|(散歩)|桜"},
    ),
    pattern(
        "link to edit a section",
        SET_ASIDE,
        [Word(text="編集")],
        before=[Word(Pos.BRACKET)],
        after=[Word(Pos.UNBRACKET)],
        examples={"登山[編集]": "登山|(編集)"},
    ),
    Rule(
        "initials",
        asides.set_initials_aside,
        {"R・TさんとC言語": "(R)|(T)|C言語"},
    ),
    Rule(
        "speaker",
        asides.set_speakers_aside,
        {"司会:予算だ。\n司会:休憩だ。": "(司会)|予算|(司会)|休憩"},
    ),
    Rule("source", asides.set_sources_aside, {"警察によると地震による火災だ": "(警察)|地震|火災"}),
    Rule(
        "reporter",
        asides.set_reporters_aside,
        {
            "火災を地元紙が報じた": "火災|(地元紙)",
            "火災\n『CNN』の取材に答えた。CNNは続ける。": "火災|(CNN)|取材|(CNN)",
        },
    ),
    Rule("signature", asides.set_signatures_aside, {"客が減った(東京都)。": "客|(東京都)"}),
    Rule("reading", asides.set_readings_aside, {"菖蒲湯(あやめ)の話": "菖蒲湯|(あやめ)|話"}),
]
