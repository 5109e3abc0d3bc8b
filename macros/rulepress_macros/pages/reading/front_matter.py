"""The settings between two lines of dashes at the top of a page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import yaml
from yaml.constructor import BaseConstructor, SafeConstructor

from rulepress_macros.pages.reading.comments import without_comments

FRONT_MATTER = re.compile(r"\A\s*?^---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.M | re.S)
_A_SETTING = re.compile(r"(\s*#.*\n)*\s*(\Z|[^\n:|]+:\s|[\w-]+:\w+\n)")
# Words, which YAML would otherwise turn from No into False, and from 12:30 into 750.
_WORDS = {"alias", "aliases", "author", "description", "parent", "section", "subtitle", "title"}
_MOST_VALUES = 20_000


@dataclass(frozen=True)
class FrontMatter:
    length: int = 0
    """In characters, with its two lines of dashes."""
    settings: dict[str, Any] = field(default_factory=dict)
    typed: dict[str, Any] = field(default_factory=dict)
    """The same settings, with every value as the text that was typed."""
    broken_line: int | None = None

    @classmethod
    def read(cls, page: str) -> "FrontMatter":
        """Text between two rules that is no list of settings is not front matter."""
        match = FRONT_MATTER.match(page)
        if not match or not _A_SETTING.match(match[1]):
            return cls()
        first_line = page.count("\n", 0, match.start(1)) + 1
        try:
            root = yaml.compose(match[1], getattr(yaml, "CSafeLoader", yaml.SafeLoader))
            if root is not None and not isinstance(root, yaml.MappingNode):
                return cls(match.end(), broken_line=first_line)  # a colon lacks its space
            typed, settings = _values(root, BaseConstructor()), _values(root, SafeConstructor())
        except (yaml.YAMLError, ValueError, RecursionError) as error:
            return cls(match.end(), broken_line=first_line + line_of(error))
        words = {
            name: typed[name] for name in _WORDS & typed.keys() if typed[name] not in ("~", "null")
        }
        settings |= {name: value or None for name, value in words.items()}
        return cls(match.end(), settings, typed)


def _values(root: yaml.Node | None, reader: BaseConstructor) -> dict[str, Any]:
    return dict(_without_comments(reader.construct_document(root), count())) if root else {}


def line_of(error: Exception) -> int:
    """An unclosed quote or a missing colon is noticed only on a later line than its own."""
    if not isinstance(error, yaml.MarkedYAMLError):
        return 0
    is_late = isinstance(error, yaml.scanner.ScannerError) and "tab" not in str(error.problem)
    mark = (is_late and error.context_mark) or error.problem_mark
    return mark.line if mark else 0


def _without_comments(value: Any, seen: Iterator[int]) -> Any:
    if next(seen) > _MOST_VALUES:  # aliases can repeat a value without end
        raise ValueError("too many values")
    if isinstance(value, dict):
        return {key: _without_comments(one, seen) for key, one in value.items()}
    if isinstance(value, list):
        return [_without_comments(one, seen) for one in value]
    return without_comments(value) if isinstance(value, str) else value
