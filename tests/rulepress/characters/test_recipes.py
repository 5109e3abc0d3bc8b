"""The manual's three games, played through the page's requests."""

import pytest

from rulepress.characters.character import sample_character
from rulepress.files import RulesError, load_rulebook
from rulepress.random_tables.table import Cell, Mention, RandomTable, Row, Span
from rulepress.views.sheets import sheet
from tests.support import recipes
from tests.support.characters import Kept
from tests.support.sites import edit


def load(name, folder):
    return load_rulebook(recipes.write(name, folder / name) / "rules")


def table(name, *texts, **last):
    cells = [*(Cell(text, (0, 0)) for text in texts[:-1]), Cell(texts[-1], (0, 0), **last)]
    rows = (Row((Span(face, face),), (0, 0), (cell,)) for face, cell in enumerate(cells, 1))
    return RandomTable(name, f"d{len(texts)}", (name,), tuple(rows), name)


@pytest.fixture
def warden(tmp_path):
    return Kept(load("barrows", tmp_path), "warden").write(str=13, dex=12, con=15)


@pytest.fixture
def bearer(tmp_path):
    keepsakes = table("Keepsakes", "Ladder (bulky)", "Bell", "Roll twice", again=True, times=2)
    return Kept(load("lanterns", tmp_path), tables=[table("Names", "Ansel", "Brida"), keepsakes])


@pytest.fixture
def sailor(tmp_path):
    return Kept(load("tides", tmp_path)).write(salt=1, charm=0, lore=2)


def summary(kept):
    return dict(kept.ask("view")["summary"])


def test_an_attack_adds_a_modifier_and_the_class_column(warden):
    # d20 + 1 + 1 meets 12 on 10 to 20, and at level 5 d20 + 1 + 4 meets 18 on 13 to 20.
    assert "55%" in warden.chances()["melee"]
    warden.write(level=5)
    assert "40%" in warden.chances(answers={"Foe’s armour class": 18})["melee"]
    working = warden.ask("roll_check", check="melee", typed="9")["entry"]["working"]
    assert "+ 1 Strength modifier + 4 Attack bonus = 14" in working


def test_an_ancestry_alters_scores_saves_and_all_that_follows_from_them(warden):
    warden.write(armour=4, shield=True)
    assert (summary(warden)["Armour class"], warden.chances()["poison"]) == ("15", "40%")
    warden.write(ancestry="fenling")
    assert summary(warden)["Armour class"] == "16"
    assert summary(warden)["Dexterity"] == "13 (12, +1 Fenling)"
    assert "55%" in warden.chances()["missile"]
    warden.write(ancestry="delver")
    assert (warden.chances()["poison"], warden["con"]) == ("50%", 15)
    warden.do("roll_hit_points", typed="5")
    assert warden["max_hp"] == 5 + 2


def test_a_track_may_take_its_maximum_from_the_level(warden):
    warden.write(level=3).do("shift", key="wards", value=-1)
    assert ["Wards", "2 of 3"] in warden.ask("sheet")["figures"]


def test_weights_are_summed_exactly_against_a_score(warden):
    for size in ("0.1", "0,2", "12.7"):
        warden.do("add_item", key="pack", value={"name": "Sack", "size": size})
    assert (warden.ask("view")["remarks"]["pack"], warden.warnings()) == ("Stone: 13 of 13", "")
    warden.do("remove_item", key="pack", item=2)
    warden.do("write_item", key="pack", item=3, part="size", value="14")
    assert "Stone: 14.1 of 13" in warden.warnings()
    assert "has been removed" in warden.do("remove_item", key="pack", item=2)["error"]


def test_a_whole_character_is_rolled_and_any_part_again(bearer):
    scores = "4 4 4  1 2 3  6 6 5"
    assert "For Name: Roll 1d2" in bearer.do("roll_character", typed=scores)["prompt"]
    bearer.do("roll_character", typed=f"{scores}  2  3 4  3 2 1  5")
    assert "level" not in bearer.record
    keys = ("name", "brawn", "max_brawn", "grace", "nerve", "coins", "guard", "max_guard")
    assert [bearer[key] for key in keys] == ["Brida", 12, 12, 6, 17, 7, 5, 5]
    assert [(one["name"], one["size"]) for one in bearer["gear"]] == [
        ("Lantern", 1),
        ("Flint (tiny)", 0),
        ("Bell", 1),
        ("Ladder (bulky)", 2),
    ]
    assert bearer.ask("view")["rolled"]["coins"] == "7 on 2d6 (3, 4)"
    step = bearer.do("roll_part", key="name", typed="1")["step"]
    assert (bearer["name"], bearer["coins"]) == ("Ansel", 7)
    bearer.do("undo", value=step)
    assert bearer.ask("view")["rolled"]["name"] == "Brida (2 on Names)"


def test_rolling_a_list_again_replaces_only_what_was_rolled(bearer):
    bearer.tables[1] = table("Keepsakes", "Bell", "1d4 candles", dice=(Mention(0, 3, "1d4"),))
    bearer.do("roll_part", key="gear", typed="1")
    bearer.do("add_item", key="gear", value={"name": "Rope", "size": ""})
    bearer.do("remove_item", key="gear", item=1)
    bearer.do("roll_part", key="gear", typed="2 3")
    assert [one["name"] for one in bearer["gear"]] == ["Flint (tiny)", "Rope", "3 candles"]


