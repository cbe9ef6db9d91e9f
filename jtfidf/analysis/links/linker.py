"""A link, its reasons, and the view of the mentions that every kind of link needs."""

from jtfidf.analysis.names.kinds import Kind
from jtfidf.analysis.phrases.mentions import Mentions
from jtfidf.analysis.words.lists import bit_of
from jtfidf.analysis.words.pos import Pos
from jtfidf.analysis.words.tokens import Spans, Tokens
from jtfidf.core.arrays import Ints, key_order
from jtfidf.core.keys import in_document
from jtfidf.core.locks import cached_property


class Why:
    NONE, PART_OF_NAME, DEFINED, KNOWN, SHORTENED, ORIGINAL, READING, ALSO_CALLED = range(8)


REASONS = {
    Why.PART_OF_NAME: "part of this person's name, and of no one else's here",
    Why.DEFINED: "defined in brackets",
    Why.ORIGINAL: "its original spelling, given in brackets",
    Why.READING: "its reading, given in brackets",
    Why.ALSO_CALLED: "another name that the text gives it",
    Why.KNOWN: "a known other name",
    Why.SHORTENED: "this name without its ending, its legal form or its region",
}

Link = tuple[int, int, int]
"""A mention of the shorter form, one of the longer, and why."""


class Linker:
    def __init__(self, tokens: Tokens, mentions: Mentions) -> None:
        self.tokens, self.mentions = tokens, mentions
        self.spans = Spans(mentions.member[mentions.first], mentions.member[mentions.after - 1] + 1)
        self.document = tokens.document[self.spans.first]
        self.is_whole = (mentions.opens & mentions.closes) | (mentions.kind != Kind.TERM)
        self.whole = self.is_whole.nonzero()[0]
        self.folded = tokens.folded_keys.of(*self.spans.where(self.whole))
        """Of each of `whole`."""
        self.spelling = in_document(self.folded, self.document[self.whole])
        order = key_order(self.spelling)
        self.spelt, self.mention_spelt = self.spelling[order], self.whole[order]

    def text(self, mention: int) -> str:
        tokens = self.tokens
        return tokens.normal.text[
            tokens.start[self.spans.first[mention]] : tokens.end[self.spans.after[mention] - 1]
        ]

    def ends_in(self, mention: int, name: str) -> bool:
        """Whether its last word is in this list of `data/words.txt`."""
        word = self.tokens.word[self.spans.after[mention] - 1]
        return bool(self.tokens.words.lists[word] & bit_of(name))

    def term_at(self, character: int) -> int:
        """Or the next one."""
        terms, starts = self.terms
        return int(terms.take(starts.searchsorted(character), mode="clip"))

    @cached_property
    def terms(self) -> tuple[Ints, Ints]:
        """And where each starts."""
        terms = self.mentions.is_term.nonzero()[0]
        return terms, self.tokens.start[self.spans.first[terms]]

    @cached_property
    def before_brackets(self) -> list[tuple[int, int]]:
        """Each such term, and where it ends."""
        pos, terms = self.tokens.pos, self.terms[0]
        after = self.spans.after[terms]
        found = (pos[after + (pos[after] == Pos.UNQUOTE)] == Pos.BRACKET).nonzero()[0]
        return list(
            zip(terms[found].tolist(), self.tokens.end[after[found] - 1].tolist(), strict=True)
        )
