import numpy as np
import pytest
from support import snapshot

import jtfidf
from jtfidf.ranking import signals


def test_the_analysis_changes_only_with_its_version():
    old, new = snapshot.saved(), snapshot.current()
    assert old["version"] == new["version"], "Run: python tests/support/snapshot.py"
    assert snapshot.changes(old, new) == [], "Raise RULES_VERSION, or saved files will disagree."


def test_every_signal_is_described_once():
    assert len(set(signals.NAMES)) == len(signals.NAMES)
    assert {each.group for each in signals.SIGNALS} == set(signals.GROUPS)
    assert all(each.meaning for each in signals.SIGNALS)


@pytest.mark.parametrize("value", [-1, 64, 256])
def test_a_signal_out_of_range_is_refused_by_name(value, monkeypatch):
    wrong = signals.Signal("wrong", "length", "", lambda m: np.full(len(m.count), value))
    monkeypatch.setattr(signals, "OF_DOCUMENT", [*signals.OF_DOCUMENT, wrong])
    with pytest.raises(OverflowError, match="'wrong'"):
        jtfidf.keywords("猫")
