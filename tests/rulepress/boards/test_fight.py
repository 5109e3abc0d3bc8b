from dataclasses import replace
from itertools import count

import pytest

from rulepress.boards.board import Board
from rulepress.boards.fighters import MOST_FIGHTERS, Fighter
from rulepress.boards.sharing import Copier
from rulepress.files.folder import read_rules
from rulepress.requests import answer
from rulepress.rules.fight import Fight
from rulepress.rules.rulebook import Rulebook
from rulepress.rules.scores import Scores
from tests.support import boards

BOOK = Rulebook({}, Scores(), fight=Fight(order="d6"))


class Table:
    """A board, and the log as the page would keep it."""

    def __init__(self):
        self.book, self.record, self.log, self.ids = BOOK, None, {}, count()

    def do(self, kind, who="", value=None, typed="", burst=""):
        thing = self[who].id if who else ""
        operation = {"id": f"{next(self.ids):03}", "kind": kind, "thing": thing, "value": value}
        message = {"board": self.record, "operation": operation | {"burst": burst}, "typed": typed}
        told = answer(self.book, {"action": "change_board", **message})
        self.record = told.get("record", self.record)
        self.log.pop(told.get("replaced"), None)
        if told.get("logged"):
            self.log[told["step"]] = told["logged"]["note"]
        return told

    def add(self, name, how_many=1, typed="", **figures):
        return self.do("add_fighters", "", {"name": name, "how_many": how_many, **figures}, typed)

    def __getitem__(self, name):
        return next(one for one in self.fighters if one.name == name)

    @property
    def fighters(self):
        return Board(self.record or {}).all(Fighter)

    @property
    def points(self):
        return {one.name: (one.hit_points, one.maximum) for one in self.fighters}

    @property
    def order(self):
        return ", ".join(one.name for one in self.fighters)

    @property
    def turn(self):
        return self.record.get("round"), *(one.name for one in self.fighters if one.has_turn)


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def four(table):
    for name in "ABCD":
        table.add(name, printed=5)
    return table


def test_each_rolls_its_own_hit_points_and_has_at_least_one(table):
    given = {"printed": 4, "dice": "2d6-3", "is_rolled": True}
    assert table.add("Goblin", 3, "3 4", **given) == {"prompt": "Goblin 2: Roll 2d6 more."}
    table.add("Goblin", 3, "3 4 1 1 6 6", **given)
    assert table.points == {"Goblin 1": (4, 4), "Goblin 2": (1, 1), "Goblin 3": (9, 9)}
    assert [*table.log.values()] == [
        "Goblin 1 to Goblin 3 joined the fight. Hit points (2d6−3): 4, 1 and 9."
    ]


def test_dice_can_say_how_many_and_leave_the_trays_result_in_view(table):
    assert table.add("Rat", "1d4-1", "1") == {"error": "1d4−1 came to 0, so nobody joins."}
    assert "holds 60" in table.add("Rat", "d100", "61")["error"]
    logged = table.add("Rat", "1d4-1", "3", printed=2)["logged"]
    assert table.points == {"Rat 1": (2, 2), "Rat 2": (2, 2)}
    assert logged["note"].startswith("How many (1d4−1): 2. ")
    assert logged["quiet"]


def test_numbers_go_on_from_those_of_the_same_name(table):
    table.add("Wolf (dire)", printed=11, dice="2d8+2")
    table.add("wolf (dire)", 2, dice="7")
    table.add("Wolf", typed="5", dice="d8")
    assert [*table.points.items()] == [
        ("Wolf (dire)", (11, 11)),
        ("wolf (dire) 2", (7, 7)),
        ("wolf (dire) 3", (7, 7)),
        ("Wolf", (5, 5)),
    ]


def test_one_without_hit_points_stands_until_they_are_typed(table):
    table.add("Shade")
    assert not table["Shade"].is_fallen
    assert table.do("damage_fighter", "Shade", 1)["error"] == "Type the hit points of Shade first."
    table.do("write_hit_points", "Shade", "8")
    table.do("damage_fighter", "Shade", 3)
    table.do("write_maximum", "Shade", "10")
    assert table.points == {"Shade": (7, 10)}


