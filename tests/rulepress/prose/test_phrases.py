import tomllib
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rulepress.dice.exact import Odds
from rulepress.dice.notation import parse
from rulepress.prose.attacks import bonuses, is_attack, other_forms, usual_forms
from rulepress.prose.codes import with_capital_d
from rulepress.prose.forms import form_fault
from rulepress.prose.mentions import amounts, phrases

ATTACKS = dict.fromkeys(("+N to hit", "+N vs. AC", "DEX +N", "+N (...)"), "d20+N")


def read(text, forms=None, *, careful=True):
    letters = with_capital_d(text, "") if careful and "W" not in text else ""
    return phrases(text, forms or {}, letters, careful=careful)


def enumerated(sides, total):
    rolls = list(product(*(range(1, one + 1) for one in sides)))
    counts = Counter(total(*roll) for roll in rolls)
    return {value: Fraction(count, len(rolls)) for value, count in counts.items()}


@pytest.mark.parametrize("careful", [True, False])
@pytest.mark.parametrize(
    ("text", "sides", "total"),
    [
        ("[d4-1 (min 1)]", [4], lambda a: max(a - 1, 1)),
        ("[1d4-2 damage (minimum of 1)]", [4], lambda a: max(a - 2, 1)),
        ("([1d6+2, max 6])", [6], lambda a: min(a + 2, 6)),
        ("[(1d4+1) x 10] gp", [4], lambda a: (a + 1) * 10),
        ("worth [(1d6) × 100]", [6], lambda a: a * 100),
        ("takes [(1d4+1) x 2] days", [4], lambda a: (a + 1) * 2),
        ("claw ([1d4+1]) x 2, then flees", [4], lambda a: a + 1),
        ("3 × ([1d4])", [4], lambda a: a),
        ("[10 × (2d6+3)]", [6, 6], lambda a, b: 10 * (a + b + 3)),
        ("aged [10 + 1d6]", [6], lambda a: 10 + a),
        ("[50 + 1d6 x 10]", [6], lambda a: 50 + a * 10),
        ("[1d6 – 1] damage", [6], lambda a: a - 1),
        ("[1d6 - 1] levels", [6], lambda a: a - 1),
        ("[2d6 + -2]", [6, 6], lambda a, b: a + b - 2),
        ("[1d6 +\n2]", [6], lambda a: a + 2),
        ("[1d6/2]", [6], lambda a: a // 2),
        ("[1d4]/3 levels", [4], lambda a: a),
        ("[100 + (1d6 × 10)]", [6], lambda a: 100 + a * 10),
        ("[1d4-1 rounds (minimum 1)]", [4], lambda a: max(a - 1, 1)),
        ("[1d6]/10 ft", [6], lambda a: a),
        ("[1d4]/2 levels", [4], lambda a: a),
        ("[1d4 x 10%]", [4], lambda a: a * 10),
        ("[1d6 x 1 000]", [6], lambda a: a * 1000),
        ("[1W6 x 1.000]", [6], lambda a: a * 1000),
        ("[1d6] + 1/2 level", [6], lambda a: a),
        ("[1d8] + 1/level", [8], lambda a: a),
        ("[1d10] + 5 × level", [10], lambda a: a),
        ("Hit Dice ([d8])", [8], lambda a: a),
    ],
)
def test_a_formula_is_taken_whole(text, sides, total, careful):
    (phrase,) = read(text.replace("[", "").replace("]", ""), careful=careful)
    assert (phrase.start, phrase.end + 1, phrase.doubt) == (text.index("["), text.index("]"), None)
    assert Odds(parse(phrase.notation)).distribution == enumerated(sides, total)


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("[1 or 2 on 1d6]", "1/3"),
        ("on a [1, 3 or 5 on 1d6]", "1/2"),
        ("[2-3 or 11-12 on 2d6]", "1/6"),
        ("[under 10 on 3d6]", "3/8"),
        ("[above 7 on 2d6]", "5/12"),
        ("[less than 3 on 1d6]", "1/3"),
        ("([5+ on a d6])", "1/3"),
        ("[15 or higher on a d20+2]", "2/5"),
        ("[under a 10 on 3d6]", "3/8"),
        ("on a [1 or a 2 on 1d6]", "1/3"),
        ("[6 or 1 on 1d6]", "1/3"),
        ("rolling a [3 on 1d6]", "1/6"),
        ("[96-00 on d100]", "1/20"),
        ("[00 on d100]", "1/100"),
        ("Morale 7 and [1 on 1d6]", "1/6"),
        ("AC 5, [1 on 1d6]", "1/6"),
        ("bei [1 oder 2 auf 1W6]", "1/3"),
    ],
)
def test_a_chance_is_taken_whole(text, chance):
    (phrase,) = read(text.replace("[", "").replace("]", ""))
    assert (phrase.start, phrase.end + 1, phrase.doubt) == (text.index("["), text.index("]"), None)
    assert Odds(parse(phrase.notation)).probability == Fraction(chance)


