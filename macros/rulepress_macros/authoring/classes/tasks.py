"""Writing a table of tasks into a class, as one ability or several."""

from dataclasses import dataclass

from rulepress.errors import RulepressError, excerpt, find
from rulepress.rules.classes.character_class import CharacterClass
from rulepress.rules.rulebook import Rulebook
from rulepress.text.numbers import counted
from rulepress_macros.authoring.add_options import AddOptions
from rulepress_macros.authoring.classes.class_file import ClassFile
from rulepress_macros.authoring.classes.task_rolls import RollWriter
from rulepress_macros.authoring.naming import name_from
from rulepress_macros.authoring.report import TableReport
from rulepress_macros.authoring.sheets.task_table import SourceTask, TaskTable
from rulepress_macros.level_tables.names import key_from, names_a_part, plain, unused

_OUR_KEYS = {"name", "mechanic", "attribute", "column", "tasks"}


@dataclass
class TaskWriter:
    file: ClassFile
    old: CharacterClass | None
    book: Rulebook
    options: AddOptions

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
        columns = self.old.columns if self.old else {}
        rolled = {key: column for key, column in columns.items() if column.kind != "text"}
        rolls = RollWriter(
            self.file, self.book, rolled, self.old.abilities if self.old else {}, self.options
        )
        for name, tasks in abilities.items():
            self.file.set_if_absent(("abilities", keys[name], "name"), name)
            roll = rolls.write(keys[name], name, tasks)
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
        if self.options.ability:
            return self.options.ability
        if earlier := self.file.leftovers("abilities"):
            return str(self.file.before(*earlier[0][:2], "name"))
        if part and not names_a_part(part):
            return name_from(part)
        if self.file.before("abilities", "tasks"):
            raise RulepressError("The class has other tasks already. Name these with --ability.")
        return "Tasks"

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
        for key in (key for key in self.file.leftovers("abilities") if key[2] == "tasks"):
            self.file.drop(key, f"the task {excerpt(self.file.before(*key, 'name'))}")
            ability = key[:2]
            is_bare = self.file.before(*ability).keys() <= _OUR_KEYS
            sections = self.file.sections
            if is_bare and not (sections.find(key[:3]) or sections.has_comments(ability)):
                sections.remove(ability)