def test_hit_points_stop_at_nothing_and_at_the_maximum(four):
    assert four.do("damage_fighter", "A", 9)["message"] == "A takes 9 damage: 5 → 0. A falls."
    four.do("heal_fighter", "A", 2)
    assert four.points["A"] == (2, 5)
    four.do("heal_fighter", "A", 20)
    assert four.points["A"] == (5, 5)


def test_the_taps_of_one_blow_are_logged_once_and_blows_undo_in_any_order(four):
    four.log.clear()
    first = [four.do("damage_fighter", "A", 1, burst="x") for _ in range(3)][-1]
    four.do("damage_fighter", "A", 1)
    assert [*four.log.values()] == ["A takes 3 damage: 5 → 2.", "A takes 1 damage: 2 → 1."]
    four.do("undo", value=first["step"])
    assert four.points["A"] == (4, 5)


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        (("add_fighters", "", {"name": "E", "printed": 3}), "E joined the fight. Hit points: 3."),
        (
            ("add_fighters", "", {"name": "E", "printed": 3, "how_many": 2}),
            "E 1 and E 2 joined the fight. Hit points: 3 each.",
        ),
        (("damage_fighter", "B", 1), "B has no hit points left."),
        (("heal_fighter", "A", 1), "A is unhurt."),
        (("heal_fighter", "B", 2), "B heals 2: 0 → 2."),
        (("move_fighter", "A"), "A is first already."),
        (("move_fighter", "D", {"is_later": True}), "D is last already."),
        (("move_fighter", "C"), "C now goes before B."),
        (("move_fighter", "C", {"is_later": True}), "C now goes after D."),
    ],
)
def test_what_the_reader_is_told(four, change, sentence):
    four.do("damage_fighter", "B", 5)
    told = four.do(*change)
    assert (told.get("message") or told["error"]) == sentence


def test_order_is_by_the_books_dice_and_a_tie_stands_as_it_was(four):
    four.do("roll_order", typed="2 5 2 6")
    assert (four.order, four.turn) == ("D, B, A, C", (1, "D"))
    four.book = replace(BOOK, fight=Fight(order="d6", lowest_first=True))
    four.do("roll_order", value={"dice": "d20+1"}, typed="20 9 15 1")
    assert [(one.name, one.initiative) for one in four.fighters] == [
        ("C", 2),
        ("B", 10),
        ("A", 16),
        ("D", 21),
    ]


def test_newcomers_join_their_kind_or_roll_and_take_nobodys_turn(table):
    table.add("Rat", 2)
    table.add("Ogre")
    table.do("roll_order", value={"is_by_kind": True}, typed="4 2")
    table.do("next_turn")
    table.add("Rat")
    table.add("Bat")
    table.do("roll_order", value={"is_by_kind": True, "is_for_newcomers": True}, typed="6")
    assert (table.order, table.turn) == ("Bat, Rat 1, Rat 2, Rat 3, Ogre", (1, "Rat 2"))


def test_order_by_hand(four):
    four.do("next_turn")
    for name, typed in ("C", "7"), ("D", "12"), ("A", "7"):
        four.do("write_initiative", name, {"typed": typed})
    assert (four.order, four.turn) == ("D, C, A, B", (1, "D"))
    four.do("next_turn")
    four.do("move_fighter", "C", {"is_later": True})
    assert (four.order, four.turn) == ("D, A, C, B", (1, "A"))
    four.do("move_fighter", "B")
    assert (four.order, four.turn) == ("D, A, B, C", (1, "A"))
    four.do("move_fighter", "B")
    assert (four.order, four.turn) == ("D, B, A, C", (1, "B"))


def test_turns_pass_over_the_fallen_and_count_rounds(four):
    four.do("add_character", value={"name": "Ada", "character": "ada"})
    four.do("damage_fighter", "B", 5)
    turns = []
    for down in [[]] * 4 + [["ada"]] * 4:
        four.do("next_turn", value={"down": down})
        turns.append(four.turn)
    assert turns == [
        *((1, name) for name in ("A", "C", "D", "Ada")),
        *((2, name) for name in "ACD"),
        (3, "A"),
    ]


