"""The public tokenizer, which also holds every setting of the analysis."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jtfidf.analysis.names.kinds import KINDS
from jtfidf.analysis.phrases import singles
from jtfidf.analysis.phrases.applying import find_phrases
from jtfidf.analysis.phrases.mentions import (
    Field,
    Mentions,
    find_mentions,
    settled_by_spelling,
    without_stop_words,
)
from jtfidf.analysis.phrases.rules import RULES
from jtfidf.analysis.phrases.stopwords import StopWords, default_stopwords
from jtfidf.analysis.things import as_things
from jtfidf.analysis.words import named_keys
from jtfidf.analysis.words.glued import find_glued, leftmost_longest
from jtfidf.analysis.words.lexicon import Lexicon, shared_lexicon
from jtfidf.analysis.words.listed import ListedTerms
from jtfidf.analysis.words.pos import Pos
from jtfidf.analysis.words.tokens import Tokens, merge, parse
from jtfidf.analysis.words.user_dictionary import unreachable_entries
from jtfidf.analysis.words.user_lists import Synonyms, WordList, read_synonyms, read_words
from jtfidf.core.arrays import (
    Ints,
    Keys,
    key_order,
    lengths_of,
    ranges,
    run_bounds,
    sizes_of,
)
from jtfidf.core.errors import InputError, check_choice, check_text
from jtfidf.core.keys import string_keys
from jtfidf.core.locks import cached_property


class Token(NamedTuple):
    surface: str
    """The word as the text has it."""
    base: str
    """Its dictionary form, in normal width."""
    pos: str
    """UniDic's top level, such as 名詞."""
    span: tuple[int, int]


class Name(NamedTuple):
    text: str
    """As the text has it."""
    kind: str
    """One of "person", "organization", "place" and "name": a work, product, event or law."""
    span: tuple[int, int]


class Analysis(NamedTuple):
    tokens: Tokens
    mentions: Mentions
    forms: dict[int, str]
    """The spellings that are not slices of the text: dictionary forms and names of synonyms."""
    body_starts: Ints
    """Where each text starts after its title, counted as `tokens.text_starts` is."""
    token_rule: NDArray[np.uint8]
    """For every token, the last rule that decided about it."""


