"""What every kind of mechanic must do. A new kind needs only an example here, or in a recipe."""

import pickle
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from rulepress.characters.attempts import attempt
from rulepress.characters.character import sample_character
from rulepress.files.shapes import RulebookFile, json_schema
from rulepress.mechanics.registry import KINDS
from rulepress.mechanics.situation import Options
from rulepress.requests import answer
from rulepress.rules.claims import Claim
from rulepress.rules.classes.abilities import Ability
from rulepress.text.rolls import note, sentences
from rulepress.views.verdicts import judge
from rulepress_macros.charts import subjects
from rulepress_macros.widgets.forms import mechanic_form

UNLIKELY = Fraction(1, 50_000)


@pytest.fixture(params=KINDS)
def examples(request, book, cookbook):
    """Each bundled or documented mechanic of one kind, with its book, key and usual inputs."""
    found = [
        (one, key, rule, {each.name: each.default for each in one.inputs(rule)})
        for one in (book, cookbook)
        for key, rule in one.mechanics.items()
        if rule.kind == request.param
    ]
    assert found, "Add an example of this kind to docs/authors/recipes.md."
    return found


class OutOfDiceError(Exception):
    pass


def every_roll(check, faces=(), chance=Fraction(1)):
    """Every way that the dice can fall, with its chance, short of the longest explosions."""
    supply = list(faces)

    def source(count, sides):
        if len(supply) < count:
            raise OutOfDiceError(sides)
        return [supply.pop(0) for _ in range(count)]

    try:
        yield check.resolve(source), chance
    except OutOfDiceError as error:
        (sides,) = error.args
        for face in range(1, sides + 1) if chance > UNLIKELY else ():
            yield from every_roll(check, (*faces, face), chance / sides)


def test_the_odds_are_those_of_the_rolls(examples):
    for book, _, rule, values in examples:
        switches = [frozenset(), *(frozenset([switch.name]) for switch in rule.switches())]
        for options in (Options(modifier=1), *(Options(switches=one) for one in switches)):
            check = book.form_check(rule, values, options)
            counted = Counter()
            for roll, chance in every_roll(check):
                for outcome in (roll.outcome, *roll.also):
                    counted[outcome.key] += chance
            unfinished = 1 - sum(counted[outcome.key] for outcome in check.outcomes())
            assert unfinished < Fraction(1, 200)
            assert sum(check.outcomes().values()) == 1
            for outcome, chance in (check.outcomes() | check.side_outcomes()).items():
                assert 0 <= chance - counted[outcome.key] <= unfinished, (rule.name, outcome)


def test_a_modifier_helps_or_says_that_it_does_not_apply(examples):
    for book, _, rule, values in examples:
        plain, helped = (book.form_check(rule, values, Options(amount)) for amount in (0, 2))
        roll, _ = next(every_roll(helped))
        assert helped.odds() >= plain.odds()
        assert (helped.odds() > plain.odds()) != ("does not apply" in note(roll))


def test_it_has_a_form_that_takes_real_dice(examples):
    for book, key, rule, values in examples:
        assert f"Roll: {rule.name}" in mechanic_form(book, key, {})
        sent = pickle.loads(pickle.dumps(book))
        request = {"action": "roll_form", "mechanic": key, "values": values}
        assert "Roll" in answer(sent, request | {"typed": ""})["prompt"]
        assert answer(sent, request)["entry"]["verdict"]


def test_it_has_a_table_and_a_chart(examples):
    for book, _, rule, _ in examples:
        table = rule.odds_table(book.scale(rule))
        assert {len(row.cells) for row in table.rows} == {len(table.headings)}
        stacks = zip(*(one.values for one in subjects.outcomes(book, rule).series), strict=True)
        assert {round(sum(stack)) for stack in stacks} == {100}


def test_each_outcome_can_be_claimed(examples):
    for book, key, rule, values in examples:
        for outcome, chance in book.stated_check(rule, values).outcomes().items():
            # With criticals on, success and failure take in their criticals.
            if outcome.key not in ("success", "failure"):
                stated = f"{chance.numerator}/{chance.denominator}"
                claim = Claim("", mechanic=key, inputs=values, outcome=outcome.key, chance=stated)
                assert judge(book, claim).holds
        assert not judge(book, Claim("", mechanic=key, inputs=values, chance="over 100%")).holds


def test_an_ability_can_use_it(examples):
    for book, key, _, _ in examples:
        name, rules = next(iter(book.classes.items()))
        rules = replace(rules, abilities={"knack": Ability("Knack", key, attribute="dex")})
        character = sample_character(replace(book, classes={name: rules}), name)
        check = attempt(character.with_every_score(3), "knack").check
        assert check.in_brief()
        assert sentences(next(every_roll(check))[0])


@pytest.mark.parametrize("kind", KINDS)
def test_it_is_in_the_schema(kind):
    shape = json_schema(RulebookFile)["$defs"][KINDS[kind].__name__]
    assert shape["properties"]["kind"]["const"] == kind
    assert shape["properties"]["lookup"]["description"]
