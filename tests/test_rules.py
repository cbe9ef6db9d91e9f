"""Every rule is needed, and does what its examples say."""

import pytest
from support import snapshot

from jtfidf import Analyzer
from jtfidf.analysis.phrases.rules import RULES

BY_NAME = {rule.name: rule for rule in RULES}


def results(rule):
    return {text: "|".join(Analyzer()(text)) for text in rule.examples}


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
