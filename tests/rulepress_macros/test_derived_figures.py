"""Every table and chart that is worked out from the rules, against plain enumeration."""

from fractions import Fraction
from functools import cache
from itertools import product
from math import floor

import pytest

from rulepress.characters.attempts import against_watcher, attempt
from rulepress.characters.character import sample_character
from rulepress.files import load_rulebook
from rulepress.files.folder import read_rules
from rulepress.mechanics.situation import Options
from rulepress.requests import answer
from rulepress.rules.claims import Claim
from rulepress.views import mechanics, sheets, tasks
from rulepress.views.verdicts import judge
from rulepress_macros.charts import subjects
from rulepress_macros.charts.values import HEAT_BANDS
from tests.support.sites import edit

THREE_D6 = [sum(faces) for faces in product(range(1, 7), repeat=3)]
D20 = range(1, 21)
SCORES = range(3, 19)


def share(totals, test):
    return Fraction(sum(map(test, totals)), len(totals))


def reaching(needed, totals=THREE_D6):
    return share(totals, lambda total: total >= needed)


def shown(chance, unit="%"):
    whole = floor(chance * 100 + Fraction(1, 2))
    if whole in (0, 100) and 0 < chance < 1:
        return f"{'>99' if whole else '<1'}{unit}"
    return f"{whole}{unit}"


@cache
def doubles_reach(needed):
    if needed <= 0:
        return Fraction(1)
    pairs = product(range(1, 7), repeat=2)
    return sum(
        (doubles_reach(needed - 2 * one) if one == other else one + other >= needed)
        * Fraction(1, 36)
        for one, other in pairs
    )


def cells(table):
    return [[getattr(cell, "text", cell) for cell in row.cells] for row in table.rows]


def amount(text):
    return int(text.replace("−", "-"))


def odds_table(book, key):
    rule = book.mechanics[key]
    return cells(rule.odds_table(book.scale(rule)))


@pytest.fixture
def under_burglar(rules):
    """The Burglar, rolling d100 under five times the score."""
    path = rules / "classes" / "burglar.toml"
    text = path.read_text(encoding="utf-8").replace('"ability_roll"', '"d100_under"')
    path.write_text(text, encoding="utf-8")
    return sample_character(load_rulebook(rules), "burglar")


def test_odds_by_amount_added(book):
    rows = odds_table(book, "ability_roll")
    assert [amount(row[0]) for row in rows] == list(range(20))
    for added, needs, on_3d6, on_d20 in rows:
        needed = 20 - amount(added)
        assert [needs, on_3d6, on_d20] == [
            f"{needed}+",
            shown(reaching(needed)),
            shown(reaching(needed, D20)),
        ]
    for added, _, chance in odds_table(book, "earlier_roll"):
        assert chance == shown(reaching(25 - amount(added)))


def test_criticals(book):
    rows = cells(book.mechanics["ability_roll"].further_tables()["criticals"])
    assert (rows[0][0], rows[-1][0]) == ("+0", "+28")
    for added, *chances in rows:
        failures = [1 - reaching(11 - amount(added), dice) for dice in (THREE_D6, D20)]
        successes = [reaching(30 - amount(added), dice) for dice in (THREE_D6, D20)]
        assert chances == [*map(shown, failures + successes)]


def test_rolling_under(book):
    for key, times in (("d20_under", 1), ("d100_under", 5)):
        assert odds_table(book, key) == [
            [str(score), f"≤{score * times}", f"{score * 5}%"] for score in SCORES
        ]


def test_saving_rolls(book):
    for score, first, second, *_ in odds_table(book, "saving_roll")[7:]:
        assert [first, second] == [shown(doubles_reach(goal - int(score))) for goal in (20, 25)]


