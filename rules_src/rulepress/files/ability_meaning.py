"""Checks that types alone cannot make, on what an ability is rolled with."""

from collections.abc import Iterator

from rulepress.errors import Fault, RulepressError, excerpt, suggestion
from rulepress.files.meaning import lookup_faults
from rulepress.mechanics.inputs import read_inputs
from rulepress.rules.classes.abilities import Ability
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.rulebook import Rulebook


def rule_faults(book: Rulebook, rules: CharacterClass, ability: Ability) -> Iterator[Fault]:
    if (ability.mechanic is None) == (ability.column is None):
        yield "mechanic", "Give either a mechanic of rulebook.toml or a column of this class."
        return
    if ability.column is not None:
        rolled = {key: one for key, one in rules.columns.items() if one.kind != "text"}
        if ability.column not in rolled:
            advice = suggestion(ability.column, rolled)
            yield "column", f"There is no rolled column {excerpt(ability.column)}. {advice}"
            return
        inputs = rolled[ability.column].inputs()
        yield from lookup_faults(book, ability.lookup, book.scores)
    else:
        try:
            inputs = book.inputs(book.mechanic(ability.mechanic or ""))
        except RulepressError as error:
            yield "mechanic", str(error)
            return
        if ability.lookup:
            yield "lookup", "A mechanic names its own lookup. Move this to rulebook.toml."
        if not (ability.attributes or ability.add or ability.bonus) and any(
            one.name == "score" for one in inputs
        ):
            yield "attribute", "This mechanic takes a score. Add attribute = …."
    # The character supplies the score and the bonuses.
    fixable = [one for one in inputs if one.name != "score" and not one.term]
    for key, task in ability.tasks.items():
        try:
            read_inputs(fixable, task.inputs)
        except RulepressError as error:
            yield f"tasks.{key}.inputs", str(error)
