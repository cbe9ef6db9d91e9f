"""How well a sentence or a document matches the query that a summary is to focus on."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.words.normalize import normalize, normalize_all
from jtfidf.core.arrays import Bools, Floats
from jtfidf.core.errors import check_text
from jtfidf.core.regex import regex
from jtfidf.index.batch import Part
from jtfidf.index.collection import Collection

# 宿泊費 and 上限 of 宿泊費の上限を教えて. The stem 教 would be found in 教育.
# C++ and C# keep their signs.
_WORD = regex(
    r"[A-Za-z]+[+#]+|[^\Wぁ-ん]{2,}|[^\Wぁ-ん](?![ぁ-ん])|[^\Wぁ-ん](?=[のとやはがをにでも])"
)
_OF_ITS_PAIRS = 0.7
"""半導体の工場 has three of the four pairs of 半導体工場, but 地下鉄 only half of 地下水."""
_OF_A_PHRASE = 0.45
"""規制 alone is no match for 量子計算の規制. Of words with spaces between, any one will do."""
_OF_THE_BEST = 0.6


def _plain(normal: str) -> str:
    return normal.casefold().replace("・", "")


class _Word(NamedTuple):
    keys: frozenset[int]
    """To find its variants and aliases."""
    pieces: list[re.Pattern[str]]
    """To find it inside a longer word, or with a particle in it."""

    @classmethod
    def of(cls, word: str, analyzer: Analyzer) -> "_Word":
        keys = frozenset(analyzer.keys_of([word]).ravel().tolist())
        plain = _plain(word)
        if plain.isascii():
            # AI is not in mail.
            return cls(keys, [re.compile(rf"(?<![a-z]){re.escape(plain)}(?![a-z])")])
        # Pairs of kana are found in any long text.
        is_cut = len(plain) > 2 and re.search("[一-鿿]", plain)
        pieces = [plain[i : i + 2] for i in range(len(plain) - 1)] if is_cut else [plain]
        return cls(keys, [re.compile(re.escape(piece)) for piece in pieces])

    def written_in(self, plain: str) -> float:
        share = sum(bool(piece.search(plain)) for piece in self.pieces) / len(self.pieces)
        return share if share >= _OF_ITS_PAIRS else 0


class Focus(NamedTuple):
    words: list[_Word]
    shares: list[float]
    """Of the query, for each word. A long word says more."""
    floor: float
    """A document must match by more than this."""

    @classmethod
    def of(cls, query: str | None, analyzer: Analyzer) -> "Focus | None":
        """A blank query is no query."""
        if query is None:
            return None
        check_text("query", query)
        if not (typed := normalize(query).text.replace("・", "").split()):
            return None
        found = (word for each in typed for word in _WORD.findall(each) or re.findall(r"\w+", each))
        words = list(dict.fromkeys(found)) or typed
        size = sum(map(len, words))
        return cls(
            [_Word.of(word, analyzer) for word in words],
            [len(word) / size for word in words],
            _OF_A_PHRASE if len(typed) == 1 else 0,
        )

    def match(self, text: str, keys: Iterable[int]) -> float:
        """The share of the query that a text has, given the keys of its phrases."""
        plain, keys = _plain(normalize(text).text), set(keys)
        return sum(
            share * (word.written_in(plain) if word.keys.isdisjoint(keys) else 1)
            for word, share in zip(self.words, self.shares, strict=True)
        )

    def good_matches(self, collection: Collection, chosen: Bools) -> Floats:
        """The same for each chosen document, but 0 where others match far better."""
        wanted = collection.chosen_parts(chosen)
        matches = chosen * np.concatenate(
            [
                self._matches(part) if number in wanted else np.zeros(len(part.records))
                for number, part in enumerate(collection.parts)
            ]
        )
        return np.where(matches > max(self.floor, _OF_THE_BEST * matches.max()), matches, 0)

    def _matches(self, part: Part) -> Floats:
        records, batch = part
        lines = [" ".join(f"{record.title} {record.text}".splitlines()) for record in records]
        texts = list(map(_plain, normalize_all(lines)))
        found = np.array([[word.written_in(text) for text in texts] for word in self.words], float)
        for row, word in zip(found, self.words, strict=True):
            row[batch.document[batch.rows_of(np.array(list(word.keys), np.uint64))]] = 1
        matches: Floats = np.dot(self.shares, found)
        return matches
