"""What an ability from a table of tasks is rolled with. It is asked for, and never guessed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rulepress.errors import RulepressError, excerpt, find
from rulepress.rules.classes.abilities import Ability
from rulepress.rules.classes.columns import Column
from rulepress.rules.rulebook import Rulebook
from rulepress.text.numbers import listed
from rulepress_macros.authoring.add_options import AddOptions
from rulepress_macros.authoring.classes.class_file import ClassFile
from rulepress_macros.authoring.sheets.task_table import SourceTask
from rulepress_macros.level_tables.names import plain


@dataclass(frozen=True)
class RollWriter:
    file: ClassFile
    book: Rulebook
    columns: Mapping[str, Column]
    """Those of the class that roll."""
    abilities: Mapping[str, Ability]
    options: AddOptions

    def write(self, key: str, name: str, tasks: list[SourceTask]) -> str:
        """A flag counts first, then the table, then the class. Returns the roll in words."""
        place, options = ("abilities", key), self.options
        if options.attribute:
            self.file.set((*place, "attribute"), self._attributes(options.attribute))
        elif (stated := _stated_attribute(name, tasks)) and not options.column:
            self.file.put((*place, "attribute"), self._attributes(stated), f"{name}’s attribute")
        if options.column:
            self._roll_with(place, "column", self._column(options.column))
        elif options.mechanic or options.attribute or key not in self.abilities:
            self._choose_roll(key, name)
        return self._described(self.file.sections.table(place), tasks)

    def _choose_roll(self, key: str, name: str) -> None:
        place = ("abilities", key)
        namesakes = [at for at, column in self.columns.items() if plain(column.name) == plain(name)]
        if self.options.mechanic or self.file.sections.find((*place, "attribute")):
            if not self.file.before(*place, "lookup") or self.options.mechanic:
                self._roll_with(place, "mechanic", self._mechanic(key))
        elif namesakes:
            self._roll_with(place, "column", namesakes[0])
        else:
            titles = [column.title for column in self.columns.values()]
            raise RulepressError(
                "The table does not say what its tasks are rolled with. Run this again with "
                f"--attribute and one of {listed(self.book.attributes, 'or')}"
                + (f", or with --column and one of {listed(titles, 'or')}." if titles else ".")
            )

    def _roll_with(self, place: tuple[str, str], kind: str, key: str) -> None:
        before = self.file.before(*place) or {}
        if before.get(kind) == key:
            return
        self.file.set((*place, kind), key)
        self.file.sections.remove((*place, "column" if kind == "mechanic" else "mechanic"))
        if kind == "column" and "lookup" not in before and not self.options.attribute:
            self.file.sections.remove((*place, "attribute"))

    def _described(self, ability: Mapping[str, str], tasks: list[SourceTask]) -> str:
        if "column" in ability:
            column = find("column that rolls", ability["column"], self.columns)
            in_percent = column.kind == "chance" and "in" not in column.cell(1)
            words = f"the column {column.title}"
        else:
            mechanic = self.book.mechanic(ability.get("mechanic", ""))
            in_percent = "d100" in str(getattr(mechanic, "dice", ""))
            words = mechanic.name
        for task in tasks:
            if task.is_percentage and not in_percent:
                raise RulepressError(
                    f"{task.place}: {excerpt(task.name)} has a percentage, and its roll is not a "
                    "d100. Name a column of percentages with --column, or give it in points."
                )
        if attribute := ability.get("attribute"):
            keys = [attribute] if isinstance(attribute, str) else attribute
            words += f" and {self.book.attribute_choice(keys)}"
        return words

    def _column(self, typed: str) -> str:
        known = {name: key for key, one in self.columns.items() for name in (one.name, one.title)}
        return typed if typed in self.columns else find("column that rolls", typed, known)

    def _attributes(self, typed: str) -> str | list[str]:
        known = {name: key for key, title in self.book.attributes.items() for name in (key, title)}
        names = re.split(r"\s*(?:,|/| or )\s*", typed.strip())
        keys = [find("attribute", name, known) for name in names]
        return keys if len(keys) > 1 else keys[0]

    def _mechanic(self, key: str) -> str:
        mechanics = self.book.mechanics
        if self.options.mechanic:
            known = {name: at for at, one in mechanics.items() for name in (at, one.name)}
            return find("mechanic", self.options.mechanic, known)
        in_use = {at: one.mechanic for at, one in self.abilities.items() if one.mechanic}
        choices = {in_use[key]} if key in in_use else set(in_use.values() or mechanics)
        if len(choices) == 1:
            return choices.pop()
        if not mechanics:
            raise RulepressError(
                "rulebook.toml has no mechanic to roll these tasks with. Add one, or use --column."
            )
        raise RulepressError(
            f"Say which roll these tasks use: --mechanic and one of {listed(mechanics, 'or')}."
        )


def _stated_attribute(name: str, tasks: list[SourceTask]) -> str:
    stated = sorted({task.attribute for task in tasks if task.attribute})
    if len(stated) > 1:
        raise RulepressError(
            f"The tasks of {name} use {listed(stated)}, and an ability has one attribute. "
            "Add a column headed Ability that tells them apart."
        )
    return "".join(stated)
