"""A page's front matter, setting by setting, so that the author's own outlive an update."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from rulepress_macros.pages.reading.front_matter import FRONT_MATTER, FrontMatter

_Key = TypeVar("_Key")
_NAME = re.compile(r"""#.*|["']?(?P<name>[^\s{][^:\n]*?)["']?[ \t]*:(?=\s)""")


def parted(page: str) -> tuple[dict[str, str], str]:
    """The lines of each setting or comment, and the rest. Unusual front matter is in the rest."""
    front, match = FrontMatter.read(page), FRONT_MATTER.match(page)
    if not (match and front.length) or front.broken_line:
        return {}, page
    settings = {}
    for lines in filter(str.strip, re.split(r"(?m)^(?=[^\s-])", match[1])):
        start = _NAME.match(lines)
        if not start or (name := start["name"] or start[0]) in settings:
            return {}, page
        settings[name] = f"{lines.rstrip()}\n"
    return settings, page[front.length :]


def differing(one: Mapping[_Key, object], other: Mapping[_Key, object]) -> list[_Key]:
    return [name for name in {**one, **other} if one.get(name) != other.get(name)]


def with_settings(page: str, own: Mapping[str, str], names: Iterable[str]) -> str | None:
    """`page` with each of these as `own` has it or lacks it. None if it cannot take them."""
    settings, body = parted(page)
    merged = settings | {name: own.get(name, "") for name in names}
    if (lines := "".join(merged.values())) == "".join(settings.values()):
        return page
    text = f"---\n{lines}---\n{body}" if lines else body
    is_sound = not (FrontMatter.read(body).length or FrontMatter.read(text).broken_line)
    return text if is_sound else None
