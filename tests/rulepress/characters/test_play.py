from dataclasses import replace
from fractions import Fraction

from rulepress import TypedDice
from rulepress.characters.advancement import award, roll_hit_points
from rulepress.characters.attempts import against_watcher, attempt, attempts
from rulepress.characters.summary import cautions
from rulepress.mechanics.situation import Options
from rulepress.text.rolls import verdict, working


def scored(character, **scores):
    return replace(character, scores=character.scores | scores)


def test_the_twenty_tasks_as_published(burglar):
    rules = burglar.rules
    modifiers = {
        key: [task.modifier for task in one.tasks.values()] for key, one in rules.abilities.items()
    }
    assert modifiers == {
        "climbing": [-2, -2, -6],
        "eavesdrop": [-2, -4, -6],
        "legerdemain": [-2, -6, -2, -6, -2, -2, -4, -6],
        "perceive": [-2, -6, -2, -6],
        "stealth": [-2, -6],
    }
    assert [task.feet_per_round for task in rules.abilities["climbing"].tasks.values()] == [
        12,
        8,
        6,
    ]


def test_climbing_takes_the_higher_score_and_alone_suffers_from_a_load(burglar):
    strong = scored(burglar.at_level(1), str=17, dex=10)
    light, loaded = attempts(strong), attempts(strong.with_value("encumbered", True))
    assert light["climbing.rope"].check.needed == 20 - 17 + 2
    changed = {
        key: loaded[key].check.needed - light[key].check.needed
        for key in light
        if loaded[key] != light[key]
    }
    assert changed == dict.fromkeys(("climbing.rope", "climbing.incline", "climbing.sheer_face"), 2)


def test_the_working_is_labelled(burglar):
    check = attempt(
        scored(burglar.at_level(7), dex=16), "legerdemain.trapped_lock", Options(modifier=-3)
    ).check
    assert working(check.resolve(TypedDice([1, 2, 3]))) == (
        "6 on 3d6 + 16 Dexterity + 6 class bonus − 6 task − 3 situation = 19, needing 20 or more"
    )


def test_going_unseen(burglar):
    # The sneak needs 11 on the dice (1/2); the watcher needs 12 (3/8).
    check = against_watcher(scored(burglar.at_level(1), dex=15), "stealth.open", 10, 0)
    assert check.odds() == Fraction(1, 2) * Fraction(5, 8)
    assert len(check.resolve(TypedDice([1, 1, 1])).steps) == 1
    assert verdict(check.resolve(TypedDice([6, 6, 6, 4, 4, 3]))) == "Unseen"
    assert verdict(check.resolve(TypedDice([6, 6, 6, 4, 4, 4]))) == "Seen"


def test_eligibility(burglar):
    assert cautions(scored(burglar, dex=10)) == []
    assert "Dexterity 10 or more" in cautions(scored(burglar, dex=9))[0]


def test_hit_points_are_at_least_one(burglar):
    assert roll_hit_points(burglar.at_level(2), TypedDice([1, 1])).character.maximum("hp") == 1


def test_an_award_over_two_levels_adds_a_die_and_a_flat_point(burglar):
    wounded = scored(burglar.at_level(8), dex=13).with_value("hp", 10).with_value("max_hp", 20)
    change = award(wounded, 140_000, TypedDice([5]))
    grown = change.character
    assert (grown.xp, grown.level) == (117_000 + 161_000, 10)
    assert (grown.current("hp"), grown.maximum("hp")) == (15, 25)
    assert "Save 8 → 6" in change.message
    assert "Guild" in change.message
