"""`nav` in mkdocs.yml as a tree of its own lines, so that names and comments survive a change."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import yaml

_NAV = re.compile(r"^nav:[ \t]*(?:#.*)?\n(?P<lines>(?:(?:[ \t]*(?:#.*)?\n)*[ \t-].*\n)+)", re.M)
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


@dataclass(eq=False)
class Entry:
    label: str = ""
    target: str = ""
    """A page or an address. A section has none."""
    line: str = ""
    indent: int = -1
    """Negative until it is written in its place."""
    above: list[str] = field(default_factory=list)
    children: "list[Entry]" = field(default_factory=list)
    parent: "Entry | None" = None

    @classmethod
    def of(cls, items: Sequence[Any]) -> "Entry":
        root = cls()
        for item in items:
            label, value = next(iter(item.items())) if isinstance(item, dict) else ("", item)
            entry = cls.of(value) if isinstance(value, list) else cls(target=str(value))
            entry.label = label
            root.adopt(entry, len(root.children))
        return root

    @property
    def trail(self) -> tuple[str, ...]:
        return (*self.parent.trail, self.label) if self.parent else ()

    def below(self) -> "Iterator[Entry]":
        for child in self.children:
            yield child
            yield from child.below()

    def leaves(self) -> "dict[str, Entry]":
        return {one.target: one for one in (self, *self.below()) if one.target}

    def adopt(self, entry: "Entry", at: int) -> None:
        entry.parent = self
        self.children.insert(at, entry)

    def detach(self) -> None:
        if self.parent:
            self.parent.children.remove(self)
        self.parent = None
        for one in (self, *self.below()):
            one.indent = -1

    def reword(self, label: str, target: str) -> None:
        """The comment at the end of its line stays."""
        tokens = [one for one in yaml.scan(self.line) if isinstance(one, yaml.ScalarToken)]
        comment = self.line[tokens[-1].end_mark.index :].lstrip(":") if tokens else ""
        self.label, self.target = label, target
        self.line = self.fresh_line + comment

    @property
    def fresh_line(self) -> str:
        label = f" {_scalar(self.label)}:" if self.label else ""
        return f"-{label} {_scalar(self.target)}" if self.target else f"-{label}"


def read_menu(config: str) -> Entry | None:
    """None unless each entry is on a line of its own."""
    if not (nav := _NAV.search(config)):
        return None
    last = root = Entry()
    above: list[str] = []
    for line in nav["lines"].removesuffix("\n").split("\n"):
        if line.strip()[:1] in ("", "#"):
            above.append(line)
            continue
        entry = Entry(line=line.lstrip(), indent=len(line) - len(line.lstrip()), above=above)
        try:
            item = yaml.load(entry.line, _LOADER)
        except yaml.YAMLError:
            return None
        match item:
            case [str(target)] if target:
                entry.target = target
            case [dict(named)] if [type(one) for one in named.values()] == [str]:
                ((entry.label, entry.target),) = named.items()
            case _:
                return None
        while last.parent and last.indent >= entry.indent:
            last = last.parent
        last.adopt(entry, len(last.children))
        last, above = entry, []
    root.above = above
    return root


def with_menu(config: str, root: Entry) -> str:
    nav = _NAV.search(config)
    assert nav  # the menu was read from it
    lines = "".join(f"{line}\n" for line in (*_lines(root, 2), *root.above))
    return config[: nav.start("lines")] + lines + config[nav.end() :]


def _lines(section: Entry, usual: int) -> Iterator[str]:
    """An entry that leads nowhere is left out, though not the comments above it."""
    indent = next((one.indent for one in section.children if one.indent >= 0), usual)
    for entry in section.children:
        yield from entry.above
        if entry.leaves():
            yield " " * indent + (entry.line or entry.fresh_line)
        yield from _lines(entry, indent + 4)


def _scalar(text: str) -> str:
    dumped = yaml.safe_dump([text], allow_unicode=True, width=10_000)[2:-1]
    return json.dumps(text, ensure_ascii=False) if "\n" in dumped else dumped
