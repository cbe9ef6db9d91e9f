"""Finding a term among a document's rows, and saying how it was scored."""

from functools import lru_cache

import numpy as np

from jtfidf.analysis.links.linker import REASONS
from jtfidf.analysis.names.kinds import KINDS
from jtfidf.analysis.reasons import rule_name
from jtfidf.core.arrays import Ints
from jtfidf.ranking.explanation import Explanation
from jtfidf.ranking.rankings import Ranking
from jtfidf.ranking.scores import Scores
from jtfidf.weighting import smoothing


@lru_cache(maxsize=1)
def _scored(ranking: Ranking) -> tuple[Scores, Ints]:
    """With all listed rows, best first. The next document to explain is mostly of the same part."""
    scores = ranking.scores()
    return scores, scores.best(None, ranking.method.kinds)


def explain(term: str, ranking: Ranking, document: int, listed: int) -> Explanation:
    """`listed` is how many keywords the user was given."""
    (records, batch), source, (scores, best) = ranking.part, ranking.source, _scored(ranking)
    keys = source.keys_of(term)
    rows = (batch.document == document).nonzero()[0]
    shown = dict(zip(rows.tolist(), batch.terms(rows, records), strict=True))
    keyed = [row for row in batch.rows_of(keys).tolist() if row in shown]
    own = slice(*ranking.best.bounds[document : document + 2])
    shown |= zip(ranking.best.row[own].tolist(), ranking.best.term[own], strict=True)
    matches = [row for row, spelling in shown.items() if spelling == term] or keyed
    if not matches or not scores.count[row := max(matches, key=scores.score.__getitem__)]:
        terms = [shown[row] for row in rows[batch.whole[rows] > 0].tolist()]
        return Explanation(term, source.why_no_term(term, records[document], terms))

    order = best[batch.document[best] == document].tolist()
    rank = order.index(row) + 1 if row in order else None
    better = ", ".join(shown[other] for other in scores.overlapped_by(row).tolist())
    kind = KINDS[batch.kind[row]]
    if rank is None and scores.is_listed[row]:
        reason = f"not listed, since its kind is {kind}."
    elif rank is None and batch.asides[row] == batch.count[row]:
        holders = [
            shown[other]
            for other in batch.outer[batch.inner == row].tolist()
            if batch.free[other] > batch.whole[other]
        ]
        place = ", ".join(holders) or "links, credits or labels, or as a role or a source"
        reason = f"not listed, since it occurs only in {place}."
    elif rank is None:
        reason = f"not listed beside {better}, since the shorter occurs only inside the longer."
    else:
        reason = (
            f"keyword {rank}" if rank <= listed else f"candidate {rank}, below the top {listed}"
        )
        reason += f"; it overlaps {better}." if better else "."
    weighting, evidence = scores.weighting, scores.evidence
    return Explanation(
        term=shown[row],
        reason=reason,
        rank=rank,
        count=int(scores.count[row]),
        whole=int(batch.whole[row]),
        n=int(evidence.counted["n" if weighting and not scores.trees else "any_n"][row]),
        N=evidence.tally.documents,
        tf=float(scores.weights.tf[row]),
        idf=float(scores.weights.idf[row]),
        factors=scores.factors(row),
        score=float(scores.score[row]),
        formulas=(weighting.printed("tf"), weighting.printed("idf"))
        if weighting
        else ("f", smoothing.PRINTED),
        rule=rule_name(batch.rule[row]) if batch.free[row] else None,
        kind=kind,
        merged={
            alias: REASONS[why]
            for alias, why in batch.aliases(np.array([row]), records).get(0, {}).items()
        },
    )
