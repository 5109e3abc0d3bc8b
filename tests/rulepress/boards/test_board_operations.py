"""A board's pins and name, changed through the page's own request."""

from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulepress.boards.board import Board
from rulepress.boards.pins import LONGEST_NOTE, MOST_PINS, Pin
from tests.support import boards
from tests.support.characters import ask

_ids = count(1)


class Kept:
    def __init__(self, book, record=None):
        self.book, self.record = book, record

    def do(self, kind, value=None, **details):
        operation = {"id": f"{next(_ids):06}", "kind": kind, "value": value, **details}
        answer = ask(self.book, action="change_board", operation=operation, board=self.record)
        self.record = answer.get("record", self.record)
        return answer

    @property
    def titles(self):
        return "".join(one["title"] for one in boards.things(self.record, "pin"))

    @property
    def fields(self):
        return {key: one for key, one in self.record.items() if key not in ("_history", "_applied")}


@pytest.fixture
def kept(book):
    return Kept(book, boards.record("a", "b", "c"))


def test_the_first_pin_makes_a_board_and_is_not_made_twice(book):
    kept, wolf = Kept(book), {"address": "bestiary/#wolf", "title": "Wolf"}
    assert kept.do("pin", wolf)["message"] == "Pinned “Wolf”."
    assert (kept.record["version"], kept.record["name"]) == (1, "Tonight")
    again = kept.do("pin", wolf)
    assert (again["message"], again["step"]) == ("“Wolf” is on the board already.", None)
    kept.do("pin", wolf | {"roll": "bite"})
    assert kept.titles == "WolfWolf"


def test_an_operation_delivered_twice_counts_once(kept):
    for _ in range(2):
        kept.do("pin", {"title": "n"}, id="twice")
    assert kept.titles == "abcn"


@pytest.mark.parametrize(
    ("thing", "before", "order"),
    [
        ("pin3", "pin1", "cab"),
        ("pin3", "pin2", "acb"),
        ("pin1", "", "bca"),
        ("pin1", "pin2", "abc"),
    ],
)
def test_a_pin_moves_ahead_of_another_or_to_the_end(kept, thing, before, order):
    kept.do("move_pin", before, thing=thing)
    assert kept.titles == order


def test_two_pins_can_change_places_for_ever(kept):
    """Halving the gap between two ranks would run out of digits."""
    for _ in range(40):
        kept.do("move_pin", "pin2", thing="pin3")
        assert kept.titles == "acb"
        kept.do("move_pin", "pin3", thing="pin2")
        assert kept.titles == "abc"


def test_a_removed_pin_returns_to_its_place_with_its_note(kept):
    kept.do("write_note", "<b>Wet</b>", thing="pin2")
    removal = kept.do("unpin", thing="pin2")["step"]
    kept.do("pin", {"address": "d", "title": "d"})
    assert kept.do("undo", removal)["message"] == "Undone: Removed “b”."
    assert (kept.titles, kept.record["pin/pin2/note"]) == ("abcd", "<b>Wet</b>")
    assert kept.do("undo", removal) == {"error": "That has been undone already."}


def test_a_step_on_which_another_rests_says_which(kept):
    note = kept.do("write_note", "Wet", thing="pin2")["step"]
    kept.do("unpin", thing="pin2")
    assert "the removal of “b” came after it" in kept.do("undo", note)["error"]


def test_a_spell_of_typing_is_one_step(kept):
    for typed in ("W", "We", "Wet"):
        kept.do("write_note", typed, thing="pin1", burst="spell")
    (step,) = kept.record["_history"]
    assert step["changes"]["pin/pin1/note"] == [None, "Wet"]


def test_a_board_is_named_deleted_and_restored(kept):
    kept.do("name_board", " Marsh ")
    before = kept.fields
    assert kept.do("delete_board")["message"] == "Deleted the board “Marsh”."
    assert kept.fields == before | {"_deleted": True}
    kept.do("restore_board")
    assert kept.fields == before


def test_a_deleted_board_takes_nothing_until_it_is_back(kept):
    deletion = kept.do("delete_board")["step"]
    for kind, value in ("pin", {"address": "d"}), ("write_note", "Wet"), ("name_board", "Fen"):
        assert "has been deleted" in kept.do(kind, value, thing="pin1")["error"]
    kept.do("undo", deletion)
    kept.do("pin", {"address": "d", "title": "d"})
    assert kept.titles == "abcd"


@pytest.mark.parametrize(
    ("kind", "value", "thing", "words"),
    [
        ("name_board", "  ", "", "needs a name"),
        ("name_board", "n" * 101, "", "at most 100 characters"),
        ("name_board", 7, "", "must be text"),
        ("write_note", "n" * (LONGEST_NOTE + 1), "pin1", "at most 5,000 characters"),
        ("pin", "wolf", "", "cannot be pinned"),
        ("pin", {"address": ["wolf"]}, "", "must be text"),
        ("unpin", None, "pin9", "no longer on the board"),
        ("move_pin", "pin9", "pin1", "no longer on the board"),
        ("move_pin", ["pin2"], "pin1", "must be text"),
        ("juggle", None, "", "juggle"),
    ],
)
def test_what_is_refused_says_why(kept, kind, value, thing, words):
    answer = kept.do(kind, value, thing=thing)
    assert [*answer] == ["error"]
    assert words in answer["error"]


def test_a_full_board_and_a_newer_one_are_left_alone(book):
    full = Kept(book, boards.record(*map(str, range(MOST_PINS))))
    assert "holds 200 pins" in full.do("pin", {"address": "more"})["error"]
    newer = Kept(book, boards.record("a") | {"version": 2})
    assert "this site reads format 1" in newer.do("unpin", thing="pin1")["error"]


def test_a_damaged_field_or_history_does_not_cost_the_board(kept):
    kept.record |= {"pin/pin2/rank": "high", "pin/pin2/note": 7, "_history": [3]}
    assert Board(kept.record).one(Pin, "pin2") == Pin(id="pin2", address="b", title="b")
    assert kept.do("unpin", thing="pin1")["message"] == "Removed “a”."


def test_folds_in_a_row_are_one_step(book):
    kept = Kept(book, boards.record("a", "b"))
    for thing in ("pin1", "pin2"):
        kept.do("fold_pin", True, thing=thing, burst="folding")
    assert [one.is_folded for one in Board(kept.record).all(Pin)] == [True, True]
    assert len(kept.record["_history"]) == 1


_PLACE = st.integers(0, 9)
_KINDS = ["pin", "unpin", "move_pin", "fold_pin", "write_note", "name_board", "delete_board"]


@given(
    st.lists(st.tuples(st.sampled_from([*_KINDS, "restore_board"]), _PLACE, _PLACE), max_size=15)
)
def test_undoing_every_step_restores_the_record(book, acts):
    kept = Kept(book, boards.record("a", "b", "c"))
    states = [kept.fields]
    for kind, first, second in acts:
        ids = [one["id"] for one in boards.things(kept.record, "pin")] + [""]
        values = {
            "pin": {"address": "page/" * (second % 3), "title": str(second)},
            "move_pin": ids[second % len(ids)],
            "fold_pin": second % 2 == 0,
        }
        if kept.do(kind, values.get(kind, str(second)), thing=ids[first % len(ids)]).get("step"):
            states.append(kept.fields)
    assert kept.fields == states.pop()
    for step in reversed(kept.record.get("_history", [])):
        kept.do("undo", step["id"])
        assert kept.fields == states.pop()
    assert states == []
