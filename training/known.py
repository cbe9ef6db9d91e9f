"""The tables of known phrases, of their other names and of their readings.

From the nouns of SudachiDict (core) and the titles of Wikipedia. Only keys, facts and readings are
kept.
"""

import re
from collections import Counter, defaultdict

import numpy as np
from sets import records_of

from jtfidf.analysis.names.matching import LONGEST
from jtfidf.analysis.names.readings import OFFSET_BITS, packed
from jtfidf.analysis.words.folding import fold
from jtfidf.analysis.words.known import VALUE, Fact
from jtfidf.analysis.words.normalize import normalize_all
from jtfidf.analysis.words.tagger import read_aloud
from jtfidf.core.keys import string_keys
from jtfidf.data.loader import word_lists

FACT_OF_PART = {
    ("固有名詞", "一般", "*"): Fact.PROPER,
    ("固有名詞", "地名", "一般"): Fact.PLACE,
    ("固有名詞", "地名", "国"): Fact.COUNTRY,
    ("固有名詞", "人名", "姓"): Fact.SURNAME,
    ("固有名詞", "人名", "名"): Fact.GIVEN_NAME,
    ("固有名詞", "人名", "一般"): Fact.PERSON,
}
WIDELY_KNOWN_FROM = 5
"""Languages that have the article."""
ENDS_NAMES_FROM = 8
UNSURE_SHARE = 0.1

# 愛知県碧南市城山町: half of the dictionary is addresses, which their parts tell as well.
ADDRESS = re.compile(r"..+[都道府県市区郡町村]..|.{8}|.*[0-9]")
# 4月20日, 1951年の音楽, 小惑星の一覧
NO_SUBJECT = re.compile(r"\d+(?:年|月|世紀)(?:\d|$|の|代)|.*(?:一覧|における)|[\d\W]+$")
HIRAGANA = re.compile("[ぁ-ん]")


def build(folder, output):
    facts, readings, groups = sudachi_entries()
    for title in records_of(folder, "titles-wikipedia"):
        if not NO_SUBJECT.match(spelling := normalize_all([title["text"]])[0]):
            is_wide = title["languages"] >= WIDELY_KNOWN_FROM
            facts[spelling] |= Fact.ARTICLE | Fact.WIDELY_KNOWN * is_wide
    parsed = {spelling: read_aloud(spelling) for spelling in facts}
    parsed = {spelling: words for spelling, words in parsed.items() if 0 < len(words) <= LONGEST}

    table = defaultdict(int)
    for spelling, words in parsed.items():
        table[fold(spelling)] |= facts[spelling] | Fact.PHRASE * is_phrase(spelling, words, facts)
        for start in beginnings(spelling, words):
            table[fold(start)] |= Fact.CONTINUES
    endings = Counter(
        words[-1][0]
        for spelling, words in parsed.items()
        if len(words) > 1 and facts[spelling] & Fact.PROPER
    )
    for word, count in endings.items():
        table[fold(word)] |= Fact.ENDS_NAMES * (count >= ENDS_NAMES_FROM)
    same = [
        (name, number) for number, names in enumerate(other_names(groups, facts)) for name in names
    ]
    for name, _ in same:
        table[name] |= Fact.HAS_OTHER_NAME
    irregular = note_readings(table, readings, parsed)
    table.pop("", None)

    np.save(output / "known.npy", as_table([(key, value) for key, value in table.items() if value]))
    np.save(output / "same.npy", as_table(same))
    data = [packed(reading) for reading in irregular.values()]
    places = np.cumsum([0, *map(len, data)])[:-1].astype(np.uint64)
    keys = string_keys(list(irregular)) >> np.uint64(OFFSET_BITS) << np.uint64(OFFSET_BITS)
    np.save(output / "reading_keys.npy", np.sort(keys | places))
    np.save(output / "readings.npy", np.frombuffer(b"".join(data), np.uint8))


def as_table(entries):
    spellings, values = zip(*entries, strict=True)
    assert max(values) <= VALUE
    return np.sort(string_keys(spellings) & ~VALUE | np.array(values, np.uint64))


def sudachi_entries():
    """By spelling: its facts and its readings. And the spellings of each group of synonyms."""
    import sudachipy

    facts, readings, groups = defaultdict(int), defaultdict(set), defaultdict(set)
    entries = [
        (
            each.surface(),
            part[1:4],
            each.reading_form(),
            each.synonym_group_ids(),
            each.normalized_form(),
        )
        for each in sudachipy.Dictionary(dict="core").entries()
        if (part := each.part_of_speech())[0] == "名詞" and part[1] in ("固有名詞", "普通名詞")
    ]
    spellings = normalize_all([entry[0] for entry in entries])
    for spelling, (_, part, reading, numbers, normal) in zip(spellings, entries, strict=True):
        fact = FACT_OF_PART.get(part, Fact.COMMON)
        if fact == Fact.PLACE and ADDRESS.match(spelling) and re.search("[一-鿿]", spelling):
            continue
        facts[spelling] |= fact
        readings[spelling].add((fact, reading.replace("・", "").replace(" ", "")))
        for number in numbers:
            groups[str(number)].add(spelling)
        # エヌビディア has the normal form NVIDIA.
        if fact == Fact.PROPER and normal != spelling:
            groups[normal] |= {spelling, *normalize_all([normal])}
    return facts, readings, groups


