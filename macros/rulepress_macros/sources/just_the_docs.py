"""A Just the Docs site: its order, and the classes that make a callout."""

import re
import textwrap
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from rulepress.errors import RulepressError
from rulepress_macros.pages.reading.callouts import is_a_kind
from rulepress_macros.pages.reading.front_matter import FrontMatter
from rulepress_macros.sources.editing.relinking import parted
from rulepress_macros.sources.editing.structure import Structure
from rulepress_macros.sources.editing.writing import callout
from rulepress_macros.sources.sites.kramdown import CLASSES, classes_in, without_hidden
from rulepress_macros.sources.source import Gathered

_CONFIG = PurePosixPath("_config.yml")
_OWN_SETTINGS = {"has_children", "grand_parent"}
_BY_COLOUR = {"red": "danger", "yellow": "warning", "green": "tip", "blue": "info"}
_ANOTHER = re.compile(r"#+ |\{:|```|~~~|</?div\b")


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
        front, body = parted(page)
        if (text := without_hidden(body)) != body:
            book.remarks.append(f"{path}: What the site hides, as with d-none, is not published.")
        if "{:" in text:
            text = _with_callouts(text, named if isinstance(named, dict) else {})
        book.pages[path] = page if text == body else front + text


def _config(book: Gathered) -> dict[str, Any]:
    if book.folder.only or not (book.folder.root / _CONFIG).is_file():
        return {}
    try:
        return book.folder.settings_of(_CONFIG)
    except RulepressError:
        return {}  # the import has refused it already


def _is_in_its_menu(page: str) -> bool:
    is_likely = any(name in page for name in _OWN_SETTINGS)
    return is_likely and not _OWN_SETTINGS.isdisjoint(FrontMatter.read(page).settings)


def _with_callouts(text: str, named: Mapping[str, Any]) -> str:
    structure = Structure(text)
    lines, shown = [*structure.lines], structure.prose.split("\n")
    # From the end, so that an inner callout is done first and no line has yet moved.
    for at in reversed(range(len(shown))):
        mark = CLASSES.fullmatch(shown[at])
        names = classes_in(mark["inside"]) if mark else []
        name = next((one for one in names if _is_a_callout(one.removesuffix("-title"), named)), "")
        if not (mark and name and CLASSES.fullmatch(lines[at])):
            continue
        lead, block = mark["lead"], _block(lines, at, mark["lead"])
        start, end = min([at, *block]), max([at, *block]) + 1
        if not block or structure.past_comments(start) != start:
            continue
        inside = [block[line] for line in sorted(block)]
        if inside[0].startswith(">"):
            inside = [re.sub(r"^> ?", "", line) for line in inside]
        kind, title = _kind_and_title(name.removesuffix("-title"), named)
        if name.endswith("-title") and "" in (bare := [line.strip() for line in inside]):
            gap = bare.index("")
            title, inside = " ".join(bare[:gap]).lstrip("# "), inside[gap + 1 :]
        own = textwrap.indent(callout(kind, title, "\n".join(inside)), lead).split("\n")
        if given := re.search(r"(?<!\S)#([\w-]+)", mark["inside"]):
            own[-1] += f' <a id="{given[1]}"></a>'
        is_followed = end < len(lines) and lines[end].strip(" \t>")
        lines[start:end] = [*own, lead.rstrip()] if is_followed else own
    return "\n".join(lines)


def _is_a_callout(name: str, named: Mapping[str, Any]) -> bool:
    return name in named or is_a_kind(name) or name in ("highlight", "new")


def _kind_and_title(name: str, named: Mapping[str, Any]) -> tuple[str, str]:
    settings = named[name] if isinstance(named.get(name), dict) else {}
    title = " ".join(str(settings.get("title") or "").split())
    colour = str(settings.get("color")) if title else ""  # else it would be entitled Danger
    kind = name if is_a_kind(name) else _BY_COLOUR.get(colour, "note")
    return kind, "" if title == kind.capitalize() else title


def _block(lines: list[str], at: int, lead: str) -> dict[int, str]:
    """The lines that kramdown gives the classes to, without `lead`: those above, or else below."""
    # A line may go on with a quotation without its >.
    lazy = re.compile(rf"(?:[ \t]*> ?){{0,{lead.count('>')}}}(?: +(?!\s|>))?")
    block: dict[int, str] = {}
    for places in range(at - 1, -1, -1), range(at + 1, len(lines)):
        for place in places:
            line = lines[place]
            if line.startswith(lead):
                own = line.removeprefix(lead)
            else:
                own = lazy.sub("", line, count=1) if ">" in lead and place > at else ""
            if not own.strip() or _ANOTHER.match(own) or (lead and own.startswith("[!")):
                break
            block[place] = own
        if block:
            break
    return block
