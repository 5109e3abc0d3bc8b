"""A class's rules file while one table is written into it.

Each value that `add` writes carries a mark in a comment. A value without one, or one that no
longer fits its mark, is the author's, and is replaced only on request.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any

import tomlkit
from tomlkit.items import Array, InlineTable, Item

from rulepress.errors import excerpt
from rulepress.text.numbers import first_few
from rulepress_macros.authoring.provenance import MARK, Mark, mark_for
from rulepress_macros.authoring.toml_sections import Key, Sections
from rulepress_macros.level_tables.names import plain

_VALUES_A_LINE = 5
_MOST_LEVELS_NAMED = 3
_MARK_COMMENT = re.compile(rf"\s*# {MARK.pattern}")
_LEVELS_COMMENT = re.compile(r"# levels? \d+(-\d+)?$", re.MULTILINE)
_NEW_FILE = """\
#:schema ../schemas/class.json
# `rulepress add` updates each value that is marked “from”, unless you have edited it.
format = 1
"""


def new_class(name: str) -> str:
    return _NEW_FILE + tomlkit.dumps({"name": name})


def sources_of(text: str) -> set[str]:
    """The tables that a class was made from, found without the cost of parsing it."""
    marked = (match["source"] for match in _MARK_COMMENT.finditer(text))
    return set(map(plain, [*marked, *re.findall(r'(?m)^source = "(.*)"$', text)]))


class ClassFile:
    def __init__(self, key: str, text: str, source: str, *, replace: bool) -> None:
        self.source, self.replace = source, replace
        self.sections = Sections(text)
        self._before = tomllib.loads(text)
        self.marks = dict(self._read_marks()) or self._adopt(key)
        self.written: set[Key] = set()
        self.changes: list[str] = []
        self.conflicts: list[str] = []

    def before(self, *key: str) -> Any:
        """The value as the file had it, or None."""
        found: Any = self._before
        for name in key:
            found = found.get(name) if isinstance(found, dict) else None
        return found

    def is_ours(self, key: Key) -> bool:
        """Whether `add` wrote the value, from any table, and nobody has touched it since."""
        mark = self.marks.get(key)
        if mark is None or not mark.describes(self.before(*key)):
            return False
        return not _has_inner_comments(self.sections.find(key))

    def put(self, key: Key, value: object, label: str, *, agrees: bool = False) -> bool:
        """Writes a value if it may. `agrees` says that the old one means the same."""
        self.written.add(key)
        old, mark = self.before(*key), self.marks.get(key)
        if old == value:
            if mark:
                self._mark(key, mark_for(self.source, value))
            return bool(mark)
        if old is not None and not (self.replace or self.is_ours(key)):
            if mark and mark.describes(value):
                self.changes.append(f"Kept your edit of {label}; the table has not changed there.")
            elif not agrees:
                self.conflicts.append(f"{label}: {_difference(old, value)}")
            return False
        if old is not None:
            self.changes.append(f"Changed {label}: {_difference(old, value)}.")
        self.set(key, value)
        self._mark(key, mark_for(self.source, value))
        return True

    def set(self, key: Key, value: Any) -> None:
        """Writes a value, whoever's the old one was, and keeps the comment beside it."""
        if self.sections.under(key):
            self.sections.remove(key)
        is_by_level = isinstance(value, list) and key[-1] in ("xp", "values")
        self.sections.table(key[:-1])[key[-1]] = _levels(value) if is_by_level else _item(value)

    def set_if_absent(self, key: Key, value: object) -> None:
        if self.before(*key) is None and self.sections.find(key) is None:
            self.set(key, value)

    def leftovers(self, *within: str) -> list[Key]:
        """What this table gave last time and has not given now."""
        return [
            key
            for key, mark in self.marks.items()
            if key[: len(within)] == within
            and mark.is_from(self.source)
            and key not in self.written
        ]

    def drop(self, key: Key, label: str, *, whole: Key | None = None, edited: bool = False) -> None:
        """Removes a leftover, or the `whole` table that it is the heart of."""
        self.written.add(key)
        own_comment = _MARK_COMMENT.sub("", self.sections.find(key).trivia.comment)
        edited = edited or bool(own_comment) or self.sections.has_comments(whole or key)
        if self.replace or (self.is_ours(key) and not edited):
            self.sections.remove(whole or key)
            self.changes.append(f"Removed {label}: it is no longer in the table.")
        else:
            self.changes.append(
                f"Kept {label}, which is no longer in the table, because you have edited it. "
                "--replace removes it."
            )

    def write_notes(self, notes: list[str]) -> None:
        """A comment on its line marks each footnote that came from this table."""
        comment = f"from {self.source}"
        old = self.sections.find(("notes",))
        lines = ["[]"] if old is None else old.as_string().split("\n")
        others = [line for line in lines if not line.endswith(f"# {comment}")]
        array = tomlkit.array("\n".join(others))
        fresh = [note for note in notes if note not in array]
        for note in fresh:
            array.add_line(note, comment=comment)
        gone = [note for note in old or () if note not in array]
        self.changes += [f"Removed the footnote {excerpt(note)}." for note in gone]
        if gone or set(fresh) - set(old or ()):
            if not array.as_string().endswith("\n]"):
                array.add_line(indent="")
            self.sections.table(())["notes"] = array

    def _read_marks(self) -> Iterator[tuple[Key, Mark]]:
        for key, item in self._items():
            if match := _MARK_COMMENT.search(item.trivia.comment):
                yield key, Mark(match["source"], match["digest"])

    def _items(self) -> Iterator[tuple[Key, Item]]:
        for section in self.sections.all:
            for name, item in section.body.body:
                if name is not None:
                    yield (*section.key, name.key), item

    def _adopt(self, class_key: str) -> dict[Key, Mark]:
        """Rulepress 0.1 wrote no marks, but its lists are known by their layout."""
        lists = [key for key, item in self._items() if _LEVELS_COMMENT.search(item.as_string())]
        sources = {key: self.before(*key[:-1], "source") for key in lists}
        main = next((one for one in sources.values() if one), class_key)
        keys = [key for key in lists if sources[key] or key[0] != "columns"]
        if any(len(self.before(*key)) == self.before("highest_level") for key in keys):
            keys.append(("highest_level",))
            if set(self.before("hit_dice") or ()) - {"die"} == {"each_level"}:
                keys.append(("hit_dice", "each_level"))
        marks = {key: mark_for(sources.get(key) or main, self.before(*key)) for key in keys}
        for key, mark in marks.items():
            self._mark(key, mark)
        return marks

    def _mark(self, key: Key, mark: Mark) -> None:
        if isinstance(self.sections.find(key[:-1]), InlineTable):
            return  # which has no room for a comment
        trivia = self.sections.find(key).trivia
        own = _MARK_COMMENT.sub("", trivia.comment)
        trivia.comment, trivia.comment_ws = f"{own}  # {mark}".strip(), trivia.comment_ws or "  "


