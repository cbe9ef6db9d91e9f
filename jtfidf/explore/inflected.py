"""Finding a verb, an adjective or a phrase that ends in one, in all its forms."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.names.readings import guessed_reading
from jtfidf.analysis.words.inflection import KANJI, VOICES, Word, ending_of, words_of
from jtfidf.explore.passages import Passages

_REACH = 24
"""Characters, for the rest of a word and its ending."""
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_IRREGULAR = {
    "良い": ("いい",),
    "来る": ("き", "くる", "くれ", "こ"),
    "為る": ("さ", "し", "す", "せ"),
}


class Inflected(NamedTuple):
    """客足が戻らない is 客足が, 戻る and denied."""

    lead: str
    word: Word
    denied: bool

    @classmethod
    def of_each(cls, terms: Sequence[str], analyzer: Analyzer) -> list["Inflected | None"]:
        # Most terms are nouns, which one parse of them all shows.
        tokens = analyzer.tokenize([*terms, ""])
        words, bounds = words_of(tokens, analyzer.lexicon), tokens.text_bounds.tolist()
        return [
            cls._of(term, analyzer) if any(word.inflects for word in words[start:end]) else None
            for term, (start, end) in zip(terms, pairwise(bounds), strict=False)
        ]

    @classmethod
    def _of(cls, term: str, analyzer: Analyzer) -> "Inflected | None":
        """None unless the term ends in a dictionary form. 減った and 動き are taken as written."""
        tokens = analyzer.tokenize([term])
        words = words_of(tokens, analyzer.lexicon)[:-1]
        if not words or words[-1].surface != words[-1].base or "\n" in tokens.normal.text[:-1]:
            return None
        for place, word in enumerate(words):
            after, denied = ending_of(words, place)
            is_last = place == len(words) - 1
            is_denial = denied and after == len(words) and words[-1].lemma in ("ない", "無い")
            # 良くならない denies 良くなる, which is narrower than 良い. So with 見られない.
            is_denial &= all(each.lemma not in {"成る", *VOICES} for each in words[place + 1 :])
            if word.inflects and (is_denial or is_last):
                lead = tokens.normal.text[: tokens.start[place]]
                return cls(lead, word, denied) if lead or word.identity != "だ" else None
        return None

    def spans(self, passages: Passages, analyzer: Analyzer) -> Iterator[tuple[int, int]]:
        """Each use with its ending."""
        hits = passages.hits([self.lead] if self.lead else self._stems())
        for (start, _), near in zip(hits, passages.parsed(hits, _REACH, analyzer), strict=True):
            place = near.after if self.lead else near.first
            if near.first is None or place is None:
                continue
            if near.words[place].inflects and near.words[place].identity == self.word.identity:
                after, denied = ending_of(near.words, place)
                if denied == self.denied:
                    yield start, int(near.ends[after - 1]) + near.shift

    def _stems(self) -> set[str]:
        """What its spellings start with: 分 and わか for 分かる."""
        spellings = {self.word.base, self.word.identity}
        kana = guessed_reading(self.word.base)
        stems = {
            each[0] if KANJI.match(each) else each[:-1]
            for each in (*spellings, kana.translate(_TO_HIRAGANA))
        }
        if "形容詞" in self.word.part:
            # よ alone would have every ように parsed.
            short = {stem for stem in stems if len(stem) == 1 and not KANJI.match(stem)}
            stems = stems - short | {stem + next_one for stem in short for next_one in "いくかけさ"}
        return stems.union(_IRREGULAR.get(self.word.identity, ()))
