import pytest

from rulepress.prose.forms import form_fault
from rulepress.prose.mentions import mentions
from rulepress.random_tables.results import read_cell

HIGHER = {"dX+dX": "2dXkh1", "NzX": "NdX"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("claws 1d4/1d4, tail (d8) or 2d6 + 1.", ["1d4", "1d4", "d8", "2d6 + 1"]),
        ("3d6 × 1,000 gp, d6hp, 2×d4, 4d6kh3!", ["3d6 × 1,000", "d6", "d4", "4d6kh3"]),
        ("on 1–2 on a d6, 2-in-6, a 1 in 8 chance", ["1-2 on d6", "2-in-6", "1 in 8"]),
        ("1d6 - 3 eels, or 1d6 - 1 damage, or 1d6-2", ["1d6", "1d6 - 1", "1d6-2"]),
        ("d6+STR, 1d8+2d4, d%, 2W6, 4dF", ["d6", "1d8+2d4", "d%", "2d6", "4dF"]),
        ("1d6², 2d4+1¹", ["1d6", "2d4+1"]),
        ("Roll a D20; axe (D8); 2D6", ["D20", "D8", "2D6"]),
        (
            "4d6, drop the lowest; 3d8 (keeping the best two); d6, take the best",
            ["4d6dl1", "3d8kh2", "d6"],
        ),
        ("D10 W11 P12, room D4, a 3D map, 3d art", []),
        ("example.org/d20, old-d6.png, #d4d4d4, d20-based, two d6s, d13", []),
        ("1 in 10 people, 9-in-6, 5000d6, 1d6.5, 0d6", []),
    ],
)
def test_dice_in_text(text, expected):
    assert [mention.notation for mention in mentions(text, {})] == expected


def test_a_books_own_forms_come_first():
    found = mentions("claws (d8 + D8), d6+d6+1, d8+d6, d1+d10, 3z6", HIGHER)
    assert [one.notation for one in found] == ["2d8kh1", "2d6kh1+1", "d8+d6", "d10", "3d6"]


def test_a_faulty_form_is_explained():
    assert [form_fault(*form) for form in HIGHER.items()] == [None, None]
    assert "uses Y" in form_fault("dX", "dY")
    assert "needs a letter" in form_fault("X", "dX")
    assert "as in 4d6kh3" in form_fault("dX", "2dXk")


@pytest.mark.parametrize(
    ("text", "again", "times"),
    [
        ("Roll again", True, 1),
        ("Reroll.", True, 1),
        ("Roll twice more on this table. Both happen.", True, 2),
        ("An eel, and roll three times (ignoring this)", True, 3),
        ("Roll twice on Boats", False, 2),
        ("If you rest, roll again.", False, 1),
        ("You may roll again.", False, 1),
        ("Lucky: roll twice and keep the higher.", False, 1),
        ("Reroll any dice.", False, 1),
        ("A bread roll.", False, 1),
    ],
)
def test_orders_to_roll_again(text, again, times):
    cell = read_cell(text, (0, 0), {})
    assert (cell.again, cell.times) == (again, times)


def test_only_amounts_are_rolled_with_their_row():
    cell = read_cell("d4 eels, an oar (d6), 1d8 fire damage, 2-in-6 to flee", (0, 0), {})
    assert [mention.notation for mention in cell.dice] == ["d4"]
