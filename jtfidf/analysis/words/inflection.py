"""Verbs, adjectives and だ: which word an inflected form is, and whether its ending denies it."""

from collections.abc import Sequence
from typing import NamedTuple

from jtfidf.analysis.words.lexicon import Lexicon
from jtfidf.analysis.words.pos import NOUNS
from jtfidf.analysis.words.tokens import Tokens
from jtfidf.core.regex import regex

KANJI = regex("[㐀-鿿]")
VOICES = frozenset({"れる", "られる", "せる", "させる"})
_ENDS_IN_ERU = regex("[えけげせてねべめれ]る$")
_A_ROW = str.maketrans("うくぐすつぬぶむる", "わかがさたなばまら")
_LONGEST_ENDING = 12

# Endings are patterns over lemmas, each with a space after it.
_STILL_THE_VERB = (
    # 減っ|て|き|て|いる, 戻っ|て|は|い|ない
    "て (?:[はも] )?(?:居る|来る|行く|有る|仕舞う) "
    # 減り|まし|た, 見|られる, 補い|きれ|ない
    "|(?:ます|た|です|てる|れる|られる|せる|させる|たい|切る|切れる) "
)
_BEFORE_DENIAL = (
    # 減り|は|し|ない, 良く|も|ない, 良く|あり|ませ|ん, 良く|なっ|て|い|ない
    f"(?:[はも] )?(?:(?:為る|有る|成る) (?:{_STILL_THE_VERB})*)?"
    # 戻り|そう|に|ない
    "|そう [だにも] (?:[はも] )?"
    # 良い|と|は|言い|難い, 良い|と|も|悪い|と|も|言え|ない
    r"|と (?:も \S+ と |まで )?(?:[はも] )?(?:言う|言える|思う|思える) (?:ます )?"
    # 良い|わけ|で|は|ない, 戻る|こと|は|ない, 戻る|気配|が|ない
    "|訳 [だで] (?:[はも] )?(?:有る ます )?"
    "|(?:訳|事|気配|様子|兆し|見込み) [はがも] (?:有る ます )?"
)
_ENDING = regex(
    f"(?:{_STILL_THE_VERB})*"
    f"(?:(?:{_BEFORE_DENIAL})(?P<denial>ない|無い|ず|まい|(?<=言う )難い) "
    "(?:です )?(?:た )?|て |たり )?"
)
_TAKES_DENIAL_BACK = regex(
    # 減らさ|ざる|を|得|ない, 減らさ|なけれ|ば|なら|ない, 売れ|なく|は|ない
    "(?:を 得る |(?:ば|と|て は) (?:成る|行く|行ける) |[はも] |(?:事|訳) (?:[だで] )?[はも] )"
    "(?:ます )?(?:ない|無い|ず) "
)


class Word(NamedTuple):
    surface: str
    base: str
    """Its dictionary form."""
    lemma: str
    part: str
    """UniDic's part of speech, conjugation and form, with commas between."""
    pos: int

    @property
    def inflects(self) -> bool:
        is_auxiliary = self.lemma in {"だ", "です", *VOICES} and self.part.startswith("助動詞")
        return is_auxiliary or self.part.startswith(("動詞", "形容詞", "接尾辞,形容詞的"))

    @property
    def identity(self) -> str:
        """Equal for the forms and spellings of one word: わかっ and 分かる, 落込み and 落ち込む."""
        if self.lemma == "です":
            return "だ"
        # The dictionary also gives one lemma to 撮る and 取る, and to 売れる and 売る.
        has_own_kanji = not set(KANJI.findall(self.base)) <= set(self.lemma)
        is_potential = _ENDS_IN_ERU.search(self.base) and not _ENDS_IN_ERU.search(self.lemma)
        return self.base if has_own_kanji or is_potential else self.lemma

    def plain_form(self, *, denied: bool) -> str:
        """戻る or 戻らない."""
        if self.identity == "だ":
            return "ではない" if denied else "だ"
        if not denied:
            return self.base
        if irregular := {"ある": "ない", "くる": "こない", "いい": "よくない"}.get(self.base):
            return irregular
        if "形容詞" in self.part:
            return f"{self.base[:-1]}くない"
        if "サ行変格" in self.part:
            return f"{self.base[:-2]}{'じ' if self.base.endswith('ずる') else 'し'}ない"
        return f"{self.base[:-1]}{self.base[-1].translate(_A_ROW) * ('五段' in self.part)}ない"


class Ending(NamedTuple):
    after: int
    """The place of the first word beyond it."""
    denied: bool


def words_of(tokens: Tokens, lexicon: Lexicon) -> list[Word]:
    """One for each token."""
    numbers = tokens.word.tolist()
    described: dict[int, Word] = tokens.memo.setdefault(Word, {})
    for number in set(numbers).difference(described):
        described[number] = word_of(tokens.lines[number], int(tokens.words.pos[number]), lexicon)
    return list(map(described.__getitem__, numbers))


def word_of(line: str, pos: int, lexicon: Lexicon) -> Word:
    surface, tag, *_ = line.lstrip(" ").split("\t")
    if int(tag) < 0:
        return Word(surface, surface, surface, "名詞" if NOUNS[pos] else "記号", pos)
    lemma, base, part = lexicon.entry(surface, int(tag))
    return Word(surface, base, lemma, part, pos)


def ending_of(words: Sequence[Word], place: int) -> Ending:
    """Of the inflected word at this place. A line's end, which is an empty word, stops it."""
    following = words[place + 1 : place + 1 + _LONGEST_ENDING]
    lemmas = "".join([f"{word.lemma.replace(' ', '')} " for word in following])
    ending = _ENDING.match(lemmas)
    assert ending is not None  # It may be empty.
    after = place + 1 + ending[0].count(" ")
    if not ending["denial"]:
        return Ending(after, False)
    if taken_back := _TAKES_DENIAL_BACK.match(lemmas, ending.end()):
        return Ending(after + taken_back[0].count(" "), False)
    return Ending(after, True)
