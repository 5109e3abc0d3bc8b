from dataclasses import replace

import pytest

from rulepress.random_tables.faults import faults
from tests.support.random_tables import readings


@pytest.mark.parametrize(
    ("rows", "setting", "expected"),
    [
        ("d10|;1-3|A;6-10|B", {}, [(1, "has no row for 4–5.")]),
        ("d%|;1-50|A;51-99|B", {}, [(2, "has no row for 100.")]),
        ("|;1|A;2|B;3|C;4|D;5|E", {"heading": "Eels (d6)"}, [(5, "has no row for 6.")]),
        ("d8|;1-5|A;5-8|B", {}, [(2, "has two rows for 5: 1–5 and 5–8.")]),
        ("2d6|;1|A;2-12|B", {}, [(1, "has a row for 1, which 2d6 cannot give.")]),
        ("2d6|;1-6|A;7-12|B", {}, [(1, "has a row for 1, which 2d6 cannot give.")]),
        ("d4|;1-4|A;5|B;6|C", {}, [(2, "has a row for 5–6, which d4 cannot give.")]),
        ("d66|;11-16|A;17|B;21-66|C", {}, [(2, "has a row for 17, which d66 cannot give.")]),
        (
            "d6|;1-2|A;3=4|B;5-6|C",
            {},
            [(1, "has no row for 3–4."), (2, "has “3=4” among its numbers.")],
        ),
        (
            "d6|;1-4|A;6-5|B",
            {},
            [(1, "has no row for 5–6."), (2, "has a range that runs backwards: 6–5.")],
        ),
        ("d4 + rank|;1-4|A;5|B;7|C", {}, [(2, "has no row for 6.")]),
        ("d2|;1|A;2|B;1|C;2|D", {}, [(3, "has two rows for 1–2.")]),
        ("2d4|;3-5|A;6+|B", {}, [(1, "has no row for 2.")]),
        ("d4+|;2-3|A;4-7|B", {}, []),
        ("d66|;11-26|A;31-66|B", {}, []),
        ("d4|;0 or less|A;1-4|B;5+|C", {}, []),
        ("d4|;1-4|A;5|B", {"before": "Add 1 at night."}, []),
        ("d4|;1-4|A;5|B", {"declared": "d4 + modifier"}, []),
    ],
)
def test_faults_and_their_rows(rows, setting, expected):
    (reading,) = readings(rows, **setting)
    found = [fault for _, fault in faults(reading, lambda place: place[0])]
    assert [(fault.at, fault.what) for fault in found] == [
        (row, f"The table {what}") for row, what in expected
    ]


def test_a_fault_names_its_table_and_the_totals_that_an_erratum_would():
    (reading,) = readings("d6|;1-3|A;5-6|B")
    ((totals, fault),) = faults(reading, lambda place: f"row {place[0] + 1}")
    assert totals == (4, 4)
    assert str(fault).startswith("row 2: The table has no row for 4. Add a row for 4")
    named = replace(reading, table=replace(reading.table, name="Weather"))
    assert faults(named, lambda _: None)[0][1].what == "“Weather” has no row for 4."