@pytest.mark.parametrize(("turns", "gone", "then"), [(2, "B", (1, "C")), (4, "D", (2, "A"))])
def test_removing_the_one_whose_turn_it_is_passes_it_on(four, turns, gone, then):
    for _ in range(turns):
        four.do("next_turn")
    four.do("remove_fighter", gone)
    assert four.turn == then


@pytest.mark.parametrize(
    "change",
    [
        ("add_character", "", {"name": "Ada", "character": "ada"}),
        ("add_fighters", "", {"name": "A", "how_many": 2}),
        ("clear_fallen",),
        ("damage_fighter", "A", 9),
        ("end_fight",),
        ("heal_fighter", "B", 1),
        ("move_fighter", "C"),
        ("name_fighter", "A", "Chief"),
        ("next_turn",),
        ("note_fighter", "A", "prone"),
        ("remove_fighter", "A"),
        ("roll_order", "", None, "1 2 3"),
        ("write_hit_points", "A", "2"),
        ("write_initiative", "D", {"typed": "3"}),
        ("write_maximum", "A", "9"),
    ],
    ids=lambda change: change[0],
)
def test_every_change_is_logged_once_and_can_be_undone(four, change):
    four.do("damage_fighter", "B", 5)
    four.do("next_turn")
    before, logged = (four.fighters, four.turn), len(four.log)
    step = four.do(*change)["step"]
    assert (four.fighters, four.turn) != before
    assert len(four.log) == logged + 1
    four.do("undo", value=step)
    assert (four.fighters, four.turn) == before


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("add_fighters", "", {"name": " "}), "needs a name"),
        (("add_fighters", "", {"name": ["x"]}), "must be text"),
        (("add_fighters", "", {"name": "x", "how_many": MOST_FIGHTERS}), "holds 60"),
        (("add_fighters", "", {"name": "x", "how_many": 0}), "from 1 to 60"),
        (("add_fighters", "", {"name": "x", "dice": "2d6>3"}), "dice alone"),
        (("add_fighters", "", "x"), "cannot be read"),
        (("damage_fighter", "A", "lots"), "whole number"),
        (("note_fighter", "A", "x" * 201), "200 characters"),
        (("write_initiative", "A", {"typed": "soon"}), "whole number"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(four, change, words):
    before = four.record
    assert words in four.do(*change)["error"]
    assert four.record == before


def rules(folder, fight):
    track = '[character.grit]\nkind = "track"\nname = "Grit"\nmaximum = 6'
    (folder / "rulebook.toml").write_text(f"format = 1\n{track}\n[fight]\n{fight}\n")
    return read_rules(folder)


def test_a_board_keeps_dice_for_the_order_only_while_they_are_not_the_books(tmp_path):
    table = Table()
    table.book = rules(tmp_path, 'order = "d6"')[0]
    table.add("Rat")
    for dice, kept in (("d6", None), ("d20", "d20"), ("d6", None)):
        assert dice in table.do("roll_order", value={"dice": dice}, typed="3")["message"]
        assert table.record.get("order_dice") == kept


def test_a_blow_comes_off_the_track_that_the_book_names_and_stops_at_its_ends(tmp_path):
    book, record = rules(tmp_path, 'track = "grit"')[0], {"version": 1, "class": "", "grit": 4}
    for step, (by, left) in enumerate([(-9, 0), (2, 2), (9, 6)]):
        shift = {"id": step, "kind": "shift", "key": "grit", "value": by, "stops_at_ends": True}
        told = answer(book, {"action": "change", "character": record, "operation": shift})
        record = told["record"]
        seen = answer(book, {"action": "view_fight", "characters": {"a": record}})["characters"]
        assert (seen["a"]["hit_points"], seen["a"]["is_fallen"]) == (left, left == 0)
        board = boards.record(fighter=[{"name": "Ada", "character": "a"}])
        copy = Copier(book, {"a": record}).copy_of(board, has_notes=False, has_fight=True)
        (sent,) = copy["fighters"]
        assert (sent.get("hit_points", 0), sent["maximum"]) == (left, 6)


@pytest.mark.parametrize("line", ['order = "fast"', 'track = "grid"'])
def test_an_author_is_told_of_a_mistake(tmp_path, line):
    book, (problem,) = rules(tmp_path, line)
    assert (book, problem.at) == (None, f"fight.{line[:5]}")
