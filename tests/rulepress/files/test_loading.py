import json
import tomllib

import jsonschema
import pytest

from rulepress.files import BUNDLED_RULES, RulesError, load_rulebook
from rulepress.files.shapes import SHAPES, json_schema
from tests.support.sites import edit, write

MAIN, CLASS, CLAIMS = "rulebook.toml", "classes/burglar.toml", "claims.toml"


def problems(rules):
    with pytest.raises(RulesError) as caught:
        load_rulebook(rules)
    return [
        (one.file.relative_to(rules).as_posix(), one.place, one.advice)
        for one in caught.value.problems
    ]


@pytest.mark.parametrize(
    ("file", "old", "new", "key", "advice"),
    [
        (
            MAIN,
            "target = 20",
            "traget = 20",
            "mechanics.ability_roll.traget",
            "Did you mean “target”",
        ),
        (MAIN, "target = 20", 'target = "20"', "mechanics.ability_roll.target", "whole number"),
        (MAIN, "target = 20", "target = 1.000", "mechanics.ability_roll.target", "whole number"),
        (MAIN, "target = 20\n", "", "mechanics.ability_roll.target", "missing"),
        (MAIN, 'kind = "pool"', 'kind = "puddle"', "mechanics.pool", "'pool'"),
        (MAIN, '"d20"', '"2d"', "mechanics.ability_roll.alternative_dice", "number of sides"),
        (MAIN, "[4, 5, 6]", "[4, 5, 7]", "mechanics.pool.difficulties", "from 2 to 6"),
        (MAIN, "format = 1", "format = 2", "", "Upgrade Rulepress"),
        (MAIN, "target = 20", "target = ", "", "line"),
        (CLASS, "3500, 7000", "3500, 3000", "xp", "level 4 has 3,000"),
        (CLASS, "3500, 7000", '3500, "7,000"', "xp.start[4]", "whole number"),
        (CLASS, "3500, 7000", "3500, 7,000", "", "has 7,000"),
        (CLASS, "minimum = 1", "notes = []", "hit_dice.notes", "Move it above"),
        (CLASS, "Alignment =", "notes =", "details.notes", "Move it above"),
        (CLASS, "name =", "Name =", "Name", "Did you mean “name”"),
        (CLASS, "name =", "zzz = 1\nname =", "zzz", "use one of: format, name"),
        (CLASS, "{ dex = 10 }", "{ Dexterity = 10 }", "requires.Dexterity", "Did you mean “dex”"),
        (CLASS, '"wis"', '"luck"', "abilities.perceive.attribute", "no attribute"),
        (
            CLASS,
            "{ start = 0, add = 1 }",
            "[0, 1, 2]",
            "abilities.legerdemain.bonus",
            "Levels 4 to 100 are missing",
        ),
        (CLASS, "every = 3", "evry = 3", "abilities.climbing.bonus.evry", "Did you mean “every”"),
        (CLASS, "every = 3", "every = 0", "abilities.climbing.bonus.every", "1 or more"),
        (
            CLASS,
            "modifier = -4",
            "modifer = -4",
            "abilities.eavesdrop.tasks.tavern.modifer",
            "“modifier”",
        ),
        (CLASS, "percent =", "precent =", "experience_bonus[1].precent", "“percent”"),
        (CLASS, '"ability_roll"', '"pol"', "abilities.climbing.mechanic", "“pool”"),
        (
            CLASS,
            '"perceive.open"',
            '"perceive.opne"',
            "abilities.stealth.tasks.open.opposed_by",
            "“perceive.open”",
        ),
        (CLASS, '"1d6-1"', '"1d6-"', "hit_dice.each_level", "Write it like"),
        (
            CLASS,
            "level = 9\ntext",
            "level = 2009-09-30\ntext",
            "features.guild.level",
            "whole number",
        ),
        (CLAIMS, "erratum = true\n", "", "claims[1]", "stated as 50% and is 95.4% (103/108)"),
        (CLAIMS, 'chance = "50%"', 'chance = "95%"', "claims[1]", "erratum is now true"),
        (CLAIMS, 'mean = "10.5"', "mean = 10.5", "claims[7].mean", "quotes"),
    ],
)
def test_one_mistake_gives_one_problem_with_file_key_and_fix(rules, file, old, new, key, advice):
    edit(rules / file, old, new)
    ((found_file, found_key, found_advice),) = problems(rules)
    assert (found_file, found_key) == (file, key)
    assert advice in found_advice


def test_every_problem_is_found_in_one_run(rules):
    edit(rules / MAIN, '"d100"', '"d0"')
    edit(rules / CLASS, "requires", "requirs")
    edit(rules / CLASS, "3500, 7000", "3500, 3000")
    edit(rules / CLASS, "encumbered = -2", 'encumbered = "heavy"')
    edit(rules / CLASS, '"wis"', '"luck"')
    edit(rules / CLAIMS, "erratum = true\n", "")
    assert {key for _, key, _ in problems(rules)} == {
        "mechanics.d100_under.dice",
        "requirs",
        "xp",
        "abilities.climbing.encumbered",
        "abilities.perceive.attribute",
        "claims[1]",
    }


def test_files_as_windows_saves_them(rules, book):
    for path in rules.rglob("*.toml"):
        path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_rulebook(rules) == book
    (rules / CLASS).write_bytes('name = "é"'.encode("cp1252"))
    assert "Save it again as UTF-8" in problems(rules)[0][2]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("# long\n" * 50_000, "256 KB"),
        ("a = " + "[" * 2_000 + "]" * 2_000, "nested 8"),
        ("a." * 20 + "a = 1", "nested 8"),
        ("#" * 6_000, "5,000"),
    ],
    ids=range(4),
)
def test_limits(rules, text, advice):
    write(rules / CLASS, text)
    assert advice in problems(rules)[0][2]


def test_a_misplaced_file_is_not_ignored_in_silence(rules):
    write(rules / "thief.toml", "format = 1")
    assert "classes folder" in problems(rules)[0][2]


@pytest.mark.parametrize(
    ("name", "file"), [("rulebook", MAIN), ("class", CLASS), ("claims", CLAIMS)]
)
def test_the_shipped_schemas_are_current_and_fit_the_files(name, file):
    schema = json.loads((BUNDLED_RULES / "schemas" / f"{name}.json").read_text(encoding="utf-8"))
    assert schema == json_schema(SHAPES[name]), "run: rulepress schema"
    document = tomllib.loads((BUNDLED_RULES / file).read_text(encoding="utf-8"))
    validator = jsonschema.Draft202012Validator(schema)
    assert validator.is_valid(document)
    assert not validator.is_valid(document | {"misspelt": 1})
