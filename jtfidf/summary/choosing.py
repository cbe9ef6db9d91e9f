"""Choosing sentences within a budget, each for what it adds to those before it."""

import heapq
import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import chain
from statistics import fmean

from jtfidf.summary.budget import Budget
from jtfidf.summary.candidates import Candidate
from jtfidf.summary.joining import Joiner, Pick, cut_at_clause
from jtfidf.summary.passages import Passage

_LEANING = 0.7
"""In a group. The trees that rate one document's sentences know how each opens."""
_WITH_DULL_CONTEXT = 0.8
"""The least that is left of a sentence's gain, so that a decision still beats a remark."""
_COMPARED_WITH = 50
_ROUNDS = 5
"""How often a group's documents take turns. Each turn rates all of a document again."""


def choose(passages: Sequence[Passage], budget: Budget, is_group: bool) -> tuple[list[Pick], str]:
    """The chosen sentences in reading order, and the summary."""
    if not passages or not budget.fits(""):
        return [], ""
    if not is_group and _fits_whole(passages[0], budget):
        everything = range(len(passages[0].sentences))
        return [Pick(0, place) for place in everything], passages[0].record.text.strip()
    joiner = Joiner(passages, is_group)
    steps = _greedy(_Draft(joiner, budget))

    def first(count: int) -> list[Pick]:
        return sorted(chain.from_iterable(steps[:count]))

    # The draft added up the tokens of its pieces, but a tokenizer may count the whole otherwise.
    picks = first(_most(len(steps), lambda count: budget.fits(joiner.joined(first(count)))))
    if any(passages[pick.passage].answers(pick.place) for pick in picks):
        return picks, joiner.joined(picks)
    return _cut_short(joiner, budget)


def _fits_whole(passage: Passage, budget: Budget) -> bool:
    count = sum(each.unit.is_body for each in passage.sentences)
    is_few = budget.sentences is None or count < budget.sentences
    return is_few and budget.fits(passage.record.text.strip())


def _most(limit: int, fits: Callable[[int], bool]) -> int:
    """A large number up to `limit` that was seen to fit, or else 0."""
    if fits(limit):
        return limit
    low, high = 0, limit
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if fits(middle) else (low, middle)
    return low


class _Draft:
    """The sentences so far in reading order, and what they leave of the budget."""

    def __init__(self, joiner: Joiner, budget: Budget) -> None:
        self.joiner, self.budget = joiner, budget
        self.picks: list[Pick] = []
        self.has_overflowed = False
        """Whether some sentence was too long for what was left."""
        self.chars_left = budget.chars or math.inf
        self._count = cache(budget.count_tokens or (lambda text: 0))
        # A tokenizer may add its own marks, once for the whole text.
        self._tokens_left = (budget.tokens or math.inf) - self._count("")

    @property
    def is_half_full(self) -> bool:
        budget = self.budget
        limits = (
            ((budget.sentences or 0) - len(self.picks), budget.sentences),
            (self.chars_left, budget.chars),
            (self._tokens_left, budget.tokens),
        )
        return any(limit and 2 * left < limit for left, limit in limits)

    def has_room(self, new: list[Pick]) -> bool:
        """Roughly: it counts neither labels nor tokens."""
        size = sum(len(self.joiner.passages[number].sentences[place].text) for number, place in new)
        count = len(self.picks) + len(new)
        return size <= self.chars_left and count <= (self.budget.sentences or math.inf)

    def add(self, new: list[Pick]) -> bool:
        """All of these if they fit, or else none."""
        if len(self.picks) + len(new) > (self.budget.sentences or math.inf):
            return False
        added, removed = [], []
        for pick in new:
            at = bisect_left(self.picks, pick)
            previous = self.picks[at - 1] if at else None
            added.append(self.joiner.piece(previous, pick))
            for following in self.picks[at : at + 1]:
                added.append(self.joiner.piece(pick, following))
                removed.append(self.joiner.piece(previous, following))
            self.picks.insert(at, pick)
        chars = sum(map(len, added)) - sum(map(len, removed))
        tokens = self._tokens(added) - self._tokens(removed)
        if chars > self.chars_left or tokens > self._tokens_left:
            self.has_overflowed = True
            for pick in new:
                del self.picks[bisect_left(self.picks, pick)]
            return False
        self.chars_left -= chars
        self._tokens_left -= tokens
        return True

    def _tokens(self, pieces: list[str]) -> int:
        return sum(self._count(piece) - self._count("") for piece in pieces)


