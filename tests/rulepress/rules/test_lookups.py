import pytest

from rulepress.rules.lookups import Lookup


@pytest.mark.parametrize(
    ("keys", "label"),
    [
        (["4", "+4", " 4 "], "4"),
        (["4-5", "4 – 5", "4to5", "4 TO 5", "+4-+5", "4..5", "4\u20125"], "4–5"),
        (["-3--1", "−3 to −1", "-3 - -1"], "−3 to −1"),
        (["18+", "18 or more", "18ormore", "≥18", ">= 18", ">17"], "18+"),
        (["3 or less", "3orless", "3-", "<=3", "<4"], "3 or less"),
    ],
)
def test_a_row_is_written_as_a_random_tables_is(keys, label):
    assert [Lookup({key: 1}).labelled() for key in keys] == [{label: 1}] * len(keys)


@pytest.mark.parametrize("key", ["", "5-4", "many", "1d4", "1.5", "1-2-3"])
def test_anything_else_is_no_row(key):
    assert "is not a row" in str(list(Lookup({key: 1}).faults()))