@pytest.mark.parametrize("careful", [True, False])
@pytest.mark.parametrize(
    "text",
    [
        "1d4+1 x 10 gp",
        "1d6 x 1.5",
        "1d6 x 2 500 po",
        "1d6 + 1'000",
        "1d6/2, rounded up",
        "less than or equal to 10 on 3d6",
        "1 through 3 on 1d6",
        "beat a 7 on 2d6",
        "equal to or under 10 on 3d6",
        "between 2 and 4 on 1d6",
        "Two ten-sided dice (D10)",
        "roll two d6",
    ],
)
def test_what_would_be_misread_is_in_doubt_in_any_book(text, careful):
    (phrase,) = read(text, careful=careful)
    assert phrase.doubt
    assert not amounts(text, {}, careful=careful)


@pytest.mark.parametrize(
    ("text", "before"),
    [
        ("d8 + d6", "d8 + d6"),
        ("2 × 1d4", "1d4"),
        ("1d6 - 2 eels", "1d6"),
        ("is 20 - 1d6", "1d6"),
        ("1d6 plus 2", "1d6"),
        ("3d6! damage", "3d6"),
        ("1d4/3 caster levels", "1d4"),
        ("make 7 on 2d6", "7 on 2d6"),
    ],
)
def test_only_careful_reading_doubts_a_likely_meaning(text, before):
    assert read(text)[0].doubt
    assert [(one.notation, one.doubt) for one in read(text, careful=False)] == [(before, None)]


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("D6 + D6", ["161/36", "7"]),
        ("d4+d4+d4", ["55/16", "15/2"]),
        ("1d4+1 x 10", ["35", "25/2"]),
        ("2 × 1d4", ["5", "5/2"]),
        ("two d6", ["7", "7/2"]),
        ("is 20 - 1d6", ["33/2", "7/2"]),
    ],
)
def test_each_answer_settles_its_doubt(text, means):
    found = []
    for answer in read(text)[0].doubt.answers:
        forms = tomllib.loads(answer)
        assert form_fault(*next(iter(forms.items()))) is None
        (phrase,) = read(text, forms)
        assert not phrase.doubt
        found.append(str(Odds(parse(phrase.notation)).mean))
    assert found == means


def test_a_form_for_two_dice_does_not_settle_three():
    (phrase,) = read("d6+d6+d6", {"dX+dY": "max(dX,dY)"})
    assert phrase.doubt.apart == ("d6", "d6", "d6")


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("D20", True),
        ("Then D6 more come.", True),
        ("room D4", False),
        ("cell D12", False),
        ("Vault D12", False),
        ("Saves: D12, B15", False),
        ("D9 and D10 are flooded", False),
    ],
)
def test_a_bare_capital_is_a_die_unless_it_may_be_a_code(text, rolls):
    assert bool(read(text)) == rolls
    assert not read(text, careful=False)


@pytest.mark.parametrize(
    ("text", "bonus"),
    [
        ("Bite +7 vs. AC", 7),
        ("Melee Weapon Attack: +4 to\nhit, reach 5 ft.", 4),
        ("Bite: −1 to hit, 1d4 damage", -1),
        ("-1 to hit, reach 5 ft. Hit: 1 piercing damage", -1),
        ("DEX +2", 2),
        ("bite +3 (1d6)", 3),
    ],
)
def test_an_attack_is_a_d20_and_its_bonus(text, bonus):
    (phrase,) = bonuses(text, ATTACKS, careful=True)
    assert is_attack(phrase)
    assert Odds(parse(phrase.notation)).distribution == enumerated([20], lambda a: a + bonus)


@pytest.mark.parametrize(
    "text",
    [
        "it gains +1 to hit",
        "+1 to hit and damage",
        "dark: -2 to hit",
        "2-4 to hit",
        "+1 (cursed)",
        "Strength +2 vs. AC",
    ],
)
def test_a_modifier_is_no_attack(text):
    assert bonuses(text, ATTACKS, careful=True) == []


def test_an_attack_that_the_book_has_not_declared_is_offered():
    (phrase,) = bonuses("Attack: +4 to hit", {}, careful=True)
    assert phrase.doubt.answers == ('"+N to hit" = "d20+N"',)
    assert bonuses("Attack: +4 to hit", {}) == []


def test_wordings_are_known_by_language_or_by_the_dice_that_follow():
    text = "Biss: +4 zum Treffen, 1W6. Claw +2 strike, 1d4. Horn +5 (2d6). Str +1, Dex +2."
    assert [*usual_forms(text)] == ["+N zum Treffen"]
    assert [*other_forms(text)] == ["+N strike", "+N (...)"]


def test_an_endless_sum_rolls_nothing():
    assert read("(1d6" + "+1d6" * 15_000) == []
