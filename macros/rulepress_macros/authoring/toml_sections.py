"""A TOML file as a list of [sections], each with the comments above it.

tomlkit keeps such a comment at the end of the table before, so it would move or vanish whenever
that table did.
"""

import tomllib
from dataclasses import dataclass
from typing import Any

import tomlkit
from tomlkit.items import Comment, Whitespace

Key = tuple[str, ...]


@dataclass(eq=False)
class TomlSection:
    key: Key
    above: str
    header: str
    body: Any

    @property
    def text(self) -> str:
        return f"{self.above}{self.header}{self.body.as_string()}"


class Sections:
    def __init__(self, text: str) -> None:
        self.all: list[TomlSection] = []
        self._end = ""
        for header, body in _split(text if text.endswith("\n") else f"{text}\n"):
            above, self._end = self._end, _trailing_comments(body)
            document = tomlkit.parse(body.removesuffix(self._end))
            self.all.append(TomlSection(_key(header), above, header, document))

    @property
    def text(self) -> str:
        return "".join(section.text for section in self.all) + self._end

    def find(self, key: Key) -> Any:
        """The value or table at `key`, under its own header or within another's. None if absent."""
        for section in sorted(self.all, key=lambda one: -len(one.key)):
            if key[: len(section.key)] == section.key:
                found = section.body
                for name in key[len(section.key) :]:
                    found = found.get(name) if isinstance(found, dict) else None
                if found is not None:
                    return found
        return None

    def table(self, key: Key) -> Any:
        """The table at `key`. A new one follows its nearest relatives."""
        if (found := self.find(key)) is not None:
            return found
        if isinstance(self.find(key[:-1]), tomlkit.items.InlineTable):
            return self.table(key[:-1]).setdefault(key[-1], tomlkit.inline_table())
        for length in range(len(key) - 1, -1, -1):
            if relatives := self.under(key[:length]):
                break
        header = f"[{'.'.join(tomlkit.key(name).as_string() for name in key)}]\n"
        section = TomlSection(key, "\n", header, tomlkit.document())
        self.all.insert(self.all.index(relatives[-1]) + 1, section)
        return section.body

    def under(self, key: Key) -> list[TomlSection]:
        return [section for section in self.all if section.key[: len(key)] == key]

    def remove(self, key: Key) -> None:
        for section in self.under(key):
            self.all.remove(section)
        if (parent := self.find(key[:-1])) is not None:
            parent.pop(key[-1], None)

    def move_before(self, moved: Key, other: Key) -> None:
        sections, following = self.under(moved), self.under(other)
        if following:
            self.all = [section for section in self.all if section not in sections]
            at = self.all.index(following[0])
            self.all[at:at] = sections

    def has_comments(self, key: Key) -> bool:
        """Above or beside a header under `key`, or on a line of their own beneath one."""
        return any(
            "#" in section.above + section.header.rpartition("]")[2]
            or any(isinstance(item, Comment) for _, item in section.body.body)
            for section in self.under(key)
        )


def _split(text: str) -> list[tuple[str, str]]:
    """Each header and what follows it. A line in a string or a list may start with [ too."""
    parts, header, body = [], "", ""
    for line in text.split("\n")[:-1]:
        if line.lstrip().startswith("[") and _is_whole(body):
            parts.append((header, body))
            header, body = f"{line}\n", ""
        else:
            body += f"{line}\n"
    return [*parts, (header, body)]


def _is_whole(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _key(header: str) -> Key:
    key: list[str] = []
    table = tomllib.loads(header)
    while isinstance(table, dict) and table:
        [(name, table)] = table.items()
        key.append(name)
    return tuple(key)


def _trailing_comments(body: str) -> str:
    """What belongs to the next header: all after the last value, or after a gap that follows it."""
    trailing = ""
    for _, item in reversed(tomlkit.parse(body).body):
        if not isinstance(item, Comment | Whitespace):
            break
        trailing = item.as_string() + trailing
    attached, gap, rest = f"\n{trailing}".partition("\n\n")
    return f"\n{rest}" if gap else attached[1:]
