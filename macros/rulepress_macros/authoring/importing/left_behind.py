"""All that an import did not bring, in brief for the terminal and in full for a file."""

from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path

from rulepress.text.numbers import counted, first_few
from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.importing.notes import Notes
from rulepress_macros.authoring.report import few
from rulepress_macros.pages.page import Page
from rulepress_macros.sources.comparison import losses

REPORT = Path("import-report.txt")
"""Beside docs, so that no build publishes it."""
_MOST_NAMED = 3


class LeftBehind:
    def __init__(self, notes: Notes, pages_read: Mapping[str, Page]) -> None:
        placed = dict(notes.renamed)
        pages = {path: pages_read.get(str(placed.get(path, path))) for path in notes.book.pages}
        read = {path: page for path, page in pages.items() if page}
        self._unused = [*map(str, notes.unused)]
        self._renamed = [f"{old} is now {new}." for old, new in notes.renamed]
        self._told = {
            "How it was read:": notes.book.remarks,
            "In the source, but did not arrive whole:": [*losses(notes.book, read)],
            "Left out:": [f"{path}: {reason}" for path, reason in notes.left_out],
        }
        self._untold: dict[str, Sequence[object]] = {
            "Excluded by the source’s settings or by its name:": notes.listing.passed_over,
            "Read only as settings or as part of a page:": notes.consulted,
        }

    def in_brief(self, seen: Container[str] = ()) -> Iterator[str]:
        """`seen` are remarks that an earlier import has made."""
        if self._unused:
            count, names = counted(len(self._unused), "file"), first_few(self._unused, _MOST_NAMED)
            yield f"Left behind {count} that no page uses: {names}."
        yield from few(self._renamed)
        for heading, lines in self._told.items():
            if lines := _grouped([line for line in lines if line not in seen]):
                yield from (f"\n{heading}", *few([f"  {line}" for line in lines]))
        if self._in_full():
            yield f"{REPORT}, in the book’s folder, lists all that was left behind."

    def plan_report(self, changes: Changes, folder: Path) -> None:
        if whole := self._in_full():
            changes.write(folder / REPORT, whole)
        else:
            changes.delete(folder / REPORT)

    def _in_full(self) -> str:
        """Nothing, if the brief report says it all."""
        is_cut = any(
            few(_grouped(lines)) != lines for lines in (self._renamed, *self._told.values())
        )
        if not (is_cut or self._unused[_MOST_NAMED:] or any(self._untold.values())):
            return ""
        rest = {"Used by no page:": self._unused, "Renamed:": self._renamed}
        return "\n".join(
            "".join([f"{heading}\n", *(f"  {line}\n" for line in lines)])
            for heading, lines in (*self._told.items(), *rest.items(), *self._untold.items())
            if lines
        )


def _grouped(lines: list[str]) -> list[str]:
    """What is said of many files is said once."""
    files: dict[str, list[str]] = {}
    for line in lines:
        file, colon, said = line.partition(": ")
        files.setdefault(colon + said or line, []).append(file if colon else "")
    return [first_few(names, _MOST_NAMED) + said for said, names in files.items()]
