"""Which sentences of a document may be chosen, and what each is worth for a query."""

from collections.abc import Sequence

from jtfidf.core.locks import cached_property
from jtfidf.index.batch import Part
from jtfidf.summary import prose, wording
from jtfidf.summary.candidates import Candidate, Covered
from jtfidf.summary.context import Context
from jtfidf.summary.demands import ASIDE, Demands
from jtfidf.summary.queries import Focus

_OPENERS = 3
"""How many of the first sentences may open a summary from within their paragraph."""
_INTRODUCTION, _LONG_TEXT = 5, 60
"""In sentences."""
_SCRAP, _ARTICLE = 12, 250
"""In characters."""
_WARNING, _LEAD, _TITLED_LEAD, _OFF_TITLE = 8.0, 1.15, 1.7, 0.7


class Passage(Context):
    def __init__(
        self,
        part: Part,
        document: int,
        sentences: Sequence[Candidate],
        demands: Demands,
        focus: Focus | None = None,
        *,
        is_in_group: bool = False,
    ) -> None:
        self._focus, self._is_in_group = focus, is_in_group
        super().__init__(part, document, sentences, demands, focus is not None)

    def spellings(self) -> dict[int, str]:
        """The document's terms, by key."""
        records, batch = self.part
        rows = ((batch.document == self.document) & (batch.whole > 0)).nonzero()[0]
        return dict(zip(batch.key[rows].tolist(), batch.terms(rows, records), strict=True))

    @cached_property
    def matches(self) -> list[float]:
        """Of each sentence with the query. Its title, headings and speaker count too."""
        if (focus := self._focus) is None:
            return []
        text, found = self.record.text, []
        for sentence in self.sentences:
            unit, keys = sentence.unit, sentence.weights
            spans = filter(None, (*unit.headings, unit.header, unit.speaker))
            around = [self.record.title, *(text[start:end] for start, end in spans), sentence.text]
            in_context = focus.match("\n".join(around), keys)
            found.append(in_context and in_context * (2 + focus.match(sentence.text, keys)) / 3)
        return found

    @property
    def misses_query(self) -> bool:
        keys = (key for each in self.sentences for key in each.weights)
        text = f"{self.record.title}\n{self.record.text}"
        return self._focus is not None and self._focus.match(text, keys) <= self._focus.floor

    @cached_property
    def usable(self) -> list[int]:
        """The sentences that may be chosen for their own sake."""
        sentences, text = self.sentences, self.record.text
        body = [
            place
            for place, each in enumerate(sentences)
            if each.unit.is_body
            and each.unit.span != self.demands.title
            and not prose.is_link(text, each.unit.span, each.unit.headings)
        ]
        lines = [place for place in body if not prose.is_apparatus(sentences[place].text)]
        full = [place for place in body if sentences[place].is_prose]
        sizes = [sum(len(sentences[place].text) for place in each) for each in (full, lines)]
        # Notes, minutes and slides have hardly a full sentence, so their lines must do.
        # But an article does not turn into notes by ending with a list of specifications.
        is_article = sizes[0] > _ARTICLE and not self.demands.factors
        is_prose = is_article or 2 * sizes[0] > sizes[1]
        usable = (full if is_prose else sorted({*lines, *full})) or body
        # 時は3月。 would be chosen only because it fills the last few characters.
        telling = [
            each
            for each in usable
            if (sentences[each].weights or len(sentences[each].text) > _SCRAP)
            and not prose.is_courtesy(self._said[each])
        ]
        usable = [*telling, *self.demands.points] or usable or list(range(len(sentences)))
        matching = [place for place in {*usable, *lines} if self.matches and self.matches[place]]
        return sorted(matching if matching and self._is_in_group else {*usable, *matching})

    @cached_property
    def roles(self) -> list[float]:
        """A factor for each sentence: high for a decision or a warning, low for a signpost."""
        roles = dict.fromkeys(self._off_title(), _OFF_TITLE)
        if len(self.sentences) < _LONG_TEXT:
            # The trees pass over a lead that says what the title does, but what follows needs it.
            roles |= dict.fromkeys(self.usable[:1], _TITLED_LEAD if self.record.title else _LEAD)
        roles |= {place: ASIDE for place, said in enumerate(self._said) if prose.is_aside(said)}
        roles |= dict.fromkeys(filter(self._dangles, self.usable), ASIDE)
        roles |= self.demands.factors | dict.fromkeys(self._warnings, _WARNING)
        return [roles.get(place, 1.0) for place in range(len(self.sentences))]

    def _dangles(self, place: int) -> bool:
        """たとえば… below a heading, or また… at the top of an excerpt, has nothing to follow.

        A copy of the title has nothing to add.
        """
        is_first = wording.continues(self._said[place]) and self._beside(place, -1) is None
        return (is_first or self._said[place] in self.record.title) and self._is_narrative(place)

    def gain(self, place: int, covered: Covered) -> float:
        gain = self.sentences[place].gain(covered) * self.roles[place]
        if not self.matches:
            return gain
        # A row has next to no worth until a query asks for it.
        return (gain + self._mean_gain) * (0.05 + self.matches[place]) ** 3

    @cached_property
    def _mean_gain(self) -> float:
        return sum(each.gain({}) for each in self.sentences) / len(self.sentences)

    def answers(self, place: int) -> bool:
        """Any sentence does, unless a query matches some."""
        return not self._has_match or self.matches[place] > 0

    @cached_property
    def _has_match(self) -> bool:
        return bool(self.matches) and any(self.matches[place] for place in self.usable)

    def is_aside(self, place: int) -> bool:
        return self.roles[place] == ASIDE and not (self.matches and self.matches[place])

    def leans(self, place: int) -> bool:
        is_free = place <= self.usable[0] or place in self.demands.points
        return not is_free and wording.leans(self.sentences[place].text)

    def is_abrupt(self, place: int) -> bool:
        """Whether a summary that opened here would start in mid-story, with nothing to go by."""
        if self.matches or place <= self.usable[:_OPENERS][-1] or not self._is_narrative(place):
            return False
        if self.record.title and wording.has_topic(self._said[place]):
            return False
        unit, previous = self.sentences[place].unit, self.sentences[place - 1].unit
        is_late = place > self.usable[:_INTRODUCTION][-1] and len(self.sentences) < _LONG_TEXT
        is_announced = previous.kind == "heading" or place in self._on_title
        return unit.block == previous.block or (is_late and not is_announced)

    @cached_property
    def _on_title(self) -> set[int]:
        """The sentences that have a word of the title: two of its pairs, or all that it has."""
        title = wording.word_pairs(self.record.title)
        return {
            place
            for place in (self.usable if title else ())
            if len(title & wording.word_pairs(self._said[place])) >= min(2, len(title))
        }

    def _off_title(self) -> list[int]:
        """A short text may run on into another subject. A long one has many by right."""
        if not self._on_title or self.matches or len(self.sentences) >= _LONG_TEXT:
            return []
        return [place for place in self.usable[_OPENERS:] if place not in self._on_title]
