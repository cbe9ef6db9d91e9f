"""Finding a term among a document's rows, and saying how it was scored."""

from collections.abc import Sequence
from typing import Any

from jtfidf.analysis.analyzer import Analyzer, keys_of_term
from jtfidf.analysis.words.folding import fold
from jtfidf.analysis.words.normalize import normalize
from jtfidf.ranking.scores import Scores
from jtfidf.reading.records import Record
from jtfidf.weighting import smoothing


def explain(
    term: str,
    scores: Scores,
    records: Sequence[Record],
    document: int,
    analyzer: Analyzer | None,
    listed: int,
) -> dict[str, Any]:
    """The fields of an `Explanation`. `listed` is how many keywords the user was given."""
    batch, keys = scores.batch, keys_of_term(term, analyzer)
    rows = (batch.document == document).nonzero()[0]
    shown = dict(zip(rows.tolist(), batch.terms(rows, records), strict=True))
    keyed = [row for row in batch.rows_of(keys).tolist() if row in shown]
    matches = [row for row, spelling in shown.items() if spelling == term] or keyed
    if not matches or not scores.count[row := max(matches, key=scores.score.__getitem__)]:
        return {
            "term": term,
            "reason": _why_no_candidate(
                term,
                records[document],
                [shown[row] for row in rows[batch.whole[rows] > 0].tolist()],
                analyzer,
            ),
        }

    best = scores.best(None)
    ranking = best[batch.document[best] == document].tolist()
    rank = ranking.index(row) + 1 if row in ranking else None
    better = ", ".join(shown[other] for other in scores.overlapped_by(row).tolist())
    if rank is None:
        reason = f"not listed beside {better}, since the shorter occurs only inside the longer."
    else:
        reason = (
            f"keyword {rank}" if rank <= listed else f"candidate {rank}, below the top {listed}"
        )
        reason += f"; it overlaps {better}." if better else "."
    weighting, evidence = scores.weighting, scores.evidence
    return {
        "term": shown[row],
        "reason": reason,
        "rank": rank,
        "count": int(scores.count[row]),
        "whole": int(batch.whole[row]),
        "n": int(evidence.found["n" if weighting and not scores.trees else "any_n"][row]),
        "N": evidence.tally.documents,
        "tf": float(scores.weights.tf[row]),
        "idf": float(scores.weights.idf[row]),
        "factors": scores.factors(row),
        "score": float(scores.score[row]),
        "formulas": (weighting.printed("tf"), weighting.printed("idf"))
        if weighting
        else ("f", smoothing.PRINTED),
    }


def _occurs(folded: str, record: Record, analyzer: Analyzer) -> bool:
    """As it is written, or inflected: 支える occurs in 支えた."""
    text = f"{record.title}\n{record.text}"
    return folded in fold(normalize(text).text) or any(
        token.base == folded for token in analyzer.tokens(text)
    )


def _why_no_candidate(
    term: str, record: Record, terms: list[str], analyzer: Analyzer | None
) -> str:
    folded = fold(normalize(term).text)
    if analyzer is None or not folded or not _occurs(folded, record, analyzer):
        return "it does not occur in this document."
    if analyzer.is_stop_word(term):
        return "it is a stop word."
    if holders := [other for other in terms if folded in fold(other)]:
        return f"it occurs only as a piece of {', '.join(sorted(holders)[:5])}."
    parts = analyzer(term)
    if len(parts) > 1:
        return (
            f"it is read as several terms: {', '.join(parts)}. List it in terms= to keep it whole."
        )
    words = " + ".join(f"{token.surface} ({token.pos})" for token in analyzer.tokens(term))
    return (
        f"it is read as {words}. Dates, amounts, addresses, honorifics and words outside"
        f" pos={list(analyzer.pos)} are no terms."
    )
