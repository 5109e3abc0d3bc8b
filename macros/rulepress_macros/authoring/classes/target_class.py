"""Which class a table is for. Two tables share a class only where that is plainly meant."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from rulepress.errors import RulepressError, excerpt, find
from rulepress.text.numbers import listed
from rulepress_macros.authoring.add_options import AddOptions
from rulepress_macros.authoring.classes.class_file import sources_of
from rulepress_macros.authoring.naming import Origin, name_from
from rulepress_macros.authoring.sheets.task_table import TaskTable
from rulepress_macros.level_tables.advancement import is_main_table
from rulepress_macros.level_tables.level_table import LevelTable
from rulepress_macros.level_tables.names import key_from, names_a_part, plain, unused


@dataclass(frozen=True)
class Known:
    key: str
    name: str
    sources: set[str]

    def is_called(self, name: str) -> bool:
        return plain(name) == plain(self.name)


@dataclass(frozen=True)
class Destination:
    key: str
    name: str
    part: str | None = None
    """What the table is to its class, such as saves, if it is not the whole."""
    advice: str | None = None


def known_class(key: str, text: str) -> Known:
    name = key
    with suppress(tomllib.TOMLDecodeError, RecursionError):
        name = str(tomllib.loads(text).get("name", key))
    return Known(key, name, sources_of(text))


def named_class(name: str, classes: list[Known]) -> Known:
    """By its key or by its name."""
    by_key = {one.key: one for one in classes}
    matches = [one for one in classes if plain(one.key) == plain(name)]
    matches += [one for one in classes if one.is_called(name)]
    return matches[0] if matches else find("class", key_from(name) or name, by_key)


def choose_class(
    classes: list[Known], origin: Origin, table: LevelTable | TaskTable, options: AddOptions
) -> Destination:
    if options.to:
        chosen = named_class(options.to, classes)
        return Destination(chosen.key, chosen.name, part="")
    fed = [one for one in classes if plain(origin.source) in one.sources]
    if options.name:
        return _with_name(classes, fed, origin, options.name)
    namesakes = [one for one in classes if one.is_called(origin.name)]
    if origin.is_unnamed:
        _require_no_doubt(origin, fed, namesakes)
    if fed := [one for one in fed if one in namesakes] or fed:
        if len(fed) > 1:
            raise _which(origin, fed)
        return Destination(fed[0].key, fed[0].name, part="")
    is_main = isinstance(table, LevelTable) and is_main_table(table)
    if same := _answering_to(origin.title, classes, is_main=is_main):
        return Destination(same.key, same.name)
    if not key_from(origin.title):
        raise RulepressError("Name the file after the class, such as thief.csv, or use --name.")
    if is_main:
        return _new(classes, origin.title, origin.name)
    return _for_second_table(classes, origin, table)


def _with_name(classes: list[Known], fed: list[Known], origin: Origin, name: str) -> Destination:
    for one in classes:
        if one.is_called(name):
            return Destination(one.key, name)
    if origin.is_unnamed or origin.is_second_download:
        return _new(classes, name, name)
    for one in fed:
        if one.is_called(origin.name):  # it had only its file's name until now
            return Destination(one.key, name)
    if taken := [one for one in classes if one in fed or one.key == key_from(origin.title)]:
        key, old = taken[0].key, taken[0].name
        advice = f"This is a new class. To rename {old} instead, give --to {key} as well."
        return _new(classes, name, name, advice)
    return _new(classes, origin.title if key_from(origin.title) else name, name)


def _require_no_doubt(origin: Origin, fed: list[Known], namesakes: list[Known]) -> None:
    """The second Sheet1.csv is as likely to be another class as a correction."""
    is_repeat = fed == namesakes and not origin.is_second_download
    if (fed or namesakes) and not is_repeat:
        raise _which(origin, fed or namesakes)


def _which(origin: Origin, classes: list[Known]) -> RulepressError:
    return RulepressError(
        f"{listed(one.name for one in classes)} also came from {excerpt(origin.title)}. Say which "
        f'class this is: --to {classes[0].key} to update that one, or --name "…" for a new one.'
    )


def _answering_to(title: str, classes: list[Known], *, is_main: bool) -> Known | None:
    """Élan and Elan make the same key, so a key alone does not let one table replace another."""
    by_name = (one for one in classes if one.is_called(title))
    by_key = (
        one for one in classes if plain(one.key) == plain(title) and not (is_main and one.sources)
    )
    return next(by_name, None) or next(by_key, None)


def _for_second_table(
    classes: list[Known], origin: Origin, table: LevelTable | TaskTable
) -> Destination:
    """magic-user-saves.csv is more of the Magic-User, and ranger-knight.csv is no Ranger."""
    headings = [one.heading for one in table.columns] if isinstance(table, LevelTable) else []
    subjects = {plain(heading.group or heading.name) for heading in headings}
    splits = list(_splits(origin.title))
    advice = None
    for title, part in splits:
        if owner := _answering_to(title, classes, is_main=False):
            if isinstance(table, TaskTable) or names_a_part(part) or plain(part) in subjects:
                return Destination(owner.key, owner.name, part)
            advice = advice or (
                f"This is a class of its own. If it is more of {owner.name}, remove it and add the "
                f"table with --to {owner.key}."
            )
    for title, part in reversed(splits):
        if names_a_part(part) and key_from(title) and not names_a_part(title):
            return Destination(_new(classes, title, "").key, name_from(title), part)
    return _new(classes, origin.title, origin.name, advice)


def _splits(title: str) -> Iterator[tuple[str, str]]:
    """Each way to cut a title in two, with the longest first half first."""
    for gap in reversed(list(re.finditer(r"[\s_-]+", title))):
        yield title[: gap.start()], title[gap.end() :]


def _new(classes: list[Known], title: str, name: str, advice: str | None = None) -> Destination:
    key = unused(key_from(title) or "class", (one.key for one in classes))
    return Destination(key, name, advice=advice)
