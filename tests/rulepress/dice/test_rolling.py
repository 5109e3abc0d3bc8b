import pytest

from rulepress import RulepressError, TypedDice, requests, roll
from rulepress.text.rolls import working


def test_tied_dice_drop_only_as_many_as_asked():
    result = roll("4d6dh1", TypedDice([5, 5, 5, 2]))
    assert (result.total, [die.mark for die in result.dice].count("dropped")) == (12, 1)


def test_an_explosion_takes_more_dice():
    assert roll("2d6!", TypedDice([6, 2, 6, 3])).total == 17


def test_faces_may_be_run_together_where_they_cannot_be_a_total():
    assert roll("3d6", TypedDice.from_text("456")).total == 15
    with pytest.raises(RulepressError, match="cannot show 11"):
        roll("2d6", TypedDice.from_text("11"))


def test_the_working_keeps_its_brackets():
    assert working(roll("(1d4+1)*10-(1d6-2)", TypedDice([3, 5]))) == "(3 + 1) × 10 − (5 − 2) = 37"


@pytest.mark.parametrize(
    ("typed", "advice"), [("3 7 1", "cannot show 7"), ("3 x", "not a face"), ("3, 4", "1d6 more")]
)
def test_typed_dice_are_checked(typed, advice):
    with pytest.raises(RulepressError, match=advice):
        roll("3d6", TypedDice.from_text(typed))


@pytest.mark.parametrize(("notation", "total"), [("2d6cs>=5", 0), ("2d6kh1", 1), ("d66", 11)])
def test_eleven_is_two_dice_where_dice_are_not_added(notation, total):
    assert roll(notation, TypedDice.from_text("11")).total == total


@pytest.mark.parametrize(
    ("notation", "typed", "total"), [("3d6", "3+1 + 4", 8), ("d10", "0", 10), ("d%", "00", 100)]
)
def test_faces_as_dice_show_them_and_people_type_them(notation, typed, total):
    assert roll(notation, TypedDice.from_text(typed)).total == total


def test_eleven_is_two_dice_in_a_pool(book):
    values = {"difficulty": 5, "skilled": True, "bonus": False}
    request = {"action": "roll_form", "mechanic": "pool", "values": values, "typed": "11"}
    assert requests.answer(book, request)["entry"]["verdict"] == "Botch"
