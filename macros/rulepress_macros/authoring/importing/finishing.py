"""An import's second half, which needs the planned book to be read: its lists and its report."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from rulepress.diagnostics import Diagnostics
from rulepress.errors import RulepressError
from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.importing.left_behind import LeftBehind
from rulepress_macros.authoring.importing.lists import (
    fields_withheld,
    hit_points_found,
    lists_made,
    plan_lists,
)
from rulepress_macros.authoring.importing.summary import Imported, summary
from rulepress_macros.authoring.list_offers import offers
from rulepress_macros.authoring.new import write_new
from rulepress_macros.pages.entries.faults import list_faults
from rulepress_macros.pages.index import Index


def finish_book(
    changes: Changes,
    folder: Path,
    imported: Imported,
    reading: AbstractContextManager[Index],
    found: Diagnostics,
) -> Iterator[str]:
    """Writes the book with its lists, and gives the report. `reading` adds to `found`."""
    made = f"Made a rulebook in {folder} from {imported.notes.listing.source}."
    try:
        with reading as index:
            lists = offers(index)
            found.extend(list_faults(lists, index.public))
            imported = imported._replace(
                concluded=[*imported.concluded, *lists_made(lists), *hit_points_found(lists)],
                advice=[*imported.advice, *fields_withheld(lists)],
            )
            left_behind = LeftBehind(imported.notes, index.pages)
            lines = [*summary(imported, index, found.warnings, left_behind)]
    except RulepressError:
        write_new(changes)  # the error names a place in the book, where the author can mend it
        yield made
        raise
    plan_lists(changes, folder, lists)
    left_behind.plan_report(changes, folder)
    write_new(changes)
    yield from (made, *lines)
