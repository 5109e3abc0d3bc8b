"""Phrases that a book ties to its mechanics, from its text to their odds and rolls."""

from fractions import Fraction
from itertools import product

import pytest

from rulepress.files.folder import read_rules
from rulepress.files.wordings import moves_of
from rulepress.prose.moves import move_phrases
from rulepress.requests import answer
from tests.support.moves import RULES

ODO = {"version": 1, "class": "", "name": "Odo", "supply": 3}
ODO |= {"edge": 2, "heart": 1, "iron": 3, "str": 12, "wil": 9}


def read(folder, rules=RULES):
    (folder / "rulebook.toml").write_text(rules, encoding="utf-8")
    return read_rules(folder)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book, problems = read(tmp_path_factory.mktemp("rules"))
    assert problems == []
    return book


def ask(book, text, action, **message):
    (phrase,) = move_phrases(text, moves_of(book))
    return answer(book, {**phrase.request, "title": "Ford", "action": action, **message})


def strong_hits(added):
    rolls = product(range(1, 7), range(1, 11), range(1, 11))
    return Fraction(sum(min(die + added, 10) > max(others) for die, *others in rolls), 600)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("With speed: Roll +edge.", {"Roll +edge": "d6+edge"}),
        ("roll+IRON, or roll + Supply", {"roll+IRON": "d6+iron", "roll + Supply": "d6+supply"}),
        ("roll +good\xa0luck", {"roll +good\xa0luck": "d6+luck"}),
        ("roll +heart or +iron. If", {"roll +heart": "d6+heart", "+iron": "d6+iron"}),
        ("roll +heart (instead of +iron)", {"roll +heart": "d6+heart"}),
        (
            "roll +heart or +iron, whichever is higher.",
            {"roll +heart or +iron": "d6+max(heart,iron)"},
        ),
        (
            "roll +heart or +iron (whichever is lower).",
            {"roll +heart or +iron": "d6+min(heart,iron)"},
        ),
        ("roll +heart or +your ally’s health, whichever is higher", {}),
        ("STR save or lose d6 or half, whichever is higher", {"STR save": "d20<=str"}),
        ("roll +edge (add +1) now", {"roll +edge (add +1)": "d6+edge+1"}),
        ("roll +edge and add +2.", {"roll +edge and add +2": "d6+edge+2"}),
        ("roll +edge−1.", {"roll +edge−1": "d6+edge-1"}),
        ("roll +edge (add +1 if you share a bond)", {"roll +edge": "d6+edge"}),
        ("roll +edge, and take +1 momentum", {"roll +edge": "d6+edge"}),
        ("a STR save, WIL saves", {"STR save": "d20<=str", "WIL saves": "d20<=wil"}),
        ("must save Strength or fall", {"save Strength": "d20<=str"}),
        ("a STR or WIL save", {"STR": "d20<=str", "WIL save": "d20<=wil"}),
        ("lose 2 STR and WIL save", {"WIL save": "d20<=wil"}),
        ("a DC 13 Edge test", {"DC 13 Edge test": "d20+edge"}),
        ("Sue for peace", {"Sue for peace": "d6+max(heart,iron)"}),
        ("a troll +edge, roll +edges, roll +your stat, roll edge, STR saved, save strays", {}),
    ],
)
def test_a_phrase_is_read_as_the_book_writes_it(book, text, expected):
    found = move_phrases(text, moves_of(book))
    assert {text[one.start : one.end]: one.notation for one in found} == expected


def test_what_pages_are_told_is_equal_from_build_to_build(book, tmp_path):
    assert moves_of(read(tmp_path)[0]) == moves_of(book)


@pytest.mark.parametrize("who", [{"character": ODO}, {"values": {"score.edge": "2"}}])
def test_a_move_gives_the_chance_of_each_outcome(book, who):
    chances = "Strong hit: 23% (139/600). Weak hit: 44% (131/300). Miss: 33% (199/600)."
    assert ask(book, "roll +edge", "move_odds", **who)["text"].endswith(chances)
    entry = ask(book, "roll +edge", "roll_move", typed="4 5 6", **who)["entry"]
    assert (entry["total"], entry["verdict"], entry["note"]) == (6, "Weak hit", chances)
    assert entry["title"] == f"{'Odo: ' if 'character' in who else ''}Ford (roll +edge)"


@pytest.mark.parametrize(
    ("text", "changes", "chance"),
    [
        ("STR save", {}, Fraction(3, 5)),
        ("STR save", {"shaken": True}, Fraction(3, 5)),
        ("WIL save", {"shaken": True}, Fraction(7, 20)),
        ("roll +supply", {}, strong_hits(3)),
        ("roll +supply", {"shaken": True}, strong_hits(2)),
        ("roll +heart or +iron, whichever is higher", {}, strong_hits(3)),
        ("roll +heart or +iron, whichever is lower", {}, strong_hits(1)),
        ("roll +edge (add +1)", {}, strong_hits(3)),
        ("sue for peace", {}, strong_hits(4)),
        ("DC 14 Edge test", {}, Fraction(9, 20)),
    ],
)
def test_a_character_brings_what_their_own_roll_would(book, text, changes, chance):
    assert ask(book, text, "move_form", character=ODO | changes)["is_ready"]
    assert f"({chance})" in ask(book, text, "move_odds", character=ODO | changes)["text"]


@pytest.mark.parametrize(
    ("text", "character", "fields"),
    [
        ("STR save", None, {"Strength": ""}),
        ("STR save", ODO | {"class": "gone"}, {"Strength": ""}),
        ("roll +luck", ODO, {"Good luck": ""}),
        ("sue for peace", None, {"Heart": "", "Iron": ""}),
        ("Edge test", ODO, {"Edge": 2, "Difficulty": 10}),
    ],
)
def test_what_is_not_known_is_asked_for(book, text, character, fields):
    form = ask(book, text, "move_form", character=character)
    assert {one["label"]: one["default"] for one in form["fields"]} == fields
    assert not form["is_ready"]


def test_a_save_gives_its_one_chance_once(book):
    entry = ask(book, "STR save", "roll_move", typed="12", character=ODO)["entry"]
    assert (entry["success"], entry["chance"], entry["note"]) == (True, "60% (3/5)", "")


def test_a_typed_score_is_checked_and_takes_the_modifier(book):
    def odds(score):
        values = {"score.str": score}
        return ask(book, "STR save", "move_odds", values=values, options={"modifier": -4})

    assert "(3/4)" in odds("19")["text"]
    assert odds("") == {"error": "Give the score for Strength."}
    assert "Strength must be" in odds("1.5")["error"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('"STAT check" = "sav"', "There is no mechanic or roll with the key"),
        ('"STAT" = "save"', "needs words or signs of its own"),
        ('"STAT vs STAT" = "save"', "only once"),
        ('"DC N STAT save" = "save"', "asks for none"),
    ],
)
def test_a_faulty_phrase_is_refused_at_its_key(tmp_path, line, message):
    book, (problem,) = read(tmp_path, RULES + line)
    assert book is None
    assert problem.place == "phrases." + line.split('"')[1]
    assert message in problem.what
