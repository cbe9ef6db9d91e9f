"""Why the analysis did not make a term of something."""

import numpy as np

from jtfidf.analysis.analyzer import Analyzer
from jtfidf.analysis.phrases.rules import RULES
from jtfidf.analysis.words.folding import fold
from jtfidf.analysis.words.normalize import normalize

_HOLDERS_SHOWN = 5


def rule_name(number: int) -> str | None:
    return RULES[number - 1].name if number else None


def why_no_term(term: str, text: str, terms: list[str], analyzer: Analyzer) -> str:
    """`terms` are those that the text has."""
    folded = fold(normalize(term).text)
    if not folded or not _occurs(folded, text, analyzer):
        return "it does not occur in this document."
    if analyzer.is_stop_word(term):
        return "it is a stop word."
    if holders := sorted(other for other in terms if folded in fold(other)):
        return f"it occurs only as a piece of {', '.join(holders[:_HOLDERS_SHOWN])}."
    parts, rules = analyzer(term), _rules_applied(term, text, analyzer)
    by_rules = f" Rules that applied: {', '.join(rules)}." if rules else ""
    if len(parts) > 1:
        advice = "List it in terms= to keep it whole."
        return f"it is read as several terms: {', '.join(parts)}. {advice}{by_rules}"
    words = " + ".join(f"{token.surface} ({token.pos})" for token in analyzer.tokens(term))
    return (
        f"it is read as {words}. Dates, amounts, addresses, honorifics and words outside"
        f" pos={list(analyzer.pos)} are no terms.{by_rules}"
    )


def _occurs(folded: str, text: str, analyzer: Analyzer) -> bool:
    """As it is written, or inflected: 支える occurs in 支えた."""
    return folded in fold(normalize(text).text) or any(
        token.base == folded for token in analyzer.tokens(text)
    )


def _rules_applied(term: str, text: str, analyzer: Analyzer) -> list[str]:
    """To the words of the term where it first occurs."""
    analysis, written = analyzer.analyze([text]), normalize(term).text
    tokens = analysis.tokens
    if (start := tokens.normal.text.find(written)) < 0:
        return []
    numbers = analysis.token_rule[(tokens.end > start) & (tokens.start < start + len(written))]
    return [name for number in np.unique(numbers).tolist() if (name := rule_name(number))]
