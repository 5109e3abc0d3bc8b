import pytest

from rulepress.rules.hit_points import die_behind, hit_points_in

NONE = (None, None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("7 (2d6)", (7, "2d6")),
        ("135 (18d10 + 36)", (135, "18d10+36")),
        ("5 (2d6 − 2)", (5, "2d6-2")),
        ("2d8+2 (11)", (11, "2d8+2")),
        ("9 (2W8)", (9, "2d8")),
        ("22", (22, None)),
        ("1,200", (1200, None)),
        ("6 HP", (6, None)),
        ("3d6", (None, "3d6")),
        ("30; Weaknesses fire 5", (30, None)),
        ("7 (2d6+20)", (7, None)),
        *(
            (text, NONE)
            for text in (
                *("3 to 7", "3-7", "1/2", "8/12", "2d8 per head", "8 (per head)", "8 (2d8) each"),
                *("1.5", "0", "-3", "2 4", "1 2d6", "0d6", "2d0", "half its summoner's", "", "()"),
            )
        ),
    ],
)
def test_a_field_of_hit_points(text, expected):
    assert hit_points_in(text) == expected


@pytest.mark.parametrize(
    ("text", "on_a_d8", "with_no_die"),
    [
        ("3", (None, "3d8"), NONE),
        ("2**", (None, "2d8"), NONE),
        ("3+1* (14hp)", (14, "3d8+1"), (14, None)),
        ("1–1 (3 pv)", (3, "1d8-1"), (3, None)),
        ("2 (hp 11)", (11, "2d8"), (11, None)),
        ("½* (2hp)", (2, None), (2, None)),
        ("1/2 (1d4)", (None, "1d4"), (None, "1d4")),
        ("1hp", (1, None), (1, None)),
        ("3 (3d6)", (None, "3d6"), (None, "3d6")),
        ("2d10+2 (13 hp)", (13, "2d10+2"), (13, "2d10+2")),
        *(
            (text, NONE, NONE)
            for text in ("½", "3-7", "3 to 7 (13hp)", "8/12 (36/54hp)", "5 (8hp per HD)", "3 (14)")
        ),
    ],
)
def test_a_field_of_hit_dice(text, on_a_d8, with_no_die):
    assert hit_points_in("", text, "d8") == on_a_d8
    assert hit_points_in("", text) == with_no_die


def test_both_fields_together():
    assert hit_points_in("11", "2d8 + 2") == (11, "2d8+2")
    assert hit_points_in("11", "2", "d8") == (11, "2d8")
    assert hit_points_in("40", "2", "d8") == (40, None)
    assert hit_points_in("8 per head", "5", "d8") == NONE


@pytest.mark.parametrize(
    ("fields", "die"),
    [
        (["1 (4hp)", "3+1 (14hp)", "6* (27hp)", "½ (2hp)"], "d8"),
        (["1 (4hp)", "2 (7hp)", "4 (14hp)"], "d6"),
        (["1 (4hp)", "2 (9hp)"], None),
        (["1 (4hp)", "1 (4hp)", "1 (4hp)"], None),
        (["1 (7hp)", "2 (5hp)", "3 (20hp)"], None),
        (["1", "2*", "3+1"], None),
    ],
)
def test_the_die_is_the_only_one_whose_averages_are_printed(fields, die):
    assert die_behind(("", one) for one in fields) == die