def test_damage_to_a_score_lowers_its_save(bearer):
    bearer.write(brawn=12).do("shift", key="brawn", value=-11)
    assert (bearer.chances()["endure"], bearer["max_brawn"]) == ("5%", 12)
    bearer.do("shift", key="brawn", value=-1)
    assert "cannot go below 0" in bearer.do("shift", key="brawn", value=-1)["error"]
    assert bearer.warnings() == ""


def test_a_move_gives_every_outcome_and_feels_a_tick(sailor):
    # 2d6+1 gives 10, 16 and 10 in 36.
    assert sailor.chances()["weather"] == "Fair 28%, At a price 44%, Adrift 28%"
    assert sailor.write(shaken=True).chances()["parley"] == sailor.chances()["weather"]


def test_a_track_goes_below_zero_and_stops_at_its_ends(sailor):
    sailor.do("shift", key="fortune", value=-4)
    assert "cannot go below −3" in sailor.do("shift", key="fortune", value=-1)["error"]
    assert "cannot go above 5" in sailor.do("shift", key="vigour", value=1)["error"]
    assert (sailor["fortune"], sailor["vigour"]) == (-3, 5)


def test_a_link_carries_every_field(warden, bearer, sailor):
    warden.write(ancestry="delver", shield=True, gold=0, wards=0)
    bearer.write(gear=[], notes="Two\nlines", guard=0)
    warden.do("add_item", key="pack", value={"name": "“Rope” & 50%", "size": "0.5"})
    for kept in (warden, bearer, sailor.write(fortune=-2)):
        pairs = list(kept.ask("view")["link"].items())
        fields = {key: value for key, value in kept.record.items() if not key.startswith("_")}
        assert kept.ask("open_link", pairs=pairs) == {"record": fields, "problems": []}


def test_sheets_and_the_roster_follow_the_definition(bearer):
    filled = bearer.write(name="Corm", notes="Owes a debt", max_guard=4).ask("sheet")
    assert filled["identity"] == [["Name", "Corm"]]
    assert filled["notes"] == [["Notes", "Owes a debt"]]
    assert filled["lists"][0]["items"] == [["Lantern", "1"], ["Flint (tiny)", "0"]]
    blank = sheet(sample_character(bearer.book, ""), blank=True)
    assert [label for label, _ in blank.figures] == ["Guard", "Maximum Guard", "Coins"]
    assert (blank.lists[0].lines, blank.lists[0].items) == (10, [])
    (roster,) = bearer.ask("roster", characters=[bearer.record])["tables"]
    assert ["Grace save (d20)", "≤10"] in [row["cells"] for row in roster["rows"]]


def test_a_blank_sheet_has_a_box_for_each_spell_level(tmp_path):
    spells = "".join(f's{n} = {{ name = "{n}", group = "Spells", values = 1 }}\n' for n in (1, 2))
    rules = recipes.write("barrows", tmp_path) / "rules"
    edit(rules / "classes/warden.toml", "[columns]\n", f"[columns]\n{spells}")
    labels = dict(sheet(sample_character(load_rulebook(rules), "warden"), blank=True).figures)
    assert {"Spells: 1", "Spells: 2", "Armour class", "Ancestry"} <= labels.keys()


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ('"armour", "dodge"', '"armor"', "character.ac.add: .* Did you mean “armour”"),
        ('add = ["dex"]', 'add = ["ac"]', "character.dodge: This is worked out from itself"),
        ('["dex"], lookup = "modifier"', '["dex"], lookup = "mod"', "no lookup with the key"),
        ("poison = 2", "posion = 2", "options.delver.rolls: .* Did you mean “poison”"),
        ("{ ac = 1 }", "{ gold = 1 }", "character.shield.adjust: There is no attribute or"),
        ('capacity = "str"', 'capacity = "ancestry"', "character.pack.capacity: There is no"),
        ("gold = {", "level = {", "character.level: A character or a class’s column has"),
        ("gold = {", "dex = {", 'can only be kind = "track"'),
        ("gold = {", "Gold = {", "Use small letters"),
        ("highest = 8", "lowest = 2", "character.armour.start: Give a start from 2"),
        ('"3d6*10"', '"3d"', "character.gold.dice"),
        ('kind = "number"', 'kind = "count"', "Set kind to one of 'number'"),
        ('["to_hit"]', '["tohit"]', "rolls.melee.add: .* Did you mean “to_hit”"),
        ('mechanic = "attack"', 'mechanic = "atack"', "rolls.melee.mechanic: There is no"),
        ("melee = {", "poison = {", "columns.poison: A roll in rulebook.toml has this key"),
    ],
)
def test_a_faulty_definition_gets_its_place_and_fix(tmp_path, old, new, advice):
    rules = recipes.write("barrows", tmp_path) / "rules"
    edit(rules / "rulebook.toml", old, new)
    with pytest.raises(RulesError, match=advice):
        load_rulebook(rules)


def test_a_first_field_takes_nothing_from_characters_in_play(rules):
    with (rules / "rulebook.toml").open("a", encoding="utf-8") as file:
        file.write('[character.gold]\nkind = "number"\nname = "Gold"\nstart = 5\n')
    edit(rules / "rulebook.toml", "background_words = 50", "")
    old = {"class": "burglar", "hp": 3, "encumbered": True, "background": "A locksmith."}
    filled = Kept(load_rulebook(rules), record=old).ask("sheet")
    assert filled["notes"] == [["Background", "A locksmith."]]
    assert ["Hit points", "3"] in filled["identity"]
    assert filled["figures"][-2:] == [["Encumbered", "yes"], ["Gold", "5"]]
