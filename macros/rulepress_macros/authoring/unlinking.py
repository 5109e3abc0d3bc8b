"""Taking out of a page's Markdown what would break once a class or another page is gone."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

_CALL = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
_IF = re.compile(r"\{%-?\s*if\b")
_END_IF = re.compile(r"\{%-?\s*endif\b")
# What is left of a line that held only macros: heading marks, attributes and punctuation.
_TRIMMINGS = re.compile(r"\{[:\s]*[.#][^{}]*\}|[\W_]")
_LINK = re.compile(r"(?<!!)\[(?P<words>[^\[\]]*)\]\(<?(?P<target>[^()#>\s]+)[^()]*\)")
_WIKILINK = re.compile(r"(?<!!)\[\[(?P<target>[^\[\]|#\\]+)[^\[\]|]*(?:\|(?P<words>[^\[\]]*))?\]\]")
_RAW_LINK = re.compile(r"""<a [^>]*?href=["'](?P<target>[^"'#]+)[^>]*>(?P<words>.*?)</a>""")
_DEFINITION = re.compile(r"(?m)^ {0,3}\[(?P<label>[^\[\]^]+)\]: *<?(?P<target>[^#>\s]+).*\n?")
_NO_MACROS = re.compile(r"\A---\n(.*\n)*?render_macros: *false")


def without_macros(page: str, key: str) -> tuple[str, list[tuple[int, str]]]:
    """The page without the lines that only show `key`, and by number those that do more."""
    if _NO_MACROS.match(page):
        return page, []
    spelt = "[- ]".join(map(re.escape, key.split("-")))
    names_it = re.compile(rf"""["']{spelt}["'.#]""", re.IGNORECASE)
    kept: list[str] = []
    stuck = []
    open_conditions = 0
    has_dropped = False
    for number, line in _lines(page):
        calls = _CALL.findall(line)
        ours = [call for call in calls if names_it.search(call)]
        if open_conditions or (ours and _IF.match(ours[0]) and line.strip() == ours[0]):
            # What is shown only if the class has something goes with it.
            open_conditions += len(_IF.findall(line)) - len(_END_IF.findall(line))
            has_dropped = True
        elif ours == calls != [] and _is_only_macros(line):
            has_dropped = True
        elif line.strip() or not has_dropped or (kept and kept[-1].strip()):
            stuck += [(number, line)] if ours else []
            kept.append(line)
            has_dropped = False
    rest = "".join(kept)
    return rest.rstrip("\n") + "\n" if has_dropped else rest, stuck


def without_links(page: str, folder: Path, target: Path, root: Path) -> str:
    """Links to `target`, from a page in `folder`, become their words."""

    def leads_there(address: str) -> bool:
        address = unquote(address).strip()
        place = root / address.lstrip("/") if address.startswith("/") else folder / address
        return Path(os.path.normpath(place)) in (target, target.with_suffix(""))

    def unlinked(link: re.Match[str]) -> str:
        by_name = Path(link["target"].strip()).name.casefold() in (target.stem, target.name)
        is_ours = leads_there(link["target"]) or (link.re is _WIKILINK and by_name)
        return (link["words"] or link["target"]) if is_ours else link[0]

    for definition in _DEFINITION.finditer(page):
        if leads_there(definition["target"]):
            label = re.escape(definition["label"])
            uses = rf"(?i)\[([^\[\]]*)\]\[{label}\]|\[({label})\](?:\[\])?(?![(\[])"
            page = re.sub(uses, r"\1\2", page.replace(definition[0], ""))
    for pattern in (_LINK, _RAW_LINK, _WIKILINK):
        page = pattern.sub(unlinked, page)
    return page


def _lines(page: str) -> list[tuple[int, str]]:
    """Numbered lines, of which those that one call spans count as one."""
    lines, number = [], 1
    for match in re.finditer(rf"(?:{_CALL.pattern}|[^\n])*\n?", page, re.DOTALL):
        lines.append((number, match[0]))
        number += match[0].count("\n")
    return lines[:-1]


def _is_only_macros(line: str) -> bool:
    return (
        "{%" not in line
        and "|" not in (rest := _CALL.sub("", line))
        and not _TRIMMINGS.sub("", rest)
    )