def _item(value: object) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update(value)
        return table
    return value


def _levels(values: Sequence[int | str]) -> Array:
    array = tomlkit.array()
    for start in range(0, len(values), _VALUES_A_LINE):
        chunk = values[start : start + _VALUES_A_LINE]
        last = start + len(chunk)
        comment = f"levels {start + 1}-{last}" if len(chunk) > 1 else f"level {last}"
        array.add_line(*chunk, comment=comment)
    array.add_line(indent="")
    return array


def _has_inner_comments(item: object) -> bool:
    if not isinstance(item, Array):
        return False
    return "#" in _LEVELS_COMMENT.sub("", re.sub(r'"(\\.|[^"\\])*"', "", item.as_string()))


def _difference(old: object, new: object) -> str:
    if not (isinstance(old, list) and isinstance(new, list)):
        return f"{_brief(old)} to {_brief(new)}"
    steps = [
        f"level {level} from {_brief(was)} to {_brief(now)}"
        for level, (was, now) in enumerate(zip(old, new, strict=False), 1)
        if was != now
    ]
    if len(old) != len(new):
        steps.insert(0, f"{len(old)} levels to {len(new)}")
    return first_few(steps, _MOST_LEVELS_NAMED)


def _brief(value: object) -> str:
    if isinstance(value, list):
        return f"a list of {len(value)} levels"
    if isinstance(value, dict):
        return "a formula" if "start" in value else str(_item(value).as_string())
    return excerpt(value) if isinstance(value, str) else str(value)
