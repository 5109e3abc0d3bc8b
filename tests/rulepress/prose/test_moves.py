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
        ("a DC 13 Edge (Sleight of Hand) test", {"DC 13 Edge (Sleight of Hand) test": "d20+edge"}),
        (
            "an Iron (Heart of Oak) or Edge (Tumbling) test",
            {"Iron (Heart of Oak)": "d20+iron", "Edge (Tumbling) test": "d20+edge"},
        ),
        ("an Edge (-2) test, your Edge (Tumbling) score", {}),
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


def test_a_name_in_brackets_stays_in_the_title(book):
    assert ask(book, "Edge (Tumbling) test", "move_form")["title"] == "Ford (Edge (Tumbling) test)"


@pytest.fixture(scope="module")
def looked_up(tmp_path_factory):
    rules = RULES.replace('dice = "1d20"\n', 'dice = "1d20"\nlookup = "modifier"\n')
    rules = rules.replace('"under"\n', '"under"\nmultiplier = 2\n')
    rules += "[lookups.modifier]\nrows = { 1-8 = -3, 9-12 = 0, 13-18 = 2 }\n"
    book, problems = read(tmp_path_factory.mktemp("rules"), rules)
    assert problems == []
    return book


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("5", "30%"),  # 15 or more on a d20
        ("+5", "70%"),  # 7 or more
        ("-1", "40%"),
        ("−1", "40%"),
        ("+0", "45%"),
        ("27", "no score of 27. Give the modifier"),
        ("0", "no score of 0."),
        ("", "or a modifier with its sign"),
    ],
)
def test_a_signed_entry_is_the_modifier_and_no_score_is_clamped(looked_up, typed, expected):
    said = ask(looked_up, "DC 12 Edge test", "move_odds", values={"score.edge": typed})
    assert expected in (said.get("error") or said["text"])


def test_a_typed_modifier_is_compared_with_the_other_scores_modifier(looked_up):
    text, values = "Edge or Iron test, whichever is higher", {"score.edge": "+5", "score.iron": 14}
    assert "80%" in ask(looked_up, text, "move_odds", values=values)["text"]  # 5 or more


def test_a_sign_is_refused_where_the_score_is_multiplied(looked_up):
    said = ask(looked_up, "STR save", "move_odds", values={"score.str": "+5"})
    assert said["error"] == "Give the score for Strength, without a sign."


def test_a_characters_value_past_the_table_is_remarked_on(looked_up):
    said = ask(looked_up, "Supply test", "move_odds", character=ODO | {"supply": 0})
    assert "no score of 0, so its nearest row counts" in said["text"]


def test_the_field_and_the_notation_say_that_a_score_is_looked_up(looked_up):
    assert ask(looked_up, "Edge test", "move_form")["fields"][0]["label"] == "Edge score"
    assert move_phrases("Edge test", moves_of(looked_up))[0].notation == "d20+modifier(edge)"
