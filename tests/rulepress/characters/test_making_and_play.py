"""Making a character, and the small changes of an evening's play."""

import pytest

from rulepress.files import load_rulebook
from rulepress.rules.sheet.fields import maximum_key
from tests.support import recipes
from tests.support.characters import Kept

FACES = "4 4 4 " * 6 + "5"


@pytest.fixture
def hero(book):
    """Twelve in every score, and 4 hit points."""
    kept = Kept(book, "burglar")
    kept.do("create")
    kept.write(name="Wren").do("roll_character", typed=FACES)
    return kept


def rolled(kept):
    return kept.ask("view")["rolled"]


@pytest.mark.parametrize(
    ("kind", "details", "is_making"),
    [
        ("write", {"key": "dex", "value": 16}, True),
        ("write", {"key": "level", "value": 3}, True),
        ("roll_hit_points", {}, True),
        ("write", {"key": "hp", "value": 2}, False),
        ("write", {"key": "xp", "value": 20}, False),
        ("shift", {"key": "hp", "value": -1}, False),
        ("award", {"value": 20}, False),
    ],
)
def test_a_character_is_being_made_until_it_is_played(hero, kind, details, is_making):
    hero.do(kind, **details)
    assert hero["_making"] is is_making


def test_a_character_that_came_from_elsewhere_is_not_being_made(book):
    linked, imported = Kept(book, "burglar"), Kept(book)
    linked.do("keep", link=[["dex", "16"]])
    imported.do("import", value={"class": "burglar"})
    assert "_making" not in linked.write(name="Jay").record | imported.write(name="Jay").record


def test_a_choice_made_by_hand_is_spared_and_a_rolled_one_is_not(tmp_path):
    warden = Kept(load_rulebook(recipes.write("barrows", tmp_path) / "rules"), "warden")
    scores = "4 4 4 " * 6
    for face, ancestry in ((2, "delver"), (3, "fenling")):
        warden.do("roll_character", typed=f"{scores} 1 1 1 {face} 5")
        assert warden["ancestry"] == ancestry
    assert "error" not in warden.write(ancestry="human").do("roll_character", f"{scores} 2 2 2 5")
    assert (warden["ancestry"], warden["gold"]) == ("human", 60)


def test_real_dice_are_told_that_a_score_is_too_low(hero):
    reason = "Dexterity 9 is too low, as the Burglar needs 10. For Dexterity: Roll 3d6 more"
    assert hero.do("roll_character", typed="1 1 1 3 3 3")["prompt"].startswith(reason)
    assert hero.do("roll_part", key="dex", typed="3 3 3")["prompt"].startswith(reason)
    assert "too low" not in hero.do("roll_character", typed="1 1 1 3 3 3 4 4 4")["prompt"]


@pytest.mark.parametrize("kind", ["roll_character", "roll_scores"])
def test_undoing_the_roll_that_made_a_character_unmakes_it(book, kind):
    kept, hit_die = Kept(book, "burglar"), "5" if kind == "roll_character" else ""
    first, second = (kept.do(kind, typed=f"{face} " * 18 + hit_die)["step"] for face in "45")
    assert [kept.do("undo", value=step)["unmade"] for step in (second, first)] == [False, True]


def test_a_character_that_is_more_than_its_roll_outlasts_the_undo(book):
    named, created = Kept(book, "burglar"), Kept(book, "burglar")
    created.do("create")
    steps = [kept.do("roll_character", typed=FACES)["step"] for kept in (named, created)]
    named.write(name="Jay")
    for kept, step in zip((named, created), steps, strict=True):
        assert not kept.do("undo", value=step)["unmade"]


def test_a_part_is_set_by_hand_only_once_it_is_typed(hero):
    assert hero.write(hp=1).ask("view")["by_hand"] == []
    step = hero.write(max_hp=9).do("write", key="dex", value=16)["step"]
    assert hero.ask("view")["by_hand"] == ["dex", "hp"]
    hero.do("undo", value=step)
    assert hero.ask("view")["by_hand"] == ["hp"]


def test_a_working_goes_with_the_value_that_it_explains(hero):
    whole = rolled(hero)
    step = hero.do("write", key="dex", value=16)["step"]
    assert whole.keys() - rolled(hero).keys() == {"dex"}
    hero.do("undo", value=step)
    assert rolled(hero.write(hp=1, str=12)) == whole
    assert whole.keys() - rolled(hero.write(max_hp=9)).keys() == {"hp"}


def test_a_typed_level_says_what_it_does_to_experience_and_gives_it_back(hero):
    hero.write(xp=2_300)
    assert "XP 2,300 → 3,500." in hero.do("write", key="level", value=3)["message"]
    hero.write(level=1, name="Jay")
    assert "XP 0 → 2,300." in hero.do("write", key="level", value=2)["message"]
    assert hero.write(xp=4_000).write(level=2)["xp"] == 1_750


def test_typed_damage_is_logged_and_lets_an_award_be_undone(hero):
    award = hero.do("award", typed="5", value=1_750)["step"]
    assert "Hit points 8 → 5." in hero.do("write", key="hp", value="5")["logged"]["text"]
    hero.do("undo", value=award)
    assert [hero[key] for key in ("xp", "hp", "max_hp")] == [0, 1, 4]


@pytest.mark.parametrize(("kind", "values"), [("shift", [-1] * 3), ("write", ["1", "", "17"])])
def test_one_blow_is_one_step_and_one_line(hero, kind, values):
    steps, log = len(hero.write(max_hp=20, hp=20)["_history"]), {}
    for value in values:
        answer = hero.do(kind, key="hp", value=value, burst="blow")
        log.pop(answer["replaced"], None)
        if entry := answer["logged"]:
            log[entry["id"]] = entry["note"]
    assert log == {answer["step"]: "Hit points 20 → 17."}
    assert len(hero["_history"]) == steps + 1
    hero.do("undo", value=answer["step"])
    assert hero["hp"] == 20


def test_a_refused_number_takes_back_its_line(hero):
    first = hero.do("write", key="hp", value="9", burst="one")
    assert hero.do("write", key="hp", value="9999999", burst="one")["replaced"] == first["step"]
    assert hero["hp"] == 4


def test_a_tap_too_many_leaves_the_rest_of_its_blow(tmp_path):
    sailor = Kept(load_rulebook(recipes.write("tides", tmp_path) / "rules"))
    answers = [sailor.do("shift", key="fortune", value=-1, burst="blow") for _ in range(5)]
    assert (answers[3]["message"], sailor["fortune"]) == ("Fortune 1 → −3.", -3)
    assert answers[4] == {"error": "Fortune cannot go below −3."}


def test_a_link_is_known_by_whoever_gave_it_or_was_kept_from_it(book, hero):
    pairs = list(hero.ask("view")["link"].items())

    def owner(kept):
        answer = kept.ask("open_link", pairs=pairs, here={"id": kept.record})
        return answer.get("owner"), answer.get("outdated")

    assert owner(hero) == ("id", False)
    namesake, friend = Kept(book, "burglar", hero.record), Kept(book, "burglar")
    hero.do("share")
    friend.do("keep", link=pairs)
    assert owner(hero.write(hp=1)) == owner(friend.write(name="Jay")) == ("id", True)
    assert owner(namesake.write(dex=13)) == (None, None)


def test_a_typed_score_is_spared_and_a_typed_maximum_finishes_a_character(hero):
    hero.write(str="17").do("roll_character", typed="5 5 5 " * 5 + "4")
    assert (hero["str"], hero["dex"], hero["_making"]) == (17, 15, True)
    assert hero.write(**{maximum_key("hp"): "20"})["_making"] is False
