"""Choosing sentences within a budget, each for what it adds to those before it."""

import heapq
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from jtfidf.core.errors import check_count
from jtfidf.summary.rating import Rated
from jtfidf.summary.wording import cut_at_clause

_SAID_BEFORE = 0.7
"""What is left of a term's weight each time a chosen sentence has it."""
_LEANING = 0.7


@dataclass(frozen=True)
class Budget:
    sentences: int | None
    chars: int | None

    @classmethod
    def of(cls, sentences: int | None, chars: int | None) -> "Budget":
        """With both, the summary keeps within both. With neither, it is three sentences."""
        for option, value in (("sentences", sentences), ("chars", chars)):
            if value is not None:
                check_count(option, value)
        return cls(3 if sentences is None and chars is None else sentences, chars)


def _separator(sentence: str) -> str:
    """What follows a sentence in a summary, if another comes after it."""
    if sentence[-1] in "。．｡！？":
        return ""
    return " " if sentence[-1] in ".!?" else "\n"


def _joined(sentences: Sequence[str]) -> str:
    return "".join(sentence + _separator(sentence) for sentence in sentences[:-1]) + "".join(
        sentences[-1:]
    )


def choose(rated: Sequence[Rated], budget: Budget) -> tuple[list[int], str]:
    """The chosen sentences in reading order, and the summary."""
    usable = [place for place, sentence in enumerate(rated) if sentence.is_prose]
    # Notes, minutes and slides have hardly a full sentence, so their lines must do.
    sizes = [len(sentence.text) for sentence in rated]
    if len(usable) < 2 and 3 * sum(sizes[place] for place in usable) < sum(sizes):
        usable = list(range(len(rated)))
    chosen = _greedy(rated, usable, budget)
    # しかし… cannot open a summary. Try again without each sentence that would.
    openers = [place for place in usable if not rated[place].leans]
    for _ in range(10):
        if not (openers and chosen and rated[chosen[0]].leans):
            break
        usable = [place for place in usable if place != chosen[0]]
        chosen = _greedy(rated, usable, budget)
    if chosen or not usable or budget.chars is None:
        return chosen, _joined([rated[place].text for place in chosen])
    best = _greedy(rated, openers or usable, Budget(1, None))
    return best, cut_at_clause(rated[best[0]].text, budget.chars)


def _greedy(rated: Sequence[Rated], usable: list[int], budget: Budget) -> list[int]:
    """A sentence's gain only falls as others are chosen, so only the leader is rated again."""
    covered: dict[int, float] = {}

    def entry(place: int) -> tuple[float, int]:
        return -rated[place].gain(covered) * (_LEANING if rated[place].leans else 1), place

    heap = sorted(map(entry, usable))
    chosen: list[int] = []
    room = float("inf") if budget.chars is None else budget.chars
    while heap and len(chosen) != budget.sentences:
        _, place = heapq.heappop(heap)
        sentence = rated[place]
        size = len(sentence.text) + len(_separator(sentence.text))
        # Only the last sentence goes without its separator.
        last = rated[max(place, max(chosen, default=0))].text if size > room else ""
        if size - len(last and _separator(last)) > room:
            continue
        if heap and (fresh := entry(place)) > heap[0]:
            heapq.heappush(heap, fresh)
        elif not _repeats(sentence, (rated[other] for other in chosen[-50:])):
            chosen.append(place)
            room -= size
            covered |= {key: covered.get(key, 1) * _SAID_BEFORE for key in sentence.weights}
    return sorted(chosen)


def _repeats(sentence: Rated, chosen: Iterable[Rated]) -> bool:
    keys = sentence.weights.keys()
    return any(
        sentence.text == other.text
        or (
            len(keys) > 2
            and len(keys & other.weights.keys()) >= 0.8 * len(keys | other.weights.keys())
        )
        for other in chosen
    )
