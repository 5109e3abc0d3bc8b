"""Conditions on fields, as authors type them."""

from fractions import Fraction

import pytest

from rulepress.entries.entry import Entry, Field
from rulepress.entries.filters import filters_in
from rulepress.errors import RulepressError

ENTRIES = [
    Entry("Rat", {"HD": Field("1/4", Fraction(1, 4)), "Size": Field("Tiny")}),
    Entry("Orc", {"HD": Field("3+1", Fraction(3)), "Arms and armour": Field("Sword and shield")}),
    Entry(
        "Roc", {"HD": Field("1,200", Fraction(1200)), "Size": Field("Huge beast", None, ("Huge",))}
    ),
    Entry("Fog", {"HD": Field("varies")}),
]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("HD >= 3", "Orc Roc"),
        ("hd>3", "Roc"),
        ("HD ≤ 0.25", "Rat"),
        ("HD == 1/4", "Rat"),
        ("HD = 1,200", "Roc"),
        ("HD = 3–4", "Orc"),
        ("HD = 3+1", "Orc"),
        ("HD = varies or 3", "Orc Fog"),
        ("Size = huge", "Roc"),
        ("Size != Tiny", "Orc Roc Fog"),
        ("HD < 5 and Size = Tiny or Huge", "Rat"),
        ("HD > 0 and Arms and armour = Sword and shield", "Orc"),
    ],
)
def test_a_condition_keeps_what_it_says(text, kept):
    filters = filters_in(text)
    assert [one.name for one in ENTRIES if all(each.keeps(one) for each in filters)] == kept.split()


@pytest.mark.parametrize("text", ["", "HD", "HD >=", "= 3", "HD > many", "HD => 3", "HD < 1/0"])
def test_what_is_no_condition_is_refused(text):
    with pytest.raises(RulepressError, match="Write it as"):
        filters_in(text)
