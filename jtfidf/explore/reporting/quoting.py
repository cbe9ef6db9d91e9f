"""The bounded sample of users' text that a report holds."""

from collections.abc import Mapping
from dataclasses import dataclass

from jtfidf.core.arrays import Bools
from jtfidf.core.regex import regex
from jtfidf.display.report.content import Quote, Term
from jtfidf.display.text import cell_text, shortened
from jtfidf.explore.finding import Finder, Use
from jtfidf.explore.groups import Groups
from jtfidf.explore.sampling import evenly
from jtfidf.index.collection import Collection

_QUOTES = 8
_AROUND = 60
"""Characters on each side of a term."""
_LONGEST_EXAMPLE = 160
_LONGEST_LABEL = 60
_SPACES = regex(r"\s+")


def label_text(label: object) -> str:
    return shortened(cell_text(str(label) if isinstance(label, float) else label), _LONGEST_LABEL)


@dataclass(frozen=True)
class Quoter:
    collection: Collection
    sources: Mapping[str, Groups]
    """Named below each quote. No other metadata, and no id, is shown."""

    def term(self, term: str, among: Bools, within: str = "") -> Term:
        """With its first use in a few documents, at even steps through all that have it."""
        finder = Finder(self.collection)
        having = finder.having(term, among)
        sample = evenly(having, _QUOTES)
        # A use in the text says more than one in the title, which is shown anyway.
        uses = sorted(finder.places(term, sample), key=lambda use: (use.document, use.in_title))
        firsts: dict[int, Use] = {}
        for use in uses:
            firsts.setdefault(use.document, use)
        return Term(term, within, int(having.sum()), list(map(self.use, firsts.values())))

    def use(self, use: Use) -> Quote:
        left, written, right = use.around(self.collection.records, _AROUND + 1)
        left = shortened(left[::-1], _AROUND)[::-1]
        pieces = (_SPACES.sub(" ", piece) for piece in (left, written, shortened(right, _AROUND)))
        return Quote(self._source(use.document), *pieces)

    def example(self, document: int, sentence: str = "") -> Quote:
        """The sentence, or else the document's start."""
        record = self.collection.records[document]
        text = shortened(sentence or record.text.strip() or record.title, _LONGEST_EXAMPLE)
        return Quote(self._source(document), _SPACES.sub(" ", text))

    def _source(self, document: int) -> str:
        labels = [
            f"{name}: " * bool(name) + label_text(groups.labels[groups.number[document]])
            for name, groups in self.sources.items()
            if groups.number[document] >= 0
        ]
        title = label_text(self.collection.records[document].title)
        return " / ".join(filter(None, [title, *labels]))
