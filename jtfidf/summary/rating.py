"""What each sentence of a document is worth before any is chosen."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.outline import Unit, outline
from jtfidf.analysis.phrases.mentions import Field
from jtfidf.analysis.words.folding import fold
from jtfidf.analysis.words.normalize import normalize
from jtfidf.core.arrays import Floats, locate, ranges, take_or_zero
from jtfidf.core.errors import check_text
from jtfidf.ranking.evidence import Evidence
from jtfidf.ranking.method import Method
from jtfidf.ranking.pooling import Terms
from jtfidf.reading.records import Record
from jtfidf.summary import wording

_IN_TITLE = 2.5
_ONLY_NESTED = 0.3
_LEAD, _LEAD_HALVES_AT = 2.5, 5
_CONCLUSION, _CONCLUSION_FROM, _HAS_CONCLUSION_FROM = 1.0, 0.93, 4000
_ANNOUNCEMENT = 1.7
_QUESTION = 0.6
_NAMES_THE_TITLE = 1.5


class Focus(NamedTuple):
    keys: frozenset[int]
    pieces: frozenset[str]
    """Pairs of characters, to find its words inside longer ones and in other inflections."""

    @classmethod
    def of(cls, text: str | None, analyzer: Analyzer) -> "Focus | None":
        if text is None:
            return None
        check_text("query", text)
        folded = normalize(text).text.casefold()
        runs = re.findall(r"[^\Wぁ-ん]+", folded) or re.findall(r"\w+", folded)
        pieces = (run[i : i + 2] for run in runs for i in range(max(len(run) - 1, 1)))
        return cls(frozenset(analyzer.analyze([text]).mentions.key.tolist()), frozenset(pieces))

    def match(self, sentence: str, keys: Iterable[int]) -> float:
        folded = fold(normalize(sentence).text)
        by_pieces = sum(piece in folded for piece in self.pieces) / max(len(self.pieces), 1)
        return max(by_pieces, len(self.keys.intersection(keys)) / max(len(self.keys), 1))


@dataclass(slots=True)
class Rated:
    rater: "Rater"
    document: int
    unit: Unit
    span: tuple[int, int]
    text: str
    weights: dict[int, float]
    """Of its phrases, by key."""
    standing: float
    """From its length, position and wording."""
    is_prose: bool
    leans: bool

    def gain(self, covered: dict[int, float]) -> float:
        return self.standing * (
            1e-6 + sum(weight * covered.get(key, 1) for key, weight in self.weights.items())
        )


class Rater:
    """Rates the sentences of a batch's documents, from a weight for each row."""

    def __init__(
        self, records: Sequence[Record], evidence: Evidence, group: Terms | None = None
    ) -> None:
        """The weights come from each document's own keyword scores, or from its `group`'s."""
        self.records, self._batch = records, evidence.batch
        batch = evidence.batch
        if group is None:
            # A summary needs the common words of its subject too, so counts say more than rarity.
            weights = np.sqrt(batch.count * np.sqrt(Method.of().scores(evidence).before_overlap))
            weights *= np.where(batch.in_title, _IN_TITLE, 1)
        else:
            order = group.key.argsort()
            weights = take_or_zero(np.sqrt(group.score[order]), locate(group.key[order], batch.key))
        self._weights: Floats = (
            weights * evidence.freshness * np.where(batch.whole, 1, _ONLY_NESTED)
        )
        self._rows = batch.rows_by_document()

    def spellings(self, document: int) -> dict[int, str]:
        """A document's terms, by key."""
        rows = self._rows[document]
        rows = rows[self._batch.whole[rows] > 0]
        return dict(
            zip(self._batch.key[rows].tolist(), self._batch.terms(rows, self.records), strict=True)
        )

    def rate(self, document: int, query: Focus | None = None) -> list[Rated]:
        """One for each unit of the document's outline."""
        record, batch, rows = self.records[document], self._batch, self._rows[document]
        units = outline(record.text)
        spans = [unit.span for unit in units]
        mentions = ranges(batch.bounds[rows], batch.count[rows])
        in_text = batch.mention_field[mentions] == Field.TEXT
        starts = batch.start[mentions[in_text]]
        order = starts.argsort(kind="stable")
        row = rows.repeat(batch.count[rows])[in_text][order]
        uses = list(zip(batch.key[row].tolist(), self._weights[row].tolist(), strict=True))
        rated, position = [], 0
        for unit, (first, after) in zip(
            units, starts[order].searchsorted(spans).tolist(), strict=True
        ):
            start, end = unit.span
            sentence, weights = record.text[start:end], dict(uses[first:after])
            standing = _standing(record, sentence, start, position)
            if query is not None:
                standing *= (0.05 + query.match(sentence, weights)) ** 2
            is_prose, leans = (
                unit.kind in ("sentence", "item") and wording.is_prose(record.text, start, end),
                position > 0 and wording.leans(sentence),
            )
            rated.append(
                Rated(self, document, unit, unit.span, sentence, weights, standing, is_prose, leans)
            )
            position += is_prose
        return rated


def _standing(record: Record, sentence: str, start: int, position: int) -> float:
    """`position` counts the sentences of prose before this one."""
    standing = 1 + _LEAD / (1 + position / _LEAD_HALVES_AT)
    # A long text ends with its conclusion, but a short one with a notice or a call to action.
    if start > max(_CONCLUSION_FROM * len(record.text), _HAS_CONCLUSION_FROM):
        standing += _CONCLUSION
    if wording.announces(sentence):
        standing *= _ANNOUNCEMENT
    if sentence.endswith(("？", "?", "か。")):
        standing *= _QUESTION
    if record.title and record.title in sentence:
        standing *= _NAMES_THE_TITLE
    # Nearly weight per character, with a floor so that scraps do not win.
    return standing / math.pow(len(sentence) + 25, 0.8)
