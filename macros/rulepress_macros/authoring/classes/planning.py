"""The changes that put one table into a class, and give the class a page."""

import re
from dataclasses import replace
from pathlib import Path

from rulepress.diagnostics import Diagnostic, Weight
from rulepress.errors import RulepressError
from rulepress.files.document import read_document
from rulepress.files.folder import read_rules
from rulepress.files.problems import RulesError
from rulepress.files.structure import validate
from rulepress.rules.classes.character_class import CharacterClass
from rulepress_macros.authoring.add_options import AddOptions
from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.classes.class_file import ClassFile, new_class
from rulepress_macros.authoring.classes.levels import write_levels
from rulepress_macros.authoring.classes.target_class import Destination, choose_class, known_class
from rulepress_macros.authoring.classes.tasks import TaskWriter
from rulepress_macros.authoring.naming import Origin
from rulepress_macros.authoring.new import class_page, is_untouched_example
from rulepress_macros.authoring.project import Project
from rulepress_macros.authoring.report import TableReport
from rulepress_macros.authoring.sheets.task_table import TaskTable
from rulepress_macros.level_tables.advancement import is_main_table
from rulepress_macros.level_tables.level_table import LevelTable
from rulepress_macros.level_tables.names import plain


def plan_class(
    project: Project,
    changes: Changes,
    origin: Origin,
    table: LevelTable | TaskTable,
    options: AddOptions,
) -> TableReport:
    texts = project.class_texts(changes)
    destination = choose_class(
        [known_class(*pair) for pair in texts.items()], origin, table, options
    )
    path = project.class_path(destination.key)
    is_example = (
        destination.part is None
        and isinstance(table, LevelTable)
        and path.exists()
        and path not in changes.paths
        and is_untouched_example(path)
    )
    old = (
        _read_class(project, changes, path) if destination.key in texts and not is_example else None
    )
    text = texts[destination.key] if old else new_class(destination.name)
    source = _source(origin, table)
    if isinstance(table, TaskTable):
        source = _source_of_tasks(destination.key, text, source, options.ability)
    file = ClassFile(destination.key, text, source, replace=options.replace)
    if is_example:
        file.changes.append("Replaced the example class of this name.")
    if old and options.name and options.name != old.name:
        file.set(("name",), options.name)
        file.changes.append(f"Renamed {old.name} to {options.name}.")
    if isinstance(table, LevelTable):
        report = write_levels(file, old, table, options)
    else:
        book, problems = read_rules(project.rules)
        if book is None:
            raise RulesError(problems)
        report = TaskWriter(file, old, book, options).write(table, destination.part)
    if file.conflicts:
        raise _refusal(path, file.conflicts)
    changes.write(path, file.sections.text)
    report.changes += [*file.changes, *_plan_page(project, changes, destination)]
    report.advice += [destination.advice] if destination.advice else []
    return replace(report, readings=[("Class", options.name or destination.name), *report.readings])


def _source(origin: Origin, table: LevelTable | TaskTable) -> str:
    """A class's tables may all be called Sheet1, so a second one is known by its first heading."""
    if not origin.is_unnamed or (isinstance(table, LevelTable) and is_main_table(table)):
        return origin.source
    subject = table.columns[0].heading.title if isinstance(table, LevelTable) else "tasks"
    return f"{origin.source}, {subject}"


def _source_of_tasks(key: str, text: str, source: str, ability: str | None) -> str:
    """Files of one name may hold the tasks of different abilities, which must not displace."""
    file = ClassFile(key, text, source, replace=False)
    filled = {plain(str(file.before(*one[:2], "name"))) for one in file.leftovers("abilities")}
    if ability is None and f"{source}, for " in text:
        raise RulepressError("Files of this name gave several abilities. Say which with --ability.")
    if ability and filled and plain(ability) not in filled:
        return f"{source}, for {plain(ability)}"
    return source


def _read_class(project: Project, changes: Changes, path: Path) -> CharacterClass:
    """A file of the wrong shape is the author's to mend first."""
    with project.rehearsal(changes) as copy:
        try:
            result = validate(CharacterClass, read_document(copy / path.relative_to(project.rules)))
        except RulepressError as error:
            raise RulesError([Diagnostic(None, str(error)).within(path, Weight.ERROR)]) from None
    if result.value is None or result.faults:
        raise RulesError([fault.within(path, Weight.ERROR) for fault in result.faults])
    return result.value


def _refusal(path: Path, conflicts: list[str]) -> RulepressError:
    lines = "".join(f"\n  {conflict}" for conflict in conflicts)
    return RulepressError(
        f"Nothing was changed, because the table would change what you wrote in {path}:{lines}\n"
        'Make the table agree, give --replace to let it win, or give --name "…" to make another '
        "class."
    )


def _plan_page(project: Project, changes: Changes, destination: Destination) -> list[str]:
    key = destination.key
    if any(shows_class(text, key) for text in project.page_texts(changes).values()):
        return []
    page = project.docs / f"{key}.md"
    if page.exists() or page in changes.paths:
        macros = ", ".join(
            f'{{{{ {macro}("{key}") }}}}'
            for macro in ("character_panel", "advancement_table", "task_table")
        )
        return [f"Left {page} as it is. To show the class there, add {macros}."]
    changes.write(page, class_page(key))
    return project.list_page(changes, page)


def shows_class(page: str, key: str) -> bool:
    return bool(re.search(rf"""character_panel\(\s*(\w+\s*=\s*)?["']{re.escape(key)}["']""", page))
