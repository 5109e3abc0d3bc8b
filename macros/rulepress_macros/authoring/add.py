"""`rulepress add`: from tables to a plan of changes, and a report of how each was read."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rulepress.errors import RulepressError, excerpt
from rulepress.files.problems import RulesError
from rulepress.rules.classes.hit_dice import read_line
from rulepress.text.numbers import first_few, listed
from rulepress_macros.authoring.add_options import AddOptions
from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.classes.planning import plan_class
from rulepress_macros.authoring.naming import origin_of
from rulepress_macros.authoring.project import Project
from rulepress_macros.authoring.random_page import plan_random_page
from rulepress_macros.authoring.sheets.finding import SourceTable, read_table
from rulepress_macros.authoring.sheets.random_rows import RandomRows
from rulepress_macros.level_tables.advancement import is_main_table
from rulepress_macros.level_tables.level_table import LevelTable


def plan_adding(
    project: Project, changes: Changes, paths: Sequence[Path], options: AddOptions
) -> list[str]:
    """Returns the report's lines."""
    if options.hit_die and read_line(options.hit_die) is None:
        raise RulepressError(
            f"--hit-die {excerpt(options.hit_die)} is not a die. Write it like d6."
        )
    _require_different_names(paths)
    tables = []
    for path in paths:
        with _about(path):
            title = options.name or origin_of(path, options.sheet).title
            tables.append((path, *read_table(path, title, options.sheet, options.dice)))
    lines = []
    for path, table, other_sheets in sorted(tables, key=lambda one: _precedence(one[1])):
        origin = origin_of(path, options.sheet)
        with _about(path):
            _require_fitting_flags(table, options)
            if isinstance(table, RandomRows):
                report = plan_random_page(project, changes, origin, table, options)
            else:
                report = plan_class(project, changes, origin, table, options)
        lines += [*_how_read(path, table, other_sheets), *report.lines(), ""]
    return lines


def _require_different_names(paths: Sequence[Path]) -> None:
    """A table is known by its file's name, so the second would replace the first."""
    seen: dict[str, Path] = {}
    for path in paths:
        if (other := seen.setdefault(origin_of(path, None).source.casefold(), path)) != path:
            raise RulepressError(
                f"{other} and {path} would count as one table. Rename one, or add each with --name."
            )


@contextmanager
def _about(path: Path) -> Iterator[None]:
    try:
        yield
    except RulesError:
        raise  # it names files of its own
    except RulepressError as error:
        raise RulepressError(f"{path}: {error}") from None


def _precedence(table: SourceTable) -> int:
    """A main table makes the class that a second joins, whose columns tasks may use."""
    if isinstance(table, LevelTable):
        return 0 if is_main_table(table) else 1
    return 2


def _require_fitting_flags(table: SourceTable, options: AddOptions) -> None:
    """A flag that would do nothing means that the table is not what its author thinks."""
    for_levels = {"--hit-die": options.hit_die, "naming columns": any(options.kinds.values())}
    for_tasks = {
        f"--{flag}": getattr(options, flag)
        for flag in ("ability", "attribute", "mechanic", "column")
    }
    if isinstance(table, LevelTable):
        kind, unfit = "a level table", for_tasks
    elif isinstance(table, RandomRows):
        kind, unfit = "a random table", {**for_levels, **for_tasks, "--to": options.to}
    else:
        kind, unfit = "a table of tasks", {**for_levels, "--dice": options.dice}
    if given := [flag for flag, value in unfit.items() if value]:
        raise RulepressError(f"This is {kind}, so {given[0]} does not apply. Leave it out.")


def _how_read(path: Path, table: SourceTable, other_sheets: list[str]) -> list[str]:
    lines = [f"Read {path} as {table.grid.description}."]
    if other_sheets:
        names = listed(f"“{sheet}”" for sheet in other_sheets)
        lines.append(f"There is also a table in {names}. Add it with --sheet.")
    if hidden := table.grid.hidden:
        lines.append(f"Hidden, and so left out: {first_few(hidden)}.")
    lines += [f"Skipped, above the header: {excerpt(text)}" for text in table.skipped]
    lines += [
        f"Kept as a footnote, with no effect on the rules: {excerpt(note)}" for note in table.notes
    ]
    return lines
