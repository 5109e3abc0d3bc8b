"""Operations on a stored record, and the way back from them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulepress.files import load_rulebook
from rulepress.history import MOST_HISTORY_CHARACTERS
from tests.support.characters import Kept, ask
from tests.support.sites import edit


@pytest.fixture
def hero(book):
    """Level 1, with no bonus to experience."""
    kept = Kept(book, "burglar")
    kept.do("create")
    return kept.write(name="Wren", dex=10, max_hp=8, hp=8)


def test_a_die_that_was_long_in_coming_joins_what_happened_meanwhile(hero):
    assert "For hit points: Roll 1d6" in hero.do("award", typed="", value="1,750")["prompt"]
    hero.do("shift", key="hp", value=-3)
    hero.do("award", value="100")
    hero.do("award", typed="1", value="1,750")
    assert [hero[key] for key in ("level", "xp", "hp", "max_hp")] == [2, 1_850, 5, 8]


def test_undoing_a_level_leaves_later_wounds_and_writing(hero):
    step = hero.do("award", typed="5", value=1_750)["step"]
    wound = hero.do("shift", key="hp", value=-3)["step"]
    hero.write(background="A locksmith.")
    assert hero.do("undo", value=step)["undone"] == step
    assert [hero[key] for key in ("level", "xp", "hp", "max_hp")] == [1, 0, 5, 8]
    assert hero["background"] == "A locksmith."
    hero.do("undo", value=wound)
    assert hero["hp"] == 8
    assert "undone already" in hero.do("undo", value=wound)["error"]


def test_an_undo_that_would_take_later_work_is_refused(hero):
    step = hero.do("award", typed="5", value=1_750)["step"]
    hero.write(max_hp=2)
    before = hero.record
    assert "the change to Maximum hit points came after it" in hero.do("undo", value=step)["error"]
    assert hero.record == before


def test_a_blank_maximum_is_taken_to_be_the_hit_points(hero):
    hero.write(level=3, max_hp="", hp=16)
    assert "taking the 16" in hero.do("award", typed="4", value=3_500)["message"]
    assert (hero["hp"], hero["max_hp"]) == (19, 19)


def test_an_import_is_undone_only_until_it_is_edited(book, hero):
    for is_edited in (False, True):
        copy = Kept(book)
        step = copy.do("import", value={"class": "burglar", "name": "Wren"})["step"]
        if is_edited:
            copy.write(dex=12)
        copy.do("undo", value=step)
        assert copy["_deleted"] is not is_edited


def test_deleting_twice_is_one_step_and_keeps_everything(hero):
    step = hero.do("delete")["step"]
    assert hero.do("delete")["step"] is None
    hero.do("undo", value=step)
    assert (hero["_deleted"], hero["name"], hero["hp"]) == (False, "Wren", 8)


def test_an_operation_that_is_sent_twice_counts_once(hero):
    for _ in range(2):
        hero.do("shift", key="hp", value=-1, id="once")
    assert hero["hp"] == 7


def test_a_spell_of_typing_is_one_step_and_a_refused_number_leaves_no_trace(hero):
    hero.write(xp=420_000)
    steps = len(hero["_history"])
    for key, keystrokes in (("level", "1 12"), ("wis", "9 99"), ("str", "1 17")):
        for typed in keystrokes.split():
            hero.do("write", key=key, value=typed, burst=key)
    assert [hero[key] for key in ("xp", "wis", "str")] == [420_000, 11, 17]
    assert len(hero["_history"]) == steps + 1


def test_text_that_passes_its_limit_keeps_what_came_before(hero):
    hero.do("write", key="background", value="x" * 4_000, burst="one")
    answer = hero.do("write", key="background", value="x" * 4_001, burst="one")
    assert "at most 4,000 characters" in answer["error"]
    assert hero["background"] == "x" * 4_000


def test_history_is_bounded(hero):
    for letter in "abcdefghijklmnopqrstuvwxyz":
        hero.write(background=letter * 4_000)
    assert len(json.dumps(hero["_history"])) < MOST_HISTORY_CHARACTERS + 1_000
    hero.do("undo", value=hero["_history"][-1]["id"])
    assert hero["background"] == "y" * 4_000


def test_rolled_scores_make_a_first_level_character_of_the_sample(book):
    kept = Kept(book, "burglar")
    kept.do("roll_scores", typed="1 1 1 2 2 2 3 3 3 4 4 4 5 5 5 6 6 6")
    keys = ("level", "xp", "str", "dex", "con", "int", "wis", "cha")
    assert [kept[key] for key in keys] == [1, 0, 3, 6, 9, 12, 15, 18]


def test_a_rolled_character_is_fit_for_its_class(book):
    kept = Kept(book, "burglar")
    kept.do("roll_character", typed="1 1 1  3 3 3  4 4 3" + " 2 2 2" * 4 + " 5")
    assert [kept[key] for key in ("str", "dex", "con", "hp", "max_hp")] == [3, 11, 6, 4, 4]
    assert kept.ask("view")["rolled"]["dex"] == (
        "11 on 3d6 (4, 4, 3), on try 2, as the Burglar needs 10"
    )


def test_a_level_stands_when_the_author_moves_its_experience(hero, rules):
    hero.write(level=7)
    edit(rules / "classes/burglar.toml", "62000", "70000")
    hero.book = load_rulebook(rules)
    assert hero.ask("view")["level"] == 7
    assert ["Level", "7"] in hero.ask("sheet")["identity"]
    assert "62,000 XP makes level 6" in hero.warnings()
    hero.do("award", value=10)
    assert (hero["level"], hero["xp"]) == (7, 62_010)
    hero.write(level=7)
    assert (hero["xp"], hero.warnings()) == (70_000, "")


def test_what_the_rules_cannot_read_is_kept_and_said(hero):
    hero.record |= {"gold": 40, "dex": 25}
    hero.write(str=9)
    assert (hero["gold"], hero["dex"]) == (40, 25)
    assert "no “gold”" in hero.warnings()
    assert "not “25”" in hero.warnings()


def test_the_log_hears_of_awards_damage_and_undos_but_not_of_typing(hero):
    award = hero.do("award", typed="5", value=1_750)
    assert "Hit points: 5 on 1d6 − 1 = 4." in award["logged"]["text"]
    assert award["logged"]["id"] == award["step"]
    assert "12 → 11" in hero.do("shift", key="hp", value=-1)["logged"]["text"]
    assert "Undone: Earned 1,750" in hero.do("undo", value=award["step"])["logged"]["text"]
    assert hero.do("write", key="name", value="Jay")["logged"] is None


THRESHOLDS = [0, 1_750, 3_500, 7_000, 15_000, 31_000, 62_000]
MOVES = st.one_of(
    st.tuples(st.just("award"), st.integers(1, 2_000)),
    st.tuples(st.just("answer"), st.integers(1, 6)),
    st.tuples(st.just("shift"), st.integers(-3, 3).filter(bool)),
    st.tuples(st.sampled_from(["str", "wis"]), st.integers(3, 18)),
    st.tuples(st.just("undo"), st.integers(0, 30)),
)


@given(st.lists(st.tuples(st.sampled_from("AB"), MOVES), min_size=10, max_size=30))
def test_two_tabs_lose_nothing(book, script):
    """At every moment, the record is the sum of all that was done and not undone."""
    first = {"class": "burglar", "level": 1, "xp": 0, "dex": 10, "hp": 50, "max_hp": 50}
    hero = Kept(book, record=first | {"str": 10, "wis": 10})
    prompts, done = {}, {}
    for tab, (move, amount) in script:
        before = hero.record
        if move == "undo" and done:
            step = list(done)[amount % len(done)]
            if "error" in hero.do("undo", value=step):
                assert step != list(done)[-1]
                assert hero.record == before
            else:
                del done[step]
        elif move == "award" or (move == "answer" and tab in prompts):
            xp = amount if move == "award" else prompts.pop(tab)
            levels = sum(hero["xp"] < least <= hero["xp"] + xp for least in THRESHOLDS)
            answer = hero.do("award", typed=f"{amount} " * levels * (move == "answer"), value=xp)
            if "prompt" in answer:
                prompts[tab] = xp
            else:
                gain = levels * (amount - 1)
                done[answer["step"]] = {"xp": xp, "hp": gain, "max_hp": gain}
        elif move == "shift":
            done[hero.do("shift", key="hp", value=amount)["step"]] = {"hp": amount}
        elif move in ("str", "wis") and amount != hero[move]:
            done[hero.do("write", key=move, value=amount)["step"]] = {move: amount}
        for key in ("xp", "hp", "max_hp"):
            assert hero[key] == first[key] + sum(step.get(key, 0) for step in done.values())
        for key in ("str", "wis"):
            assert hero[key] == [10, *(step[key] for step in done.values() if key in step)][-1]
        assert hero["level"] == sum(least <= hero["xp"] for least in THRESHOLDS)


def test_a_party_of_several_classes_shares_rows(rules, hero):
    text = (rules / "classes/burglar.toml").read_text(encoding="utf-8")
    guard = text[: text.index("[abilities")].replace('"Burglar"', '"Guard"')
    (rules / "classes/guard.toml").write_text(guard.replace("start = 15", "start = 12"), "utf-8")
    book = load_rulebook(rules)
    other = Kept(book, "guard").write(name="Ox", level=1)
    (table,) = ask(book, action="roster", characters=[hero.record, other.record])["tables"]
    rows = [row["cells"] for row in table["rows"]]
    assert [heading["text"] for heading in table["headings"]][1:] == ["Wren", "Ox"]
    assert rows[:3] == [
        ["Class", "Burglar", "Guard"],
        ["Level", "1", "1"],
        ["Maximum hit points", "8", ""],
    ]
    assert ["Save (d20)", "15+", "12+"] in rows
    assert ["Disable a known trap", "12+", "–"] in rows
