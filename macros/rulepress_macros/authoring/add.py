"""`rulepress add`: from a spreadsheet to a rules file, a page and a report."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomlkit

from rulepress.errors import RulepressError, excerpt, find
from rulepress.files.document import read_document, read_text
from rulepress.rules.classes.columns import Kind
from rulepress.rules.classes.hit_dice import read_line
from rulepress_macros.authoring import class_file
from rulepress_macros.authoring.new import class_page, is_untouched_example
from rulepress_macros.authoring.project import Project, write_text
from rulepress_macros.authoring.sheets.headings import folded
from rulepress_macros.authoring.sheets.level_table import LevelTable, read_level_table


@dataclass(frozen=True)
class Wishes:
    """What the command's flags ask for."""

    name: str | None = None
    to: str | None = None
    sheet: str | None = None
    hit_die: str | None = None
    kinds: Mapping[Kind, Sequence[str]] = field(default_factory=dict)


def add_class(project: Project, source: Path, wishes: Wishes) -> list[str]:
    """Nothing is written until the whole table has been read. Returns the report's lines."""
    if wishes.hit_die and read_line(wishes.hit_die) is None:
        raise RulepressError(f"--hit-die {excerpt(wishes.hit_die)} is not a die. Write it like d6.")
    try:
        table = read_level_table(source, wishes.sheet)
    except RulepressError as error:
        raise RulepressError(f"{source}: {error}") from None
    # A browser saves a second download of thief.csv as thief (1).csv.
    stem = re.sub(r" ?\(\d\d?\)$", "", source.stem)
    title = wishes.sheet or stem
    key = _class_key(project, source, title, table, wishes)
    path = project.rules / "classes" / f"{key}.toml"
    existed = path.exists() and not is_untouched_example(path)
    document = _open(path) if existed else class_file.new_document(_name(title))
    origin = f"{stem}, sheet {wishes.sheet}" if wishes.sheet else stem
    try:
        if existed and key != _slug(title) and not class_file.is_main_table(table):
            table = _second_table(source, wishes, document)
        else:
            document["highest_level"] = len(table.rows)
        if wishes.name:
            document["name"] = wishes.name
        if wishes.hit_die:
            document.setdefault("hit_dice", tomlkit.table())["die"] = wishes.hit_die
        report = class_file.write_table(document, table, origin, _declared(table, wishes))
    except RulepressError as error:
        raise RulepressError(f"{source}: {error}") from None
    write_text(path, tomlkit.dumps(document))

    width = max(len(name) for name, _ in report.readings)
    lines = [f"Read {source} as {table.description}."]
    lines += [f"Skipped, above the header: {excerpt(text)}" for text in table.skipped]
    lines += ["", *(f"  {name:<{width}}  {reading}" for name, reading in report.readings), ""]
    lines += [
        f"Kept as a footnote, with no effect on the rules: {excerpt(note)}" for note in table.notes
    ]
    lines += [f"{'Updated' if existed else 'Wrote'} {path}.", *_write_page(project, key)]
    if report.doubtful:
        names = ",".join(report.doubtful)
        lines += [
            "",
            "To roll a column that stayed text, run the command again and name it:",
            f'  --save "{names}"     if you roll a d20 and need that number or more',
            f'  --percent "{names}"  if the numbers are percentages',
            f'Or put kind = "save" or kind = "chance" under the column in {path}.',
        ]
    return lines


def _slug(text: str) -> str:
    return folded(text).replace(" ", "-")


def _name(stem: str) -> str:
    name = " ".join(stem.replace("_", " ").split())
    return name.title() if name.islower() or name.isupper() else name


def _class_key(
    project: Project, source: Path, title: str, table: LevelTable, wishes: Wishes
) -> str:
    classes = {path.stem: path.stem for path in (project.rules / "classes").glob("*.toml")}
    if wishes.to:
        return find("class", _slug(wishes.to) if wishes.to not in classes else wishes.to, classes)
    key = _slug(title)
    if not key:
        raise RulepressError(f"{source}: Name the file after the class, such as thief.csv.")
    # magic-user-saves.csv, with no XP or hit dice of its own, is more of the magic-user.
    owners = [name for name in classes if key.startswith(f"{name}-")]
    is_second = owners and key not in classes and not class_file.is_main_table(table)
    return max(owners, key=len) if is_second else key


def _open(path: Path) -> Any:
    try:
        columns = read_document(path).get("columns", {})
        if not isinstance(columns, dict) or not all(
            isinstance(one, dict) for one in columns.values()
        ):
            raise RulepressError("columns: Write each column as a table, such as [columns.save].")
        return tomlkit.parse(read_text(path))
    except RulepressError as error:
        raise RulepressError(f"{path}: {error}") from None


def _second_table(source: Path, wishes: Wishes, document: Any) -> LevelTable:
    highest = document.get("highest_level")
    table = read_level_table(source, wishes.sheet, highest if isinstance(highest, int) else 0)
    if len(table.rows) != highest:
        raise RulepressError(
            f"This table ends at level {len(table.rows)}, and the class at level {highest}. "
            "Make them agree."
        )
    return table


def _declared(table: LevelTable, wishes: Wishes) -> dict[int, Kind]:
    indexes = {column.heading.name: column.index for column in table.columns}
    indexes |= {column.heading.title: column.index for column in table.columns}
    return {
        find("column", name.strip(), indexes): kind
        for kind, values in wishes.kinds.items()
        for value in values
        for name in ([value] if value in indexes else value.split(","))
    }


def _write_page(project: Project, key: str) -> list[str]:
    call = f'character_panel("{key}")'
    for page in sorted(project.docs.rglob("*.md")):
        if call in page.read_text(encoding="utf-8", errors="replace"):
            return [f"Left {page} as it is; its macros draw the tables from the rules file."]
    page = project.docs / f"{key}.md"
    if page.exists():
        macros = (
            f'{{{{ {call} }}}}, {{{{ advancement_table("{key}") }}}} and '
            f'{{{{ task_table("{key}") }}}}'
        )
        return [f"Left {page} as it is. To show the class there, add {macros}."]
    write_text(page, class_page(key))
    listed = project.add_to_navigation(page.name)
    return [f"Wrote {page}." + ("" if listed else f" Add it to nav in {project.config}.")]