def beginnings(spelling, words):
    """Where MeCab may cut it. In a text it cuts hiragana otherwise than alone."""
    ends = np.cumsum([len(word) for word, _, _ in words])[:-1].tolist()
    written = "".join(word for word, _, _ in words)
    if len(words) > 1 and HIRAGANA.search(spelling) and len(written) <= 8:
        ends = range(1, len(written))
    return [written[:end] for end in ends]


def is_phrase(spelling, words, facts):
    """Whether these words mean the entry wherever they meet, and not something by chance."""
    fact, surfaces = facts[spelling], [word for word, _, _ in words]
    parts = [part for _, _, part in words]
    if not fact & (Fact.COMMON | Fact.PROPER | Fact.ARTICLE) or len(spelling) < 3:
        return False
    # 3日間, 二十人, but 七五三
    if spelling[0].isdigit() or ("数詞" in parts[0] and surfaces[-1] in word_lists()["counter"]):
        return False
    if not any(part.startswith(("助詞", "助動詞", "連体詞", "代名詞")) for part in parts):
        return True
    # 日本の歴史, 私の場合, 世界の終わり
    is_about = facts.get(surfaces[0], 0) & Fact.COUNTRY or surfaces[0] in word_lists()["loose"]
    if (
        is_about
        or parts[0].startswith(("代名詞", "連体詞"))
        or surfaces[-1] in word_lists()["aspect"]
    ):
        return False
    # 表現の自由, but not the sentence 時は流れる
    return parts[-1].startswith(("名詞", "接尾辞")) and not HIRAGANA.fullmatch(spelling[0])


def other_names(groups, facts):
    """Sets of folded spellings that name one thing. Mere synonyms (予備試験, 予備調査) do not."""

    memberships = Counter(
        name for number, names in groups.items() if number.isdigit() for name in names
    )

    def shortens(short, long):
        if len(short) < 2 or len(short) >= len(long):
            return False
        if short.isascii():
            return short.isupper()
        # 安全 is not short for 安全性. ネット may be short for several words.
        rest, is_katakana = iter(long), re.fullmatch("[ァ-ヶー]+", short + long)
        if memberships[short] > 1 or HIRAGANA.search(long) or (short in long and not is_katakana):
            return False
        # スマホ: the last kana may change.
        return (
            short[0] == long[0]
            and all(each in rest for each in short[:-1])
            and (is_katakana or short[-1] in rest)
        )

    def is_proper(name):
        return (
            facts.get(name, 0) & Fact.COUNTRY
            or facts.get(name, 0) & (Fact.PROPER | Fact.COMMON) == Fact.PROPER
        )

    found = set()
    for names in groups.values():
        pairs = [(short, long) for short in names for long in names if shortens(short, long)]
        for kept in (filter(is_proper, names), *pairs):
            if len(folded := frozenset(map(fold, kept)) - {""}) > 1:
                found.add(tuple(sorted(folded)))
    # A group that lies within another adds nothing.
    holders = defaultdict(list)
    for names in found:
        for name in names:
            holders[name].append(set(names))
    return sorted(
        names for names in found if not any(set(names) < other for other in holders[names[0]])
    )


def note_readings(table, readings, parsed):
    """Mark what MeCab reads right and where it is unsure. Returns what it reads wrongly."""
    irregular, uses, misses = {}, Counter(), Counter()
    for spelling, words in parsed.items():
        # 七五三 is シチゴサン, although it is a surname too. A given name is read in many ways.
        known = readings.get(spelling, set())
        choices = {
            reading for fact, reading in known if fact in (Fact.COMMON, Fact.PROPER, Fact.COUNTRY)
        }
        choices = choices or {
            reading for fact, reading in known if fact in (Fact.PERSON, Fact.PLACE)
        }
        as_parsed = "".join(kana for _, kana, _ in words)
        if not re.search("[一-鿿]", spelling) or not choices:
            continue
        if as_parsed in choices:
            table[fold(spelling)] |= Fact.READS_AS_PARSED
        elif len(choices) == 1 and re.fullmatch("[ァ-ヶー]+", min(choices)):
            irregular[fold(spelling)] = min(choices)
        if len(words) > 1 and any(fact == Fact.COMMON for fact, _ in known):
            for fact, (word, kana, _), holds in (
                (Fact.UNSURE_OPENING, words[0], str.startswith),
                (Fact.UNSURE_ENDING, words[-1], str.endswith),
            ):
                uses[word, fact] += 1
                misses[word, fact] += not any(holds(reading, kana) for reading in choices)
    for (word, fact), count in uses.items():
        table[fold(word)] |= fact * (misses[word, fact] > UNSURE_SHARE * count)
    return dict(sorted(irregular.items()))
