from itertools import count

import pytest

from rulepress.boards.board import Board
from rulepress.boards.counters import MOST_COUNTERS, Counter
from rulepress.requests import answer


class Table:
    """A board, and the log as the page would keep it."""

    def __init__(self):
        self.record, self.log, self.ids = None, {}, count()

    def do(self, kind, **rest):
        operation = {"id": f"{next(self.ids):03}", "kind": kind, **rest}
        told = answer(
            None, {"action": "change_board", "board": self.record, "operation": operation}
        )
        self.record = told.get("record", self.record)
        self.log.pop(told.get("replaced"), None)
        if told.get("logged"):
            self.log[told["step"]] = told["logged"]["note"]
        return told

    def add(self, name="", segments=0):
        return self.do("add_counter", value={"name": name, "segments": segments})["step"]

    @property
    def counts(self):
        return {one.name: one.count for one in Board(self.record).all(Counter)}


@pytest.fixture
def table():
    return Table()


def test_each_change_is_logged_once_and_undone(table):
    torches = table.add(" Torches ")
    table.do("write_counter", thing=torches, value="6")
    for _ in range(2):
        table.do("shift_counter", thing=torches, value=-1, burst="blow")
    table.do("name_counter", thing=torches, value="Oil")
    table.do("remove_counter", thing=torches)
    assert list(table.log.values()) == [
        "Added the counter “Torches”.",
        "Torches 0 → 6.",
        "Torches 6 → 4.",
        "“Torches” is now “Oil”.",
        "Removed “Oil”.",
    ]
    earlier = [{"Oil": 4}, {"Torches": 4}, {"Torches": 6}, {"Torches": 0}, {}]
    for step, counts in zip(reversed(table.log), earlier, strict=True):
        table.do("undo", value=step)
        assert table.counts == counts


@pytest.mark.parametrize("segments", [4, 6, 8])
def test_a_clock_stops_at_both_ends(table, segments):
    alarm = table.add("Alarm", segments)
    assert "below 0" in table.do("shift_counter", thing=alarm, value=-1)["error"]
    for _ in range(segments + 1):
        told = table.do("shift_counter", thing=alarm, value=1, burst="blow")
    assert told["error"] == f"“Alarm” cannot go above {segments}."
    assert list(table.log.values())[1:] == [f"Alarm 0 → {segments} of {segments}."]
    assert f"from 0 to {segments}" in table.do("write_counter", thing=alarm, value="9")["error"]


def test_no_undo_takes_a_clock_past_an_end(table):
    alarm = table.add("Alarm", 4)
    raised = table.do("shift_counter", thing=alarm, value=1)["step"]
    table.do("shift_counter", thing=alarm, value=-1)
    assert "Undo that first" in table.do("undo", value=raised)["error"]


def test_those_without_a_name_are_told_apart(table):
    for segments in (0, 4, 0):
        table.add(segments=segments)
    assert list(table.counts) == ["Counter 1", "Clock 1", "Counter 2"]


@pytest.mark.parametrize("value", [{"segments": 5}, {"segments": 4.0}, {"name": ["x"]}])
def test_what_is_no_counter_is_refused(table, value):
    assert "error" in table.do("add_counter", value=value)


def test_the_limit_is_stated(table):
    for _ in range(MOST_COUNTERS):
        table.add()
    assert "holds 50" in table.do("add_counter", value={})["error"]
