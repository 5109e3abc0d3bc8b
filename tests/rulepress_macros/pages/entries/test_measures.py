"""A field's numbers, made comparable throughout its list."""

import pytest

from rulepress.entries.declaration import ListDeclaration
from rulepress.entries.filters import filter_of
from rulepress.text.words import Words
from rulepress_macros.pages.entries.faults import list_faults
from rulepress_macros.pages.entries.lists import Lists
from tests.support.entries import candidates

COINS = {"cp": 1, "sp": 10, "gp": 100}


def wares(costs, units=None, line="**Cost** {}"):
    pages = {f"{at}.md": f"# Ware {at}\n\n{line.format(one)}" for at, one in enumerate(costs)}
    declared = ListDeclaration(from_=(), shape="page", columns=("Cost",), units=units or {})
    return Lists({"wares": declared}, candidates(pages), Words("english"))


def entries(lists):
    return [one.entry for one in lists.find("wares").entries]


@pytest.mark.parametrize(
    ("costs", "units", "numbers", "unit"),
    [
        (["0,5 kg", "1,250 kg", "1.250 kg"], {}, [0.5, 1.25, 1250], "kg"),
        (["0.5 kg", "1,250 kg", "1.250 kg"], {}, [0.5, 1250, 1.25], "kg"),
        (["6 (27hp)", "2 (9pv)", "3 (13pv)"], {}, [6, 2, 3], ""),
        (["1 lb.", "2 lbs.", "3 lbs."], {}, [1, 2, 3], "lbs"),
        (["5cp", "2gp", "3gp"], {}, [None, 2, 3], "gp"),
        (["5 cp", "2 gp", "3 sp"], {}, [None] * 3, ""),
        (["5 cp", "2 GP", "3sp", "1 pp"], COINS, [5, 200, 30, None], "cp"),
        (["2 gp", "3 sp"], COINS, [200, 30], "cp"),
        (["30 ft.", "2 miles"], COINS | {"ft": 1, "mile": 5280}, [30, 10560], "ft"),
    ],
)
def test_numbers_are_in_one_unit_or_are_none(costs, units, numbers, unit):
    fields = [one.fields["Cost"] for one in entries(wares(costs, units))]
    assert ([one.number for one in fields], fields[1].unit) == (numbers, unit)


@pytest.mark.parametrize(("other", "number"), [(3, None), (900, 1250)])
def test_decimals_in_another_field_leave_a_figure_in_doubt_except_among_hundreds(other, number):
    lists = wares(["1,250", "2", other], line="**Cost** {}\n\n**Reach** 1,5")
    assert [one.fields["Cost"].number for one in entries(lists)] == [number, 2, other]


@pytest.mark.parametrize(("label", "line"), [("Cost", "**Cost** {}"), ("Level", "*Level {} hex*")])
@pytest.mark.parametrize(("wanted", "kept"), [("4", [0, 1]), ("> 6", [0, 2]), ("1-2", [])])
def test_a_range_meets_a_condition_on_any_part_of_it(label, line, wanted, kept):
    found = entries(wares(["3 a 7", "4", "9"], line=line))
    assert [at for at, one in enumerate(found) if filter_of(label, wanted).keeps(one)] == kept


def test_the_author_is_told_of_units_that_do_not_compare():
    def faults(units):
        return " ".join(map(str, list_faults(wares(["5 cp", "2 gp", "3 gp"], units), {})))

    assert "“Cost” mixes cp and gp" in faults({})
    assert "must be worth a number above 0" in faults({"cp": 0, "gp": 100})
    assert not faults(COINS)
