import pytest

from jtfidf.display.text import table_lines


@pytest.mark.parametrize("two_columns", ["ab", "猫", "ｶﾞ", "か\u3099", "葛\U000e0100", "a\u200bb"])
def test_a_cell_is_padded_by_its_width_on_screen(two_columns):
    lines = table_lines(["term", "n"], [(two_columns, 1), ("半導体", 20)])
    assert list(lines) == ["term     n", f"{two_columns}       1", "半導体  20"]
