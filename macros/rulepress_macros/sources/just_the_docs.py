"""A Just the Docs site: its order, and the classes that make a callout."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

import yaml

from rulepress.errors import RulepressError
from rulepress_macros.pages.reading.callouts import is_a_kind
from rulepress_macros.pages.reading.front_matter import FrontMatter
from rulepress_macros.sources.editing.relinking import parted
from rulepress_macros.sources.editing.structure import Structure
from rulepress_macros.sources.source import Gathered

_CONFIG = PurePosixPath("_config.yml")
_OWN_SETTINGS = {"has_children", "grand_parent"}
_BY_COLOUR = {"red": "danger", "yellow": "warning", "green": "tip", "blue": "info"}
_CLASSES = re.compile(r"(?P<lead>[ \t>]*)\{:(?P<inside>[^{}]*)\}[ \t]*")


def adapt(book: Gathered) -> None:
    config = _config(book)
    is_named = "callouts" in config or "just-the-docs" in str(config).lower()
    if not (is_named or any(map(_is_in_its_menu, book.pages.values()))):
        return
    named = config.get("callouts")
    for path, page in book.pages.items():
        settings = FrontMatter.read(page).settings
        if isinstance(order := settings.get("nav_order"), str):
            book.sort_names[path] = f" {order}"  # words come after numbers, and before titles
        elif order is None and settings.get("title"):
            book.sort_names[path] = str(settings["title"])
        if is_named and settings.get("title") and not settings.get("parent"):
            book.outermost.add(path)
        if "{:" in page:
            front, body = parted(page)
            if (changed := _with_callouts(body, named if isinstance(named, dict) else {})) != body:
                book.pages[path] = front + changed


def _config(book: Gathered) -> dict[str, Any]:
    if book.folder.only or not (book.folder.root / _CONFIG).is_file():
        return {}
    try:
        config = yaml.safe_load(book.folder.text_of(_CONFIG))
    except (RulepressError, yaml.YAMLError):
        return {}  # the import has refused it already
    return config if isinstance(config, dict) else {}


def _is_in_its_menu(page: str) -> bool:
    is_likely = any(name in page for name in _OWN_SETTINGS)
    return is_likely and not _OWN_SETTINGS.isdisjoint(FrontMatter.read(page).settings)


def _with_callouts(text: str, named: Mapping[str, Any]) -> str:
    structure = Structure(text)
    lines, shown = [*structure.lines], structure.prose.split("\n")
    # From the end, so that an inner callout is done first and no line has yet moved.
    for at in reversed(range(len(shown))):
        mark = _CLASSES.fullmatch(shown[at])
        names = re.findall(r"(?<!\S)\.([\w-]+)", mark["inside"]) if mark else []
        name = next((one for one in names if _is_a_callout(one.removesuffix("-title"), named)), "")
        if not (mark and name and _CLASSES.fullmatch(lines[at])):
            continue
        lead, block = mark["lead"], _block(lines, at, mark["lead"])
        start, end = min(at, block.start), max(at + 1, block.stop)
        if not block or structure.past_comments(start) != start:
            continue
        inside = [lines[line].removeprefix(lead) for line in block]
        if inside[0].startswith(">"):
            inside = [re.sub(r"^> ?", "", line) for line in inside]
        header = _header(name.removesuffix("-title"), named)
        if name.endswith("-title") and "" in (bare := [line.strip() for line in inside]):
            gap = bare.index("")
            header = f"{header.partition(' ')[0]} {' '.join(bare[:gap]).lstrip('# ')}"
            inside = inside[gap + 1 :]
        callout = [f"{lead}> {line}" if line else f"{lead}>" for line in (header, *inside)]
        if given := re.search(r"(?<!\S)#([\w-]+)", mark["inside"]):
            callout[-1] += f' <a id="{given[1]}"></a>'
        is_followed = end < len(lines) and lines[end].strip(" \t>")
        lines[start:end] = [*callout, lead.rstrip()] if is_followed else callout
    return "\n".join(lines)


def _is_a_callout(name: str, named: Mapping[str, Any]) -> bool:
    return name in named or is_a_kind(name) or name in ("highlight", "new")


def _header(name: str, named: Mapping[str, Any]) -> str:
    settings = named[name] if isinstance(named.get(name), dict) else {}
    title = " ".join(str(settings.get("title") or "").split())
    colour = str(settings.get("color")) if title else ""  # else it would be entitled Danger
    kind = name if is_a_kind(name) else _BY_COLOUR.get(colour, "note")
    return f"[!{kind}]" if title in ("", kind.capitalize()) else f"[!{kind}] {title}"


def _block(lines: list[str], at: int, lead: str) -> range:
    """The lines that kramdown gives the classes to: those straight above, or else below."""

    def belongs(line: int) -> bool:
        if not (0 <= line < len(lines) and lines[line].startswith(lead)):
            return False
        own = lines[line].removeprefix(lead)
        is_another = re.match(r"#+ |\{:|```|~~~|</?div\b", own) or (lead and re.match(r"\[!", own))
        return bool(own.strip()) and not is_another

    start, end = at, at + 1
    while belongs(start - 1):
        start -= 1
    while start == at and belongs(end):
        end += 1
    return range(start, at) if start < at else range(at + 1, end)
