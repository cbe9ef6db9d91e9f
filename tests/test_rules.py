"""Every rule is needed, and does what its examples say."""

import re

import pytest
from support import snapshot

from jtfidf import Analyzer
from jtfidf.analysis.phrases.mentions import Role
from jtfidf.analysis.phrases.rules import RULES

BY_NAME = {rule.name: rule for rule in RULES}


def shown(marked):
    """A text's terms. <…> in it marks a term that the user lists."""
    analyzer, text = (
        Analyzer(terms=re.findall("<([一-鿿]+)>", marked)),
        re.sub("<([一-鿿]+)>", r"\1", marked),
    )
    tokens, mentions, *_ = analyzer.analyze([text])
    terms, parts = iter(analyzer(text)), []
    for first, after, role, is_aside in zip(
        mentions.first, mentions.after, mentions.role, mentions.is_aside, strict=True
    ):
        if role == Role.TERM:
            parts.append(f"({next(terms)})" if is_aside else next(terms))
        elif role == Role.SPANNING:
            start, end = (
                tokens.start[mentions.member[first]],
                tokens.end[mentions.member[after - 1]],
            )
            parts.append(f"[{text[start:end]}]")
    return "|".join(parts)


def results(rule):
    return {text: shown(text) for text in rule.examples}


@pytest.mark.parametrize("name", dict.fromkeys([*snapshot.saved()["rule names"], *BY_NAME]))
def test_the_rule_is_in_force(name):
    assert name in BY_NAME, f"The rule {name!r} is gone."
    assert results(BY_NAME[name]) == BY_NAME[name].examples


@pytest.mark.parametrize("name", BY_NAME)
def test_the_examples_fail_without_the_rule(name, monkeypatch):
    others = [rule for rule in RULES if rule.name != name]
    monkeypatch.setattr("jtfidf.analysis.analyzer.RULES", others)
    assert results(BY_NAME[name]) != BY_NAME[name].examples


def test_names_are_distinct():
    assert len(BY_NAME) == len(RULES) < 256
