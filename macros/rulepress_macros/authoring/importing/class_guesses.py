"""Which undeclared level tables look like a class's, and the comment that each would need."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from rulepress.diagnostics import Diagnostics
from rulepress.errors import RulepressError
from rulepress.rules.rulebook import Rulebook
from rulepress.rules.scores import Scores
from rulepress_macros.level_tables import vocabulary
from rulepress_macros.level_tables.advancement import is_main_table
from rulepress_macros.level_tables.names import names_a_part
from rulepress_macros.level_tables.vocabulary import folded
from rulepress_macros.pages.classes.declaration import Declaration, declared_in
from rulepress_macros.pages.classes.joining import classes_of
from rulepress_macros.pages.classes.table import (
    ClassTable,
    has_levels,
    likely_kind,
    read_class_table,
)
from rulepress_macros.pages.index import findings_in
from rulepress_macros.pages.labels import table_name
from rulepress_macros.pages.outline import Block, blocks
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.tables.lines import RowLines

_FEWEST_LEVELS = 3
_ALIKE = 2
"""A table is one of a family if so many others beside it have so many of its headings."""


@dataclass(frozen=True)
class Guess:
    page: Page
    table: ClassTable
    is_sure: bool

    @property
    def declaration(self) -> Declaration:
        return self.table.declaration

    @property
    def line(self) -> int:
        return self.table.line or 1


def guesses(pages: Iterable[Page]) -> list[Guess]:
    """In reading order. A sure one needs no choice, and makes a class without a fault."""
    tables = [(page, table) for page in pages for table in _level_tables(page)]
    mains = {table: page for page, table in tables if _is_main(page, table, tables)}
    on_page = Counter(mains.values())
    named = {
        table: _class_name(page, table.block, is_alone=on_page[page] == 1)
        for table, page in mains.items()
    }
    found = []
    for page, table in tables:
        if declared_in(table.block.comments) is not None:
            continue
        if table in mains:
            name, is_plain = named[table]
            is_whole = bool(table.xp and table.hit_dice) or _has_family(page, table, tables)
            found.append(_guess(page, table, name, is_sure=is_plain and is_whole))
        elif owner := _owner(table, [one for one in mains if mains[one] is page]):
            found.append(_guess(page, table, named[owner][0], is_sure=True))
    sound = _sound_classes([one for one in found if one.is_sure], mains)
    return [
        replace(one, is_sure=one.is_sure and one.declaration.key in sound)
        for one in found
        if one.declaration.key
    ]


def _level_tables(page: Page) -> Iterator[ClassTable]:
    lines = RowLines(page.authored)
    for block in blocks(page, findings_in(page)) if "<table" in page.tree.source.lower() else ():
        if has_levels(block.element):
            with suppress(RulepressError):
                table = read_class_table(Declaration(""), block, lines)
                if table.levels.highest_level >= _FEWEST_LEVELS:
                    yield table


def _is_main(page: Page, table: ClassTable, tables: list[tuple[Page, ClassTable]]) -> bool:
    """It has hit dice, or XP and something to roll. A game with neither has tables that match."""
    rolls = any(one.column.kind != "text" or likely_kind(one) for one in table.columns)
    if table.hit_dice or (table.xp and rolls):
        return True
    has_main = any(
        other.block.section is table.block.section or other.hit_dice
        for home, other in tables
        if home is page and other is not table and is_main_table(other.levels)
    )
    return not has_main and _has_family(page, table, tables)


def _has_family(page: Page, table: ClassTable, tables: list[tuple[Page, ClassTable]]) -> bool:
    def headings(one: ClassTable) -> set[str]:
        titles = (folded(column.heading.title) for column in one.levels.columns)
        return {title for title in titles if not title[:1].isdigit()}

    folder, own = PurePosixPath(page.path).parent, headings(table)
    others = (one for home, one in tables if PurePosixPath(home.path).parent == folder)
    return sum(len(own & headings(one)) >= _ALIKE for one in others if one is not table) >= _ALIKE


def _class_name(page: Page, block: Block, *, is_alone: bool) -> tuple[str, bool]:
    """And whether it is plain: a heading that the table's label repeats, or the only one above."""
    label, (*sections, whole) = table_name(block, {}), block.section.lineage()
    has_title = sections and sections[-1].level == 1
    above = [one.heading for one in sections] + ([] if has_title else [whole.heading])
    names = {one: name for one in above if _may_be_a_name(name := _without_part(one))}
    for heading, name in reversed(names.items()):
        if heading != label and f" {folded(name)} " in f" {folded(label)} ":
            return name, True
    if not names:
        return _without_part(page.title), False
    nearest, *_ = choices = [*names.values()]
    return choices[-1] if is_alone else nearest, len(set(map(folded, choices))) == 1


def _may_be_a_name(words: str) -> bool:
    return not (names_a_part(words) or vocabulary.ABOUT_CLASSES.search(folded(words)))


def _without_part(heading: str) -> str:
    """Thief, of “Thief level progression”."""
    words = heading.replace(";", " ").replace(":", " ").replace("--", " ").split()
    while words[1:] and names_a_part(words[-1]):
        words.pop()
    return " ".join(words)


def _owner(table: ClassTable, mains: list[ClassTable]) -> ClassTable | None:
    """A further table rolls, and has the levels of the page's one class, or the last above."""
    before = [one for one in mains if (one.line or 0) < (table.line or 0)]
    owner = mains[0] if len(mains) == 1 else before[-1] if before else None
    if owner is None or not any(
        one.column.kind != "text" or likely_kind(one) for one in table.columns
    ):
        return None
    last, highest = table.levels.highest_level, owner.levels.highest_level
    return owner if last == highest or (last < highest and table.levels.is_open_ended) else None


def _guess(page: Page, table: ClassTable, name: str, *, is_sure: bool) -> Guess:
    declaration = replace(table.completed, name=name)
    is_sure = is_sure and table.completed == table.declaration
    return Guess(page, replace(table, declaration=declaration), is_sure)


def _sound_classes(sure: list[Guess], mains: Iterable[ClassTable]) -> set[str]:
    """The keys of those that have their main table, and no fault."""
    elements, sound = {one.block.element for one in mains}, set()
    for key in {one.declaration.key for one in sure if one.table.block.element in elements}:
        faults = Diagnostics()
        own = [(one.page, one.table) for one in sure if one.declaration.key == key]
        if classes_of(own, Rulebook({}, Scores()), faults) and not faults.errors:
            sound.add(key)
    return sound
