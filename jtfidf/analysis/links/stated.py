"""What the text itself says is the same, mostly in brackets: 世界保健機関(WHO)."""

import re
from collections.abc import Iterator

from jtfidf.analysis.links.linker import Link, Linker, Why
from jtfidf.analysis.links.sounds import INITIALS, sounds_like
from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.words.known import Fact
from jtfidf.analysis.words.pos import COMMON_NOUNS, Pos
from jtfidf.core.regex import regex

# 世界保健機関(WHO), 世界保健機関(英: World Health Organization、略称: WHO),
# 甲株式会社(以下「甲社」という。)
_BRACKETED = regex(
    r"[」』]? ?\((?:(?:英語?: ?)?[A-Za-z' &-]{8,80}[、,;:] ?)?(?:(?:以下|略称|通称)[、,:は]? ?)?「?"
    r"(?P<name>[^()「」、。,;:=\n]{2,40}?)」?(?:という。?|と略す。?|と呼ぶ。?)?"
    r"(?:\)|[、,;:] ?[A-Z][a-z][A-Za-z' &-]{6,80}\)|=[ァ-ヶー]+\))"
)
# 地理情報システム(GIS: Geographic Information System), 包括保護協定(GSOMIA=ジーソミア)
_GLOSS_OF_ACRONYM = regex(
    r"[」』]? ?\((?P<short>[A-Z][\w&/-]{1,7})[、,;:=] ?"
    r"(?P<name>[A-Z][a-z][A-Za-z' &-]{6,80}|[ァ-ヶー]+)\)"
)
_ORIGINAL = regex(
    r"[」』]? ?\((?P<language>[英独仏伊西蘭羅](?:語|名|文|称)?: ?|\w{1,8}語: ?)?"
    r"(?P<name>[A-Za-zÀ-ɏ][A-Za-zÀ-ɏ' .-]{2,80}?) ?[、,;)]"
)
_ALSO_CALLED = regex(
    r"[」』]? ?\((?:本名|別名|別称|愛称|旧称|旧名)[・:は=]? ?「?"
    r"(?P<name>[^()「」、。,\n]{2,30})[」)、]"
)
_NICKNAME = regex(r"[」』”\"]?こと、?")
_READING = regex(r"[」』]? ?\((?P<name>[ァ-ヶー・]{2,30})[)、]")
_KATAKANA = regex("[ァ-ヶー・=A-Z]+")
_ACRONYM = regex(r"(?=.*[A-Z].*[A-Z])[A-Za-z][A-Za-z0-9&/-]{1,7}")
_GOES_ON = regex(r"\w[な・]")
_BLEND = regex("[a-z]?[A-Z]{2,4}([一-鿿]{2,4})")
_SHORTEST_LONG_FORM = 4
_SPARE_LETTERS = 3


def defined_names(linker: Linker) -> Iterator[Link]:
    """世界保健機関(WHO) and WHO(世界保健機関), but not 田中(NHK) or ドラマ(TBS)."""
    for outside, inside, match in _bracketed(linker, _BRACKETED):
        short, long = sorted(
            (inside, outside),
            key=lambda each: (not _ACRONYM.fullmatch(linker.text(each)), len(linker.text(each))),
        )
        if _abbreviates(
            linker,
            short,
            long,
            is_declared=short == inside and bool(re.search("以下|略称|通称", match[0])),
        ):
            yield short, long, Why.DEFINED


def original_names(linker: Linker) -> Iterator[Link]:
    """ジョン・スミス(John Smith、1950年生まれ), 機械学習(英: machine learning)"""
    for outside, inside, match in _bracketed(linker, _ORIGINAL):
        name, original = linker.text(outside), match["name"]
        if name.count("・") == original.count(" ") > 0:
            is_alike = linker.mentions.kind[outside] != Kind.TERM or sounds_like(name, original)
        else:
            is_alike = not original.isupper() and sounds_like(name, original)
        if match["language"] or (is_alike and _KATAKANA.fullmatch(name)):
            yield inside, outside, Why.ORIGINAL


def glosses_of_acronyms(linker: Linker) -> Iterator[Link]:
    for _, inside, match in _bracketed(linker, _GLOSS_OF_ACRONYM):
        short, gloss = linker.term_at(match.start("short")), match["name"]
        if linker.text(short) != match["short"]:
            continue
        if gloss[0] == match["short"][0]:
            yield inside, short, Why.ORIGINAL
        elif "=" in match[0] and not gloss.isascii():
            yield inside, short, Why.READING


def other_names(linker: Linker) -> Iterator[Link]:
    """ホリエモンこと堀江貴文, ゾルタ山(別名・白峰)"""
    for outside, inside, _ in _bracketed(linker, _ALSO_CALLED):
        yield inside, outside, Why.ALSO_CALLED
    tokens, terms = linker.tokens, linker.terms[0]
    people = (linker.mentions.kind[terms] == Kind.PERSON).nonzero()[0]
    people = people[people > 0]
    ends, starts = (
        tokens.end[linker.spans.after[terms[people - 1]] - 1],
        tokens.start[linker.spans.first[terms[people]]],
    )
    for place in ((starts - ends >= 2) & (starts - ends <= 4)).nonzero()[0].tolist():
        nickname, person = terms[people[place] - 1 :][:2].tolist()
        first, after = linker.spans.first[nickname], linker.spans.after[nickname]
        # 元記者こと and 韓国の + マドンナこと: only the nickname's end, which means others too.
        is_plain = after - first == 1 and COMMON_NOUNS[tokens.pos[first]]
        is_part = is_plain or tokens.pos[first - 1] == Pos.OF or len(linker.text(nickname)) < 2
        if not is_part and _NICKNAME.fullmatch(tokens.normal.text, ends[place], starts[place]):
            yield nickname, person, Why.ALSO_CALLED


