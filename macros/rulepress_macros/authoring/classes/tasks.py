"""Writing a table of tasks into a class, as one ability or several."""

import re
from dataclasses import dataclass

from rulepress.errors import RulepressError, excerpt, find
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.rulebook import Rulebook
from rulepress.text.numbers import counted, listed
from rulepress_macros.authoring.classes.class_file import ClassFile
from rulepress_macros.authoring.marks import plain
from rulepress_macros.authoring.naming import key_from, name_from, names_a_part, unused
from rulepress_macros.authoring.report import TableReport
from rulepress_macros.authoring.sheets.task_table import SourceTask, TaskTable
from rulepress_macros.authoring.wishes import Wishes


@dataclass
class TaskWriter:
    file: ClassFile
    old: CharacterClass | None
    book: Rulebook
    wishes: Wishes

    def write(self, table: TaskTable, part: str | None) -> TableReport:
        """`part` is what the file's name has after the class's."""
        if self.old is None:
            self.file.put(("highest_level",), 1, "the highest level")
        abilities: dict[str, list[SourceTask]] = {}
        for task in table.tasks:
            abilities.setdefault(task.ability or self._ability_name(part), []).append(task)
        keys = self._ability_keys(list(abilities))
        addresses = {
            task: (keys[name], key)
            for name, tasks in abilities.items()
            for task, key in zip(tasks, self._task_keys(keys[name], tasks), strict=True)
        }
        report = TableReport([])
        for name, tasks in abilities.items():
            roll = self._write_ability(keys[name], name, tasks)
            report.readings.append((name, f"{counted(len(tasks), 'task')}, rolled with {roll}"))
        report.readings += [(heading, "left out") for heading in table.unused_headings]
        for task, (ability, key) in addresses.items():
            entry = {
                "name": task.name,
                "modifier": task.modifier,
                "feet_per_round": task.feet_per_round,
                "opposed_by": self._opponent(task, addresses),
            }
            given = {field: value for field, value in entry.items() if value is not None}
            self.file.put(("abilities", ability, "tasks", key), given, excerpt(task.name))
        self._drop_leftovers()
        self.file.write_notes(table.notes)
        return report

    def _ability_name(self, part: str | None) -> str:
        if self.wishes.ability:
            return self.wishes.ability
        if earlier := self.file.leftovers("abilities"):
            return str(self.file.before(*earlier[0][:2], "name"))
        return name_from(part) if part and not names_a_part(part) else "Tasks"

    def _ability_keys(self, names: list[str]) -> dict[str, str]:
        old = self.old.abilities if self.old else {}
        known = {plain(name): key for key, one in old.items() for name in (key, one.name)}
        taken = [*old, *(self.old.columns if self.old else ())]
        keys: dict[str, str] = {}
        for name in names:
            key = key_from(name, "_") or "tasks"
            keys[name] = known.get(plain(name)) or unused(key, [*taken, *keys.values()], "_")
        return keys

    def _task_keys(self, ability: str, tasks: list[SourceTask]) -> list[str]:
        old = self.file.before("abilities", ability, "tasks") or {}
        known = {plain(task["name"]): key for key, task in old.items()}
        keys: dict[str, str] = {}
        for task in tasks:
            if (name := plain(task.name)) in keys:
                raise RulepressError(f"{task.place} gives {excerpt(task.name)} again. Rename it.")
            key = key_from(task.name, "_") or "task"
            keys[name] = known.get(name) or unused(key, [*old, *keys.values()], "_")
        return list(keys.values())

    def _write_ability(self, key: str, name: str, tasks: list[SourceTask]) -> str:
        """Returns what the ability is rolled with, in words."""
        place = ("abilities", key)
        before = self.file.before(*place) or {}
        roll = self._roll(name, tasks, before)
        self.file.set_if_absent((*place, "name"), name)
        for field in ("mechanic", "attribute", "column"):
            if field not in roll:
                self.file.sections.remove((*place, field))
            elif roll[field] != before.get(field):
                self.file.sections.table(place)[field] = roll[field]
                if before:
                    self.file.changes.append(f"Changed the {field} of {name} to {roll[field]}.")
        if "column" in roll and self.old:
            column = self.old.columns[str(roll["column"])]
            _require_same_units(tasks, in_percent=column.cell(self.old.highest_level).endswith("%"))
            return f"the column {column.title}"
        attributes = (
            [roll["attribute"]] if isinstance(roll["attribute"], str) else roll["attribute"]
        )
        mechanic = self.book.mechanic(str(roll["mechanic"]))
        _require_same_units(tasks, in_percent="d100" in str(getattr(mechanic, "dice", "")))
        return f"{mechanic.name} and {self.book.attribute_choice(attributes)}"

    def _roll(
        self, name: str, tasks: list[SourceTask], before: dict[str, str | list[str]]
    ) -> dict[str, str | list[str]]:
        """A flag counts first, then what the class has, then what the table says."""
        columns = self._rolled_columns()
        if self.wishes.column:
            return {"column": find("column that rolls", self.wishes.column, columns)}
        stated = {task.attribute for task in tasks if task.attribute}
        if len(stated) > 1:
            raise RulepressError(
                f"The tasks of {name} use {listed(sorted(stated))}, and an ability has one "
                "attribute. Add a column headed Ability that tells them apart."
            )
        typed = self.wishes.attribute or ("" if before else "".join(stated))
        if attribute := self._attributes(typed) if typed else before.get("attribute"):
            return {"mechanic": self._mechanic(before), "attribute": attribute}
        by_name = {plain(title): key for title, key in columns.items()}
        if column := before.get("column") or by_name.get(plain(name)):
            return {"column": column}
        titles = (
            [column.title for column in self.old.columns.values() if column.kind != "text"]
            if self.old
            else []
        )
        raise RulepressError(
            f"The table does not say what its tasks are rolled with. Run this again with "
            f"--attribute and one of {listed(self.book.attributes, 'or')}"
            + (f", or with --column and one of {listed(titles, 'or')}." if titles else ".")
        )

    def _rolled_columns(self) -> dict[str, str]:
        return {
            name: key
            for key, column in (self.old.columns if self.old else {}).items()
            for name in (column.name, column.title, key)
            if column.kind != "text"
        }

    def _attributes(self, typed: str) -> str | list[str]:
        known = {name: key for key, title in self.book.attributes.items() for name in (key, title)}
        names = re.split(r"\s*(?:,|/| or )\s*", typed.strip())
        keys = [find("attribute", name, known) for name in names]
        return keys if len(keys) > 1 else keys[0]

    def _mechanic(self, before: dict[str, str | list[str]]) -> str | list[str]:
        mechanics = self.book.mechanics
        if self.wishes.mechanic:
            known = {name: key for key, one in mechanics.items() for name in (key, one.name)}
            return find("mechanic", self.wishes.mechanic, known)
        if "mechanic" in before:
            return before["mechanic"]
        in_use = (
            {one.mechanic for one in self.old.abilities.values() if one.mechanic}
            if self.old
            else set()
        )
        if len(choices := in_use or set(mechanics)) == 1:
            return choices.pop()
        if not mechanics:
            raise RulepressError(
                "rulebook.toml has no mechanic to roll these tasks with. Add one, or use --column."
            )
        raise RulepressError(
            f"Say which roll these tasks use: --mechanic and one of {listed(mechanics, 'or')}."
        )

    def _opponent(
        self, task: SourceTask, addresses: dict[SourceTask, tuple[str, str]]
    ) -> str | None:
        if not task.opposed_by:
            return None
        old = self.old.tasks if self.old else {}
        known = {name: key for key, (_, one) in old.items() for name in (key, one.name)}
        known |= {one.name: ".".join(address) for one, address in addresses.items()}
        return find("task", task.opposed_by, known)

    def _drop_leftovers(self) -> None:
        for key in self.file.leftovers("abilities"):
            self.file.drop(key, f"the task {excerpt(self.file.before(*key, 'name'))}")
            ability = key[:2]
            is_bare = self.file.before(*ability).keys() <= {
                "name",
                "mechanic",
                "attribute",
                "column",
                "tasks",
            }
            if is_bare and not (
                self.file.sections.find(key[:3]) or self.file.sections.has_comments(ability)
            ):
                self.file.sections.remove(ability)


def _require_same_units(tasks: list[SourceTask], *, in_percent: bool) -> None:
    for task in tasks:
        if task.is_percentage and not in_percent:
            raise RulepressError(
                f"{task.place}: {excerpt(task.name)} has a percentage, and its roll is not a d100. "
                "Name a column of percentages with --column, or give the modifier in points."
            )