@dataclass(frozen=True, init=False, repr=False)
class Analyzer:
    """Turns Japanese text into terms.

    >>> Analyzer()("政府は再生可能エネルギーの導入を進める。")
    ['政府', '再生可能エネルギー', '導入']
    >>> Analyzer(unit="word", pos=["名詞", "動詞"])("猫が焼き魚を食べた。")
    ['猫', '焼き魚', '食べる']

    Args:
        unit: "phrase" joins nouns into compounds; "word" keeps MeCab's words.
        pos: Any of 名詞, 固有名詞, 動詞, 形容詞, 形状詞 and 副詞.
        stopwords: A list or file that replaces the shipped lists. `[]` drops them.
        extra_stopwords: A list or file to add to them.
        terms: A list or file of terms to keep whole.
        synonyms: `{spelling: name}`, or a file with a line of `name, spelling, …` a group.
        user_dictionary: A MeCab user dictionary compiled for unidic-lite.
    """

    unit: str
    pos: tuple[str, ...]
    stopwords: tuple[str, ...]
    terms: tuple[str, ...]
    synonyms: tuple[tuple[str, str], ...]
    user_dictionary: str | None

    def __init__(
        self,
        *,
        unit: str = "phrase",
        pos: Iterable[str] = ("名詞",),
        stopwords: WordList | None = None,
        extra_stopwords: WordList = (),
        terms: WordList = (),
        synonyms: Synonyms = (),
        user_dictionary: str | os.PathLike[str] | None = None,
    ) -> None:
        check_choice("unit", unit, ("phrase", "word"))
        parts = read_words("pos", [pos] if isinstance(pos, str) else pos)
        for part in parts or ("",):
            check_choice("pos", part, singles.POS_BY_NAME)
        listed = read_words("terms", terms)
        # A term that the user lists outranks the shipped stop words, but not the user's own.
        stop = (
            set(default_stopwords()).difference(listed)
            if stopwords is None
            else read_words("stopwords", stopwords)
        )
        if user_dictionary is not None and not Path(user_dictionary).is_file():
            raise InputError(f"{user_dictionary}: no such user dictionary.")
        vars(self).update(
            unit=unit,
            pos=parts,
            stopwords=tuple(sorted({*stop, *read_words("extra_stopwords", extra_stopwords)})),
            terms=listed,
            synonyms=tuple(read_synonyms(synonyms).items()),
            user_dictionary=user_dictionary and str(Path(user_dictionary).resolve()),
        )

    def __call__(self, text: str) -> list[str]:
        """The terms of a text, in order, each spelt as this text most often spells it."""
        check_text("text", text)
        tokens, mentions, forms, *_ = self.analyze([text])
        starts = tokens.start[mentions.member[mentions.first]].tolist()
        ends = tokens.end[mentions.member[mentions.after - 1]].tolist()
        order = key_order(mentions.key)
        bounds = run_bounds(mentions.key[order])
        shown = np.empty_like(order)
        shown[order] = order[mentions.shown(order, bounds)].repeat(sizes_of(bounds))
        spellings = mentions.spelling.tolist()
        return [
            forms.get(spellings[place]) or tokens.normal.text[starts[place] : ends[place]]
            for place in shown[mentions.is_term].tolist()
        ]

    def tokens(self, text: str) -> list[Token]:
        """Every word of a text, whatever its part of speech."""
        check_text("text", text)
        tokens = self.tokenize([text])
        kept = tokens.pos != Pos.LINE_END
        words, lexicon = tokens.word[kept].tolist(), self.lexicon
        described = {word: singles.describe(tokens, word, lexicon) for word in set(words)}
        starts, ends = tokens.normal.given_spans(tokens.start[kept], tokens.end[kept])
        return [
            Token(text[start:end], described[word].base, described[word].pos, (start, end))
            for word, start, end in zip(words, starts.tolist(), ends.tolist(), strict=True)
        ]

    def names(self, text: str) -> list[Name]:
        """Every mention of a name, in order.

        >>> [(name.text, name.kind) for name in Analyzer().names("石破茂首相は京都を訪れた。")]
        [('石破茂', 'person'), ('京都', 'place')]
        """
        check_text("text", text)
        return self.names_in([text])[0]

    def names_in(self, texts: Sequence[str]) -> list[list[Name]]:
        """Those of each text, much faster than one by one."""
        tokens = self.tokenize(texts)
        (first, after), kinds = find_phrases(tokens, self._stop_words, RULES).names
        owner = tokens.document[first]
        starts, ends = tokens.normal.given_spans(tokens.start[first], tokens.end[after - 1])
        shift = tokens.text_starts[owner]
        columns: list[Ints] = [owner, kinds, starts - shift, ends - shift]
        found: list[list[Name]] = [[] for _ in texts]
        for text, kind, start, end in zip(*(column.tolist() for column in columns), strict=True):
            found[text].append(Name(texts[text][start:end], KINDS[kind], (start, end)))
        return found

    def tokenize(self, texts: Sequence[str]) -> Tokens:
        lexicon, listed = self.lexicon, self._listed
        with lexicon.lock:
            lexicon.limit_size()
            tokens = parse(texts, lexicon)
            glued = [listed.find(tokens, lexicon)] if listed else []
            return merge(tokens, leftmost_longest(*glued, find_glued(tokens.normal.text)), lexicon)

    def analyze(self, texts: Sequence[str], titles: Sequence[str] | None = None) -> Analysis:
        """Each title is parsed as the first line of its text."""
        if titles is None:
            tokens = self.tokenize(texts)
            body_starts = tokens.text_starts[:-1]
        else:
            tokens = self.tokenize(list(map("{}\n{}".format, titles, texts)))
            body_starts = tokens.text_starts[:-1] + lengths_of(titles) + 1
        in_title = (
            tokens.start.searchsorted(tokens.normal.places(body_starts)) - tokens.text_bounds[:-1]
        )
        fields = np.full(len(tokens.word), Field.TEXT, np.uint8)
        fields[ranges(tokens.text_bounds[:-1], in_title)] = Field.TITLE
        stopwords = self._stop_words
        joins_nouns = self.unit == "phrase" and "名詞" in self.pos
        phrases = find_phrases(tokens, stopwords, RULES) if joins_nouns else None
        if phrases is None or self.pos != ("名詞",):
            phrases = singles.add_single_words(tokens, phrases, self.pos)
        mentions = find_mentions(tokens, phrases, fields)
        forms: dict[int, str] = {}
        inflected = not {"動詞", "形容詞"}.isdisjoint(self.pos)
        if inflected or self.synonyms:
            mentions, forms = singles.respell(tokens, mentions, self.lexicon, inflected=inflected)
        mentions = settled_by_spelling(tokens, without_stop_words(tokens, mentions, stopwords))
        if joins_nouns:
            mentions = as_things(tokens, mentions)
        return Analysis(tokens, mentions, forms, body_starts, phrases.rule)

    def keys_of(self, terms: Sequence[str]) -> Keys:
        """The keys that each term may have in a text, one row for each way of reading it."""
        tokens = self.tokenize([*terms, ""])
        keys = [named_keys.parsed_keys(tokens)[:-1], named_keys.literal_keys(terms)]
        if {"動詞", "形容詞"} & {*self.pos}:
            denied = singles.denied_keys(tokens, self.lexicon)[:-1]
            keys.append(np.where(denied == string_keys([""]), keys[0], denied))
        return np.stack(keys)

    def is_stop_word(self, term: str) -> bool:
        keys = self.keys_of([term])[:, 0]
        return bool(self._stop_words.hold(keys, np.full(len(keys), term.isupper())).any())

    def settings(self) -> dict[str, Any]:
        """Plain values that `Analyzer(**settings)` takes back."""
        return self.__getstate__() | {"synonyms": dict(self.synonyms)}

    @property
    def lexicon(self) -> Lexicon:
        path = self.user_dictionary
        return shared_lexicon(path, os.stat(path).st_mtime_ns if path else 0)

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def __repr__(self) -> str:
        return (
            f"Analyzer(unit={self.unit!r}, pos={list(self.pos)}, {len(self.stopwords)} stop words,"
            f" {len(self.terms)} terms, {len(self.synonyms)} synonyms)"
        )

    @cached_property
    def _listed(self) -> ListedTerms | None:
        has_lists = self.terms or self.synonyms or self.user_dictionary
        return _listed_terms(self, self.lexicon) if has_lists else None

    @cached_property
    def _stop_words(self) -> StopWords:
        return _stop_words(self)


# A worker gets a new copy of the analyzer with every batch; equal copies share their tables.
@lru_cache(maxsize=4)
def _listed_terms(analyzer: Analyzer, lexicon: Lexicon) -> ListedTerms | None:
    path = analyzer.user_dictionary
    terms = [*analyzer.terms, *(unreachable_entries(Path(path)) if path else ())]
    synonyms = dict(analyzer.synonyms)
    return ListedTerms(terms, synonyms, lexicon) if terms or synonyms else None


@lru_cache(maxsize=4)
def _stop_words(analyzer: Analyzer) -> StopWords:
    return StopWords(analyzer.stopwords, analyzer.keys_of(analyzer.stopwords))


@cache
def _default_analyzer() -> Analyzer:
    return Analyzer()


def analyzer_or_default(analyzer: Analyzer | None) -> Analyzer:
    if analyzer is not None and not isinstance(analyzer, Analyzer):
        raise TypeError(f"analyzer must be a jtfidf.Analyzer, not {type(analyzer).__name__}.")
    return analyzer or _default_analyzer()