def read_names(linker: Linker) -> Iterator[Link]:
    """文在寅(ムン・ジェイン), Smarbo(スマーボ), but not iPhone(アップル)."""
    for outside, inside, match in _bracketed(linker, _READING):
        name, reading = linker.text(outside), match["name"]
        if name.isascii():
            is_read = not name.isupper() and sounds_like(reading, name)
        else:
            # Korean and Chinese names have a surname of one syllable.
            is_read = linker.mentions.kind[outside] == Kind.PERSON and len(name) <= 3
            is_read &= 0 < reading.find("・") <= 3 and linker.mentions.kind[inside] in (
                Kind.TERM,
                Kind.PERSON,
            )
        if is_read:
            yield inside, outside, Why.READING


def _bracketed(
    linker: Linker, pattern: re.Pattern[str]
) -> Iterator[tuple[int, int, re.Match[str]]]:
    """Each term before a bracket that the pattern matches, and the term that is its name."""
    text = linker.tokens.normal.text
    for outside, end in linker.before_brackets:
        if match := pattern.match(text, end):
            inside = linker.term_at(match.start("name"))
            if linker.text(inside) == match["name"]:
                yield outside, inside, match


def _abbreviates(linker: Linker, short: int, long: int, *, is_declared: bool) -> bool:
    abbreviation, name = linker.text(short), linker.text(long)
    kinds = linker.mentions.kind[short], linker.mentions.kind[long]
    is_spelt_out = _is_spelt_out(abbreviation, name)
    if len(name) < _SHORTEST_LONG_FORM or kinds[1] == Kind.PERSON:
        return False
    # 持続可能な + 開発目標, 情報共有・ + 分析機能: the term is only the end of the long form.
    start = int(linker.tokens.start[linker.spans.first[long]])
    if _GOES_ON.fullmatch(linker.tokens.normal.text, max(start - 2, 0), start):
        return False
    are_bodies = kinds[0] == kinds[1] == Kind.ORGANIZATION
    if is_declared or not _ACRONYM.fullmatch(abbreviation):
        is_made_of_it = is_spelt_out or _is_blend(abbreviation, name, are_bodies)
        return is_declared or (is_made_of_it and abbreviation not in name)
    if name.isascii():
        return is_spelt_out and " " in name and name[0].casefold() == abbreviation[0].casefold()
    # WHO's letters say nothing about 世界保健機関. A broadcaster after a title is its source.
    facts = linker.tokens.words.facts[linker.tokens.word[linker.spans.first[short]]]
    words, letters_given = (
        linker.spans.after[long] - linker.spans.first[long],
        sum(map(str.isupper, abbreviation)),
    )
    is_work = kinds[1] != Kind.TERM or linker.ends_in(long, "work") or words < letters_given
    is_source = facts & Fact.PROPER and kinds[0] == Kind.ORGANIZATION != kinds[1] and is_work
    # マルウェア(VAWTRAK), クラウドサービス(AWS): too many letters, or the wrong sound.
    initials = INITIALS.get(name[0], "") if _KATAKANA.fullmatch(name) else ""
    is_compound = 1 < words >= letters_given - _SPARE_LETTERS and (
        not initials or abbreviation[0] in initials
    )
    # 情報発信(SNS) gives an example: SNS is known to stand for something else.
    is_example = linker.tokens.pos[linker.spans.after[long] - 1] == Pos.VERBAL_NOUN
    is_example &= not initials
    is_example &= facts & Fact.HAS_OTHER_NAME > 0 and kinds[0] != Kind.ORGANIZATION
    # 京都大学iPS細胞研究所(CiRA), but not NTTドコモ(NTT)
    has_latin = re.search("[A-Za-z]{2}", name) and not (are_bodies and name[0] > "z")
    return bool(is_compound and not (is_source or is_example or has_latin))


def _is_spelt_out(abbreviation: str, name: str) -> bool:
    """日本銀行 has the letters of 日銀, in their order."""
    letters = iter(name.casefold())
    return all(letter in letters for letter in abbreviation.casefold() if letter.isalnum())


def _is_blend(abbreviation: str, name: str, are_bodies: bool) -> bool:
    """iPS細胞 and JA全農 are an acronym and letters of the name. 万博協会 has one other letter."""
    if blend := _BLEND.fullmatch(abbreviation):
        is_ending = name.endswith(blend[1]) and len(name) > len(abbreviation) + 1
        is_spelt = _is_spelt_out(blend[1], name)
        return not re.search("[A-Za-z]", name) and (is_ending or (are_bodies and is_spelt))
    others = [letter for letter in abbreviation if letter not in name]
    is_alike = abbreviation[-2:] == name[-2:] and 2 * len(abbreviation) <= len(name)
    return are_bodies and is_alike and len(others) == 1 < len(abbreviation) - 2