def _greedy(draft: _Draft) -> list[list[Pick]]:
    """What was added at each step: a sentence with its context.

    A sentence's gain only falls as others are chosen, so only the leader is rated again.
    """
    passages = draft.joiner.passages
    is_group = draft.joiner.names_sources
    covered: Counter[Hashable] = Counter()
    steps: list[list[Pick]] = []
    chosen: dict[Pick, Candidate] = {}
    latest: list[Candidate] = []
    visits: Counter[int] = Counter()
    opening: dict[int, int] = {}
    waiting: dict[int, list[Pick]] = {}

    def entry(pick: Pick, new: Sequence[Pick]) -> tuple[int, float, Pick]:
        """Documents that were used less come first. Dull context makes a sentence dearer."""
        passage = passages[pick.passage]
        gain = passage.gain(pick.place, covered)
        if len(new) > 1:
            sizes = [len(passage.sentences[each.place].text) for each in new]
            mean = fmean([passage.gain(each.place, covered) for each in new], sizes)
            has_aside = any(passage.is_aside(each.place) for each in new)
            gain = min(gain, mean if has_aside else max(mean, _WITH_DULL_CONTEXT * gain))
        return (
            visits[pick.passage],
            -gain * (_LEANING if is_group and passage.leans(pick.place) else 1),
            pick,
        )

    def unchosen(number: int, places: list[int]) -> list[Pick]:
        return [pick for place in places if (pick := Pick(number, place)) not in chosen]

    def may_open(pick: Pick) -> bool:
        passage = passages[pick.passage]
        is_whole = not passage.leans(pick.place) or passage.only_follows(pick.place)
        return is_whole and (is_group or not passage.is_abrupt(pick.place))

    heap = sorted(entry(pick, ()) for pick in _usable(passages))
    average = 0 if is_group else -sum(loss for _, loss, _ in heap) / max(len(heap), 1)
    while heap and len(chosen) != draft.budget.sentences:
        _, loss, pick = heapq.heappop(heap)
        if -loss < average and draft.has_overflowed and draft.is_half_full:
            # The room that a good sentence did not fit is not padded with a poor one.
            break
        number, passage = pick.passage, passages[pick.passage]
        sentence = passage.sentences[pick.place]
        if pick in chosen or (passage.is_aside(pick.place) and draft.is_half_full):
            continue
        if len(sentence.text) > draft.chars_left + 1:
            draft.has_overflowed = True
            continue
        places = passage.with_context(pick.place)
        new = unchosen(number, places)
        if not places or not draft.has_room(new):
            new = unchosen(number, passage.with_context(pick.place, is_tight=True))
        if not new:
            continue
        is_opening = new[0].place < opening.get(number, math.inf)
        if heap and (fresh := entry(pick, new)) > heap[0]:
            heapq.heappush(heap, fresh)
        elif is_opening and not may_open(new[0]):
            # また… cannot open a summary, so it waits for an earlier sentence.
            waiting.setdefault(number, []).append(pick)
        elif not _repeats(sentence, latest[-_COMPARED_WITH:]) and draft.add(new):
            steps.append(new)
            visits[number] = min(visits[number] + 1, _ROUNDS if is_group else 0)
            for each in new:
                chosen[each] = added = passage.sentences[each.place]
                latest.append(added)
                covered.update(added.content)
            if is_opening:
                opening[number] = new[0].place
                for each in waiting.pop(number, ()):
                    heapq.heappush(heap, entry(each, ()))
    return steps


def _usable(passages: Sequence[Passage]) -> list[Pick]:
    return [Pick(number, place) for number, each in enumerate(passages) for place in each.usable]


def _repeats(sentence: Candidate, chosen: Iterable[Candidate]) -> bool:
    """Rows of one table have the same words, and differ in their figures."""
    keys = sentence.weights.keys()
    is_comparable = len(keys) > 2 and sentence.unit.kind != "row"
    return any(
        sentence.text == other.text
        or (
            is_comparable
            and len(keys & other.weights.keys()) >= 0.8 * len(keys | other.weights.keys())
        )
        for other in chosen
    )


def _cut_short(joiner: Joiner, budget: Budget) -> tuple[list[Pick], str]:
    """No sentence, or none that matches, fits with all it needs, so the best is given in part."""

    def worth(pick: Pick) -> tuple[bool, bool, float]:
        passage, place = joiner.passages[pick.passage], pick.place
        return passage.answers(place), not passage.leans(place), passage.gain(place, {})

    if (best := max(_usable(joiner.passages), key=worth, default=None)) is None:
        return [], ""
    passage = joiner.passages[best.passage]
    sentence = passage.sentences[best.place].text
    labels = joiner.piece(None, best).removesuffix(sentence)
    # Labels that leave no room for their sentence say nothing.
    labels *= budget.fits(labels + sentence[: len(sentence) // 2])
    if budget.fits(labels + sentence):
        if passage.with_context(best.place) == [best.place]:
            return [best], labels + sentence
        if passage.matches:
            # Without its proviso or its withdrawal, it would be taken for the answer.
            return [], ""

    def cut(size: int) -> str:
        return labels + cut_at_clause(sentence, size) if size else ""

    text = cut(_most(max(len(sentence) - 1, 1), lambda size: budget.fits(cut(size))))
    return [best] * bool(text), text
