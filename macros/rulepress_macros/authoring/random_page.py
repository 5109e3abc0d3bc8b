"""A random table as a Markdown page, where the table lies between two comments."""

import re
from pathlib import Path

from rulepress.errors import RulepressError
from rulepress.random_tables.faults import faults
from rulepress.text.numbers import counted, listed
from rulepress_macros.authoring.add_options import AddOptions
from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.naming import Origin
from rulepress_macros.authoring.project import Project
from rulepress_macros.authoring.provenance import MARK, Mark, mark_for
from rulepress_macros.authoring.report import TableReport
from rulepress_macros.authoring.sheets.random_rows import RandomRows
from rulepress_macros.level_tables.names import key_from, plain, unused

ADDED_TABLE = re.compile(
    rf"<!-- rulepress add: {MARK.pattern} -->\s*(?P<table>(?s:.*?))\s*<!-- rulepress add: end -->"
)


def plan_random_page(
    project: Project, changes: Changes, origin: Origin, table: RandomRows, options: AddOptions
) -> TableReport:
    name = options.name or origin.name.replace("-", " ")
    # A file that nobody has named may hold another table next time.
    source = f"{origin.source}, {name}" if origin.is_unnamed and options.name else origin.source
    source = source.replace("--", "-")  # which would end the comment
    markdown = _markdown(table)
    block = (
        f"<!-- rulepress add: {mark_for(source, markdown)} -->\n\n"
        f"{markdown}\n\n<!-- rulepress add: end -->"
    )
    report = _report(table)
    pages = project.page_texts(changes)
    if earlier := _earlier(pages, source, options.name):
        path, match = earlier
        mark, text = Mark(match["source"], match["digest"]), pages[path]
        if _may_replace(path, mark, match["table"], markdown, origin, options):
            changes.write(path, text[: match.start()] + block + text[match.end() :])
        else:
            report.changes.append(f"Kept your edit in {path}; the table has not changed.")
        return report
    taken = [path.stem for path in pages] + list(project.class_texts(changes))
    path = project.docs / f"{unused(key_from(name) or 'table', [*taken, 'index', 'readme'])}.md"
    # The front matter makes it roll even in a book that does not look for tables.
    changes.write(path, f"---\nfind_tables: true\n---\n\n# {_as_text(name)}\n\n{block}\n")
    report.changes += project.list_page(changes, path)
    return report


def _earlier(
    pages: dict[Path, str], source: str, name: str | None
) -> tuple[Path, re.Match[str]] | None:
    """The table that this file gave before. Under another name it is another table."""
    found = [
        (path, match)
        for path, text in pages.items()
        if name is None or is_page_called(path, text, name) or f"# {_as_text(name)}\n" in text
        for match in ADDED_TABLE.finditer(text)
        if Mark(match["source"], match["digest"]).is_from(source)
    ]
    if len(found) > 1:
        raise RulepressError(
            f"Files of this name gave {listed(path for path, _ in found)}. Say which with --name."
        )
    return found[0] if found else None


def is_page_called(path: Path, text: str, name: str) -> bool:
    return bool(ADDED_TABLE.search(text)) and plain(path.stem) == plain(key_from(name))


def _may_replace(
    path: Path, mark: Mark, old: str, new: str, origin: Origin, options: AddOptions
) -> bool:
    if options.replace or old == new:
        return True
    if origin.is_unnamed and not options.name:
        raise RulepressError(
            f'{path} came from a file of this name too. Give --name "…" for a new page, or '
            "--replace to update that one."
        )
    if not mark.describes(old) and not mark.describes(new):
        raise RulepressError(
            f"Nothing was changed, because you have edited the table in {path}. Make the same "
            "edits here, or give --replace to discard them."
        )
    return mark.describes(old)


def _report(table: RandomRows) -> TableReport:
    report = TableReport([])
    for reading in table.readings:
        found = reading.table
        name = found.name or ", ".join(filter(None, found.columns)) or "Results"
        rolled = "in doubt" if reading.likely else f"rolled on {found.dice}"
        report.readings.append(
            (name, f"a random table of {counted(len(found.rows), 'row')}, {rolled}")
        )
        report.advice += [
            str(fault) for _, fault in faults(reading, lambda place: table.place(*place))
        ]
    return report


def _markdown(table: RandomRows) -> str:
    width = len(table.rows[0])
    header, *body = (
        f"| {' | '.join(_as_text(cell) for cell in row + [''] * (width - len(row)))} |"
        for row in table.rows
    )
    dice = {reading.table.dice for reading in table.readings if not reading.likely}
    declared = [f"<!-- roll: {dice.pop()} -->"] if len(dice) == 1 else []
    lines = "\n".join([*declared, header, "|--" * width + "|", *body])
    return "\n\n".join([lines, *map(_as_text, table.notes)])


def _as_text(cell: str) -> str:
    """Markdown, HTML and macros all leave it as it is."""
    escaped = re.sub(r"[\\`*_\[\]|]|^[#>+-](?!\d)", r"\\\g<0>", cell)
    return re.sub(r"[<{~^]|&(?=[#\w])|([%=])(?=\1)", lambda one: f"&#{ord(one[0])};", escaped)
