"""Checks that types alone cannot make, on what an ability is rolled with."""

from collections.abc import Iterator

from rulepress.diagnostics import Diagnostic
from rulepress.errors import RulepressError, excerpt, suggestion
from rulepress.files.meaning import lookup_faults
from rulepress.mechanics.inputs import read_inputs
from rulepress.mechanics.mechanic import Mechanic
from rulepress.rules.classes.abilities import Ability
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.rulebook import Rulebook


def rule_faults(book: Rulebook, rules: CharacterClass, ability: Ability) -> Iterator[Diagnostic]:
    if (ability.mechanic is None) == (ability.column is None):
        yield Diagnostic(
            "mechanic", "Give either a mechanic of rulebook.toml or a column of this class."
        )
        return
    if ability.column is not None:
        rolled = {key: one for key, one in rules.columns.items() if one.kind != "text"}
        if ability.column not in rolled:
            advice = suggestion(ability.column, rolled)
            yield Diagnostic(
                "column", f"There is no rolled column {excerpt(ability.column)}.", advice
            )
            return
        inputs = rolled[ability.column].inputs()
        yield from lookup_faults(book, ability.lookup, book.scores)
        if ability.attributes and ability.lookup is None:
            advice = "Name a lookup that gives its modifier, or list the attribute under add."
            yield Diagnostic("attribute", "The whole score would be added to the roll.", advice)
    else:
        try:
            mechanic = book.mechanic(ability.mechanic or "")
        except RulepressError as error:
            yield Diagnostic("mechanic", str(error))
            return
        inputs = book.inputs(mechanic)
        yield from _score_faults(book, mechanic, ability)
    # The character supplies the score and the bonuses.
    fixable = [one for one in inputs if one.name != "score" and not one.term]
    for key, task in ability.tasks.items():
        try:
            read_inputs(fixable, task.inputs)
        except RulepressError as error:
            yield Diagnostic(f"tasks.{key}.inputs", str(error))


def _score_faults(book: Rulebook, mechanic: Mechanic, ability: Ability) -> Iterator[Diagnostic]:
    if ability.lookup:
        yield Diagnostic(
            "lookup", "A mechanic names its own lookup.", "Move this to rulebook.toml."
        )
    # A pool has no field for a score, and reads the attribute all the same.
    takes_score = any(one.name == "score" for one in book.inputs(mechanic))
    if not ability.attributes:
        stands_in = (ability.add or ability.bonus) and book.sums_score(ability)
        if takes_score and not stands_in:
            yield Diagnostic("attribute", "This mechanic takes a score.", "Add attribute = ….")
    elif not takes_score and not mechanic.ordinary(book.scores.average):
        yield Diagnostic("attribute", "This mechanic takes no score.", "Remove this.")
    elif (own := mechanic.scores) and not set(book.scores.every) <= set(own.every):
        yield Diagnostic(
            "attribute",
            f"{mechanic.name} takes scores from {own.lowest} to {own.highest}, and attributes run "
            f"from {book.scores.lowest} to {book.scores.highest}.",
            "Set [scores] to fit, or give the mechanic a lookup in place of its scores.",
        )
