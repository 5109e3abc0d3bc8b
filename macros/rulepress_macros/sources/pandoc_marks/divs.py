"""A fenced div as a callout, as tabs, or as no more than what it holds."""

import re

from rulepress_macros.pages.reading.callouts import is_a_kind
from rulepress_macros.sources.editing.writing import callout, tab
from rulepress_macros.sources.pandoc_marks.attributes import Attributes
from rulepress_macros.sources.pandoc_marks.lines import headings_from


def boxed(attributes: Attributes, title: str, body: str) -> str:
    lines = body.split("\n")
    headings = [*headings_from(lines, 0)]
    if "panel-tabset" in attributes.classes and headings:
        tabs = [(at, one) for at, one in headings if one["marks"] == headings[0][1]["marks"]]
        ends = [*(at for at, _ in tabs[1:]), len(lines)]
        written = (
            tab(heading["words"], "\n".join(lines[at + 1 : end]))
            for (at, heading), end in zip(tabs, ends, strict=True)
        )
        return "\n\n".join(["\n".join(lines[: tabs[0][0]]), *written]).strip("\n")
    kinds = [name.removeprefix("callout-") for name in attributes.classes]
    kind = next(filter(is_a_kind, kinds), "note" if "callout" in kinds else "")
    title = attributes.values.get("title", title)
    name = attributes.name
    if kind:
        if not title and headings and headings[0][0] == 0:
            title, body = headings[0][1]["words"], "\n".join(lines[1:])
            name = name or Attributes.read(headings[0][1]["braces"] or "").name
        fold = {"true": "-", "false": "+"}.get(attributes.values.get("collapse", "").lower(), "")
        body = callout(kind, title, body, fold)
    elif title:
        body = f"**{title}**\n\n{body}"
    return f'<a id="{name}"></a>\n\n{body}' if re.fullmatch(r"[\w:.-]+", name) else body