def test_a_pools_successes_and_chart(book):
    pool = book.mechanics["pool"]
    rolls = list(product(range(1, 7), repeat=3))
    found = [sum(face >= 5 for face in faces) for faces in rolls]
    exactly = [Fraction(found.count(count), 216) for count in range(4)]
    assert cells(pool.further_tables()["successes"])[7] == ["3d6", *map(shown, exactly)]
    chart = subjects.outcomes(book, pool)
    stack = {one.name: one.values[chart.positions.index("3d6\n5")] for one in chart.series}
    ways = {"Botch": 1, "Failure": 63, "One success": 96, "More successes": 56}
    assert stack == pytest.approx({name: way / 2.16 for name, way in ways.items()})


def test_the_comparison_of_mechanics(book):
    lines = [
        [reaching(20 - score) for score in SCORES],
        [reaching(20 - score, D20) for score in SCORES],
        [1 - Fraction(2, 3) ** (3 if score >= 13 else 2) for score in SCORES],
        [reaching(21 - score) for score in SCORES],
        *[[Fraction(score, 20) for score in SCORES]] * 2,
        [doubles_reach(20 - score) for score in SCORES],
    ]
    table, chart = cells(mechanics.comparison(book)), subjects.comparison(book)
    assert [row[1:] for row in table] == [[shown(one, "") for one in line] for line in lines]
    assert [one.values for one in chart.series] == [
        tuple(float(one * 100) for one in line) for line in lines
    ]


@pytest.mark.parametrize(
    ("key", "values", "chance"),
    [
        ("ability_roll", {"score": 10, "bonus": 1, "modifier": -4}, reaching(11)),
        ("d20_under", {"score": 10}, Fraction(12, 20)),
        ("d100_under", {"score": 10}, Fraction(52, 100)),
        ("saving_roll", {"score": 10, "level": 1}, doubles_reach(8)),
    ],
)
def test_the_situational_modifier_helps(book, key, values, chance):
    assert book.form_check(book.mechanics[key], values, Options(2)).odds() == chance


def test_it_helps_a_save_too(burglar):
    assert attempt(burglar, "save", Options(2)).check.odds() == reaching(11, D20)


@pytest.mark.parametrize(
    "request_",
    [
        {"action": "roll_dice", "dice": "2d6=7"},
        {"action": "roll_form", "mechanic": "pool", "values": {}},
        {"action": "roll_aside", "mechanic": "saving_roll", "values": {}},
        {"action": "roll_hit_dice", "class": "burglar", "level": 2},
    ],
)
def test_a_roll_that_it_does_not_reach_says_so(book, request_):
    entry = answer(book, request_ | {"options": {"modifier": -2}})["entry"]
    assert "modifier does not apply" in entry["note"]
    assert not answer(book, request_)["entry"]["note"]


def test_rolling_under_multiplies_only_the_score(under_burglar):
    # Dexterity 13, a bonus of +2 at level 3, a task at −6.
    assert attempt(under_burglar, "stealth.open").check.odds() == Fraction(65 + 2 - 6, 100)
    assert attempt(under_burglar, "stealth.open", Options(-3)).check.needs == "≤58"


def test_the_modifier_is_not_the_watchers(burglar):
    check = against_watcher(burglar, "stealth.open", 12, 1, Options(2))
    assert check.odds() == reaching(20 - 13 - 2 + 6 - 2) * (1 - reaching(20 - 12 - 1 + 2))


def test_an_opposed_roll_says_what_its_chance_is_of(book):
    values = {"task": "stealth.open", "score": 10, "bonus": 0}
    request = {"action": "roll_form", "class": "burglar", "values": values, "typed": "1 1 1"}
    assert (
        "Seen, with no roll for the watcher. Chance of going unseen: 31%"
        in (answer(book, request)["entry"]["text"])
    )


def test_the_opposed_table(burglar):
    rows = cells(tasks.opposed(burglar))
    assert [int(row[0]) for row in rows] == list(range(10, 25, 2))
    for total, *chances in rows:
        assert chances == [
            shown(reaching(20 - int(total) - own) * (1 - reaching(20 - watcher - other)), "")
            for own, other in ((-2, -6), (-6, -2))
            for watcher in (9, 12, 15, 18)
        ]


