"""What MDX hides. A component's code is not read, so only its name can say that it does."""

import re
from typing import Any

from rulepress_macros.sources.editing.omissions import RUNS, Omissions
from rulepress_macros.sources.jsx.parsing import Element
from rulepress_macros.sources.pandoc_marks.lines import div_end, verbatim_end

ADMONITION = re.compile(r"( *):{3,} *(\w+)(?:\[(.*)\])?(?:\{(.*)\})? *(.*)")
_HIDDEN = "What is hidden is left out."
_NAMED = "{name} is left out, since its name may mean private. Rename it if players may read it."
_PRIVATE = re.compile(
    r"(?i:secret|private|hidden|draft|password|protected)|(?:[GD]M|^[gd]m|[GD]m|Referee)(?![a-z])"
)
_UNSEEN = {"Head", "head", "script", "style", "template"}


def prune(element: Element, omissions: Omissions) -> None:
    """Takes the hidden elements and the private values out of it."""

    def is_kept(child: Element | str) -> bool:
        if isinstance(child, str):
            return True
        if remark := _why_hidden(child, omissions):
            omissions.remarks.append(remark)
            return False
        child.properties = public(child.properties, child.name)
        prune(child, omissions)
        return True

    def public(value: Any, owner: str) -> Any:
        if isinstance(value, list):
            return [public(one, owner) for one in value]
        if not isinstance(value, dict):
            return value
        private = [*filter(_PRIVATE.search, value)] if owner[:1].isupper() else []
        omissions.remarks += (_NAMED.format(name=f"“{key}” of <{owner}>") for key in private)
        return {key: public(one, owner) for key, one in value.items() if key not in private}

    element.children = [*filter(is_kept, element.children)]


def without_private_blocks(text: str, remarks: list[str]) -> str:
    """Such as `:::secret`."""
    lines, kept, at = text.split("\n"), list[str](), 0
    while at < len(lines):
        opening = ADMONITION.fullmatch(lines[at].expandtabs(4))
        if opening and _PRIVATE.search(opening[2]):
            remarks.append(_NAMED.format(name=f":::{opening[2]}"))
            end = div_end(lines, at) + 1
        else:
            end = verbatim_end(lines, at) or at + 1
            kept += lines[at:end]
        at = end
    return "\n".join(kept)


def _why_hidden(element: Element, omissions: Omissions) -> str:
    name, given = element.name, element.properties
    if name in _UNSEEN:
        return RUNS
    if _PRIVATE.search(name):
        return _NAMED.format(name=f"<{name}>")
    classes = re.findall(r"[\w-]+", f"{given.get('className', '')} {given.get('class', '')}")
    if isinstance(style := given.get("style", ""), dict):
        pairs = (f"{re.sub('(?=[A-Z])', '-', key)}:{value}" for key, value in style.items())
        style = ";".join(pairs)
    is_hidden = omissions.hides(name, classes, str(given.get("id", "")), str(style)) or any(
        given.get(key, False) is not False for key in ("hidden", "draft", "private", "secret")
    )
    return _HIDDEN if is_hidden else ""
