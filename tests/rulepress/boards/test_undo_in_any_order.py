"""Whatever is undone, and in whatever order, the board keeps its rules."""

from random import Random

import pytest

from rulepress.boards.board import Board
from rulepress.boards.counters import MOST_COUNT, MOST_COUNTERS, Counter
from rulepress.boards.fighters import MOST_FIGHTERS, Fighter
from rulepress.boards.pins import MOST_PINS, Pin
from rulepress.boards.sharing import Copier
from rulepress.requests import answer
from tests.support import boards

WOLF = {"address": "wolf/", "title": "Wolf"}
ADA = {"name": "Ada", "character": "ada"}
GOBLIN = {"name": "Goblin", "printed": 7}
KINDS = {"pin": Pin, "fighter": Fighter, "counter": Counter}


class Play:
    def __init__(self, book, record=None):
        self.book, self.record, self.count = book, record or boards.record(), 0

    def do(self, kind, value=None, place=0):
        """To the thing at that place among those that the operation's name speaks of."""
        things = self.all(next((KINDS[word] for word in KINDS if word in kind), Fighter))
        thing = things[place % len(things)].id if things else ""
        self.count += 1
        operation = {"id": f"{self.count:03}", "kind": kind, "thing": thing, "value": value}
        message = {"action": "change_board", "board": self.record, "operation": operation}
        told = answer(self.book, message)
        self.record = told.get("record", self.record)
        return told

    def all(self, kind):
        return Board(self.record).all(kind)


def blows(*amounts):
    hits = [("damage_fighter" if one < 0 else "heal_fighter", abs(one)) for one in amounts]
    return [("add_fighters", GOBLIN), *hits]


@pytest.mark.parametrize(
    ("acts", "undone", "words"),
    [
        (blows(-5, 5), 1, "Goblin would have 12 of 7"),
        (blows(-5, 5, -6), 2, "Goblin would have −4 of 7"),
        ([("pin", WOLF), ("unpin",), ("pin", WOLF)], 1, "“Wolf” would be on the board twice"),
        ([("add_character", ADA), ("remove_fighter",), ("add_character", ADA)], 1, "fight twice"),
        ([*blows(), ("end_fight",), *blows()], 1, "two fighters would be called Goblin"),
        ([*blows(), *blows(), ("remove_fighter",), ("end_fight",)], 2, "fight has ended"),
        (
            [("add_counter",), *(("shift_counter", by * MOST_COUNT) for by in (1, -1, 1))],
            2,
            "would be at 1,999,998",
        ),
    ],
)
def test_an_undo_that_would_break_a_rule_says_which(book, acts, undone, words):
    play = Play(book)
    steps = [play.do(*act)["step"] for act in acts]
    assert words in play.do("undo", steps[undone])["error"]
    assert all("undone" in play.do("undo", step) for step in reversed(steps))


@pytest.mark.parametrize(
    ("group", "most", "removal", "addition"),
    [
        ("pin", MOST_PINS, "unpin", ("pin", WOLF)),
        ("fighter", MOST_FIGHTERS, "remove_fighter", ("add_fighters", GOBLIN)),
        ("counter", MOST_COUNTERS, "remove_counter", ("add_counter",)),
    ],
)
def test_an_undo_passes_no_limit(book, group, most, removal, addition):
    full = (KINDS[group](id=f"thing{place}") for place in range(most))
    play = Play(book, dict(Board(boards.record()).holding(*full).fields))
    step = play.do(removal)["step"]
    play.do(*addition)
    assert f"holds {most}" in play.do("undo", step)["error"]


@pytest.mark.parametrize(("undone", "left"), [(1, 6), (2, 1), (3, 5)])
def test_any_blow_is_undone_that_leaves_hit_points_within_their_ends(book, undone, left):
    play = Play(book)
    steps = [play.do(*act)["step"] for act in blows(-3, 2, -2, -1)]
    play.do("undo", steps[undone])
    assert play.all(Fighter)[0].hit_points == left


def test_namesakes_of_the_readers_making_and_old_faults_block_no_undo(book):
    play = Play(book, boards.record("a", "a"))
    acts = [*blows(), *blows(), ("name_fighter", "Goblin", 1), ("remove_fighter",)]
    steps = [play.do(*act)["step"] for act in acts]
    assert all("undone" in play.do("undo", step) for step in reversed(steps))


ACTS = [
    *blows(-1, -3, -5, -6, 2, 4, 5),
    *[("pin", WOLF), ("unpin",), ("add_character", ADA), ("remove_fighter",)] * 2,
    *[("next_turn",), ("move_fighter",), ("clear_fallen",), ("end_fight",)],
    *[("write_maximum", 3), ("write_hit_points", 9)],
    *[("add_counter", {"segments": 4}), ("shift_counter", 3), ("shift_counter", -2)],
    ("remove_counter",),
]


@pytest.mark.parametrize("seed", range(20))
def test_any_play_leaves_a_board_that_can_be_backed_up_whole(book, seed):
    play, chance = Play(book), Random(seed)
    play.do("add_fighters", GOBLIN)
    for _ in range(120):
        if (steps := play.record["_history"]) and chance.random() < 0.4:
            play.do("undo", chance.choice(steps[-6:])["id"])
        else:
            play.do(*chance.choice(ACTS), place=chance.randrange(2))
        fighters = play.all(Fighter)
        assert all(0 <= one.hit_points <= one.maximum for one in fighters)
        assert all(0 <= one.count <= 4 for one in play.all(Counter))
        assert len(play.all(Pin)) <= 1
        assert sum(one.character == "ada" for one in fighters) <= 1
        assert sum(one.has_turn for one in fighters) <= 1
        copier = Copier(book)
        copier.copy_of(play.record, has_notes=True, has_fight=True)
        assert copier.problems == []
