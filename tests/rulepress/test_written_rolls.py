"""Dice in the text, typed dice and attacks, as the tray asks for them."""

from fractions import Fraction
from itertools import product

import pytest

from rulepress.requests import answer

DAMAGE = {"dice": "1d6+2", "written": "1d6 + 2", "title": "Goblin: Scimitar"}


@pytest.fixture
def ask(book):
    def ask(action, dice, typed, more=None, **options):
        request = {"action": action, "dice": dice, "title": "Goblin", "typed": typed}
        reply = answer(book, request | {"options": options} | (more or {}))
        return reply.get("entry", reply)

    return ask


@pytest.mark.parametrize("action", ["roll_in_text", "roll_dice"])
@pytest.mark.parametrize(
    ("dice", "typed", "working", "verdict", "chance"),
    [
        ("2d6+1", "3 4", "+ 2 situation = 10", "Total 10", ""),
        ("1d6*10", "3", "+ 2 situation = 32", "Total 32", ""),
        ("2#d6", "3 4", "", "Totals 5 and 6", ""),
        ("d20>=15", "14", "14 + 2 situation = 16", "Success by 1", "40% (2/5)"),
        ("d20<=12", "13", "(12, +2 situation)", "Success by 1", "70% (7/10)"),
        ("d20<12", "14", "(12, +2 situation)", "Failure by 1", "65% (13/20)"),
        ("d6>d6", "3 3", "3 + 2 situation = 5", "Success by 1", "72% (13/18)"),
    ],
)
def test_the_modifier_helps_plain_dice(ask, action, dice, typed, working, verdict, chance):
    entry = ask(action, dice, typed, modifier=2)
    assert working in entry["working"]
    assert (entry["verdict"], entry["chance"], entry["note"]) == (verdict, chance, "")


@pytest.mark.parametrize(("dice", "chance"), [("d20+7", "(13/20)"), ("d20+4", "(1/2)")])
def test_an_attack_against_fifteen(ask, dice, chance):
    assert chance in ask("roll_attack", dice, "9", target="15")["chance"]


@pytest.mark.parametrize(("switch", "kept"), [("advantage", max), ("disadvantage", min)])
def test_an_attack_agrees_with_every_throw(ask, switch, kept):
    throws = list(product(range(1, 21), repeat=2))
    hits = [kept(throw) - 1 + 3 >= 15 for throw in throws]
    options = {switch: True, "modifier": 3, "target": 15}
    entries = [ask("roll_attack", "d20-1", f"{one} {two}", **options) for one, two in throws]
    assert [entry["success"] for entry in entries] == hits
    assert f"({Fraction(sum(hits), len(hits))})" in entries[0]["chance"]


@pytest.mark.parametrize(
    ("typed", "options", "verdict", "marks"),
    [
        ("16", {}, "Total 20", [""]),
        ("20", {}, "Total 24 · Natural 20", ["natural"]),
        ("20", {"target": "25"}, "Miss · Natural 20", ["natural"]),
        ("1", {"target": "0"}, "Hit · Natural 1", ["natural"]),
        ("20 7", {"disadvantage": True}, "Total 11", ["dropped", ""]),
        ("7", {"advantage": True, "disadvantage": True}, "Total 11", [""]),
    ],
)
def test_a_natural_is_marked_and_the_total_decides(ask, typed, options, verdict, marks):
    entry = ask("roll_attack", "d20+4", typed, **options)
    assert (entry["verdict"], [die["mark"] for die in entry["dice"]]) == (verdict, marks)


def test_an_attack_offers_its_damage(ask, book):
    (button,) = ask("roll_attack", "d20+4", "9", {"damage": [DAMAGE]})["buttons"]
    assert answer(book, button["request"] | {"typed": "5"})["entry"]["total"] == 7


def test_a_target_must_be_a_whole_number(ask):
    assert "must be a whole number" in ask("roll_attack", "d20", "9", target="1.5")["error"]


def test_dice_in_doubt_get_no_total(ask):
    entry = ask("roll_apart", ["d6", "d6"], "3 5", {"written": "d6+d6"})
    assert entry["text"] == "Goblin: [3, 5] d6+d6. 3 and 5. The book says how to read these dice."
    assert entry["total"] is None


@pytest.mark.parametrize(
    ("dice", "written", "typed", "text"),
    [
        ("max(d6,d6)", "d6+d6", "2 3", "[2 (dropped), 3] 3 on d6+d6 (higher of 2 and 3)."),
        ("max(d6,d6)", "d6+d6", "3 3", "[3, 3 (dropped)] 3 on d6+d6 (higher of 3 and 3)."),
        ("min(d6,d8)", "d6/d8", "2 3", "[2, 3 (dropped)] 2 on d6/d8 (lower of 2 and 3)."),
        ("d4-1 min 1", "d4 (min 1)", "1", "[1] 1 on d4 (min 1)."),
    ],
)
def test_a_choice_of_dice_shows_which_was_kept(ask, dice, written, typed, text):
    assert ask("roll_in_text", dice, typed, {"written": written})["text"] == f"Goblin: {text}"


@pytest.mark.parametrize("action", ["roll_in_text", "roll_dice"])
@pytest.mark.parametrize(
    ("dice", "typed", "options", "total", "chance"),
    [
        ("d20+5", "3 12", {"advantage": True}, 17, ""),
        ("d4+d20", "1 3 12", {"disadvantage": True}, 4, ""),
        ("d20+5", "3 12", {"advantage": True, "target": "16"}, 17, "75% (3/4)"),
        ("d20<=10", "3 12", {"advantage": True, "target": "20"}, 3, "75% (3/4)"),
    ],
)
def test_plain_dice_take_advantage_and_the_target(ask, action, dice, typed, options, total, chance):
    entry = ask(action, dice, typed, **options)
    assert (entry["total"], entry["chance"]) == (total, chance)
    assert entry["success"] == (True if chance else None)
    assert ("advantage" in entry["working"]) == ("d20" in dice)


@pytest.mark.parametrize(("action", "chance"), [("roll_dice", "58% (7/12)"), ("roll_in_text", "")])
def test_other_dice_meet_the_target_only_when_typed(ask, action, chance):
    entry = ask(action, "2d6", "3 4", advantage=True, target="8", modifier=1)
    assert (entry["total"], entry["chance"]) == (8, chance)
    assert "advantage" not in entry["working"]


def test_damage_takes_neither_advantage_nor_the_target(ask, book):
    (button,) = ask("roll_attack", "d20", "9", {"damage": [{"dice": "d20", "title": "Ram"}]})[
        "buttons"
    ]
    chosen = {"typed": "5", "options": {"advantage": True, "target": "15"}}
    assert answer(book, button["request"] | chosen)["entry"]["text"] == "Ram: [5] 5 on d20."


@pytest.mark.parametrize(("target", "chance"), [("30", "0%"), ("2", "100%")])
def test_a_certain_hit_or_miss_has_a_percentage(ask, target, chance):
    assert ask("roll_attack", "d20+4", "9", target=target)["chance"] == chance