def test_the_opposed_table_agrees_with_the_roller_under_a_multiplier(under_burglar):
    rows = cells(tasks.opposed(under_burglar))
    score, in_shadow, *_ = rows[rows.index(["Level 3: Stealth +2"]) + 1]
    chance = Fraction(50 + 2 - 2, 100) * (1 - Fraction(45 - 6, 100))
    assert (score, in_shadow) == ("10", shown(chance, ""))
    rolling = under_burglar.with_every_score(10)
    assert against_watcher(rolling, "stealth.shadow", 9, 0).odds() == chance


def test_success_by_level_and_score(burglar):
    rows = cells(tasks.success(burglar, burglar.rules.abilities["stealth"]))
    wanted = []
    for modifier in (-2, -6):
        wanted.append([f"Stealth at −{-modifier}"])
        for level in range(1, 13):
            chances = (reaching(20 - score - (level - 1) - modifier) for score in SCORES)
            wanted.append([str(level), *(shown(chance, "") for chance in chances)])
    assert rows == wanted


def test_the_samples_tasks_on_page_and_sheet(burglar):
    # Dexterity 13 and +2, so −2 needs 7 and −6 needs 11.
    stealth = burglar.rules.abilities["stealth"]
    assert [row[1:4] for row in cells(tasks.with_chances(burglar, stealth))] == [
        ["−2", "7+", shown(reaching(7))],
        ["−6", "11+", "50%"],
    ]
    printed = {row[0]: row[-2:] for row in cells(sheets.sheet(burglar).rolls)}
    assert printed["Sneak or hide in heavy shadow or cover"] == ["7+", shown(reaching(7))]
    assert printed["Save"] == ["13+", "40%"]


def test_charts_by_level(burglar):
    lines = subjects.ability_by_level(burglar, burglar.rules.abilities["stealth"]).series
    assert [one.values for one in lines] == [
        tuple(float(reaching(20 - 13 - gained - modifier) * 100) for gained in range(12))
        for modifier in (-2, -6)
    ]
    assert [one.values for one in subjects.bonuses(burglar).series] == [
        (0, 0, 2, 2, 2, 4, 4, 4, 6, 6, 6, 8),
        tuple(range(12)),
    ]
    (saves,) = subjects.skills_by_level(burglar).series
    assert saves.values == (30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 75, 75)


def test_the_heat_maps_bands(burglar):
    def band(chance):
        if chance in (0, 1):
            return "cannot fail" if chance else "cannot succeed"
        reached = [floor for floor in (25, 50, 75) if chance * 100 >= floor]
        return f"{reached[-1]}% or more" if reached else "under 25%"

    chart = subjects.heat(burglar, "stealth.open")
    assert [[HEAT_BANDS[value] for value in row.values] for row in chart.series] == [
        [band(reaching(26 - score - gained)) for score in SCORES] for gained in range(12)
    ]


def test_scores_that_the_dice_cannot_give_are_not_rolled(rules):
    (rules / "classes" / "burglar.toml").unlink()
    (rules / "claims.toml").unlink()
    edit(
        rules / "rulebook.toml", 'lowest = 3\nhighest = 18\ndice = "3d6"', "lowest = 1\nhighest = 3"
    )
    book, (problem,) = read_rules(rules)
    assert not book.scores.are_rolled
    assert (problem.place, problem.warning) == ("scores.dice", True)
    edit(rules / "rulebook.toml", "highest = 3", 'highest = 3\ndice = "none"')
    assert read_rules(rules)[1] == []


def test_a_column_cannot_pass_for_the_real_xp(rules):
    column = '[columns.xp]\nname = "Bounty"\nvalues = 7\n\n[columns.save]'
    edit(rules / "classes" / "burglar.toml", "[columns.save]", column)
    book, (problem,) = read_rules(rules)
    assert (problem.place, problem.warning) == ("columns.xp", True)
    assert judge(book, Claim("", class_="burglar", column="xp", level=2, value=1750)).holds
