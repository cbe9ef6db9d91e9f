"""Terms that are one word: `unit="word"`, and verbs and adjectives in dictionary form."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from jtfidf.analysis.phrases.applying import Phrases
from jtfidf.analysis.phrases.mentions import Mentions
from jtfidf.analysis.words.inflection import Word, ending_of, word_of, words_of
from jtfidf.analysis.words.lexicon import Lexicon
from jtfidf.analysis.words.pos import LISTED, NOUNS, PROPER_NOUNS, Pos, any_of
from jtfidf.analysis.words.tokens import Tokens
from jtfidf.core.arrays import Keys
from jtfidf.core.keys import string_keys

_VERBS = any_of(Pos.VERB, Pos.VERB_STEM, Pos.DO)
INFLECTED = _VERBS | any_of(Pos.ADJECTIVE)
POS_BY_NAME = {
    "名詞": NOUNS,
    "固有名詞": PROPER_NOUNS,
    "動詞": _VERBS,
    "形容詞": any_of(Pos.ADJECTIVE),
    "形状詞": any_of(Pos.ADJECTIVAL),
    "副詞": any_of(Pos.ADVERB),
}


class Description(NamedTuple):
    base: str
    pos: str
    key: str


def describe(tokens: Tokens, word: int, lexicon: Lexicon) -> Description:
    line, pos = tokens.lines[word].split("\t"), tokens.words.pos[word]
    if int(line[1]) < 0 or NOUNS[pos]:
        surface, name = line[0].lstrip(" "), "名詞" if NOUNS[pos] or pos == Pos.DIGITS else "記号"
        return Description(line[3] if len(line) > 3 else surface, name, surface)
    found = word_of(tokens.lines[word], int(pos), lexicon)
    return Description(found.base, found.part.partition(",")[0], found.identity)


def denied_keys(tokens: Tokens, lexicon: Lexicon) -> Keys:
    """For each text, the key of 売れない if it is such a form, and otherwise one that none has."""
    words = words_of(tokens, lexicon)
    return string_keys(
        [
            _denied_key(words[first]) if ending_of(words, first).denied else ""
            for first in tokens.text_bounds[:-1].tolist()
        ]
    )


def _denied_key(word: Word) -> str:
    return f"{word.identity}ない"


def add_single_words(tokens: Tokens, phrases: Phrases | None, parts: Iterable[str]) -> Phrases:
    """Add the words of these parts of speech that no phrase holds."""
    parts = np.any([POS_BY_NAME[part] for part in parts], axis=0)
    if phrases is None:
        words = parts.take(tokens.pos).nonzero()[0]
        return Phrases.none(tokens).with_words(words)
    is_free = (parts & ~NOUNS).take(tokens.pos)
    is_free[phrases.terms.tokens()] = False
    return phrases.with_words(is_free.nonzero()[0])


def respell(
    tokens: Tokens, mentions: Mentions, lexicon: Lexicon, *, inflected: bool
) -> tuple[Mentions, dict[int, str]]:
    """走っ is shown as 走る, and a synonym under its name. Also returns these spellings by key."""
    first_word = tokens.word[mentions.member[mentions.first]]
    pos = tokens.words.pos[first_word]
    is_inflected = INFLECTED.take(pos) & mentions.is_term & inflected
    places = ((mentions.after - mentions.first == 1) & (is_inflected | LISTED.take(pos))).nonzero()[
        0
    ]
    words, inverse = np.unique(first_word[places], return_inverse=True)
    described = [describe(tokens, word, lexicon) for word in words.tolist()]
    if inflected:
        # 売れない is a term of its own, not a use of 売れる.
        all_words, token = words_of(tokens, lexicon), mentions.member[mentions.first[places]]
        for number in is_inflected[places].nonzero()[0].tolist():
            if ending_of(all_words, token[number]).denied:
                own, denial = described[inverse[number]], all_words[token[number]]
                inverse[number] = len(described)
                described.append(
                    Description(denial.plain_form(denied=True), own.pos, _denied_key(denial))
                )
    bases = [word.base for word in described]
    spellings, keys = string_keys(bases), string_keys([word.key for word in described])
    key, spelling = mentions.key.copy(), mentions.spelling.copy()
    key[places] = np.where(is_inflected[places], keys[inverse], key[places])
    spelling[places] = spellings[inverse]
    return replace(mentions, key=key, form=key, spelling=spelling), dict(
        zip(spellings.tolist(), bases, strict=True)
    )
