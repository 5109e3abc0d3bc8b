"""A page's properties."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from rulepress_macros.pages.entries.shapes.fields import Labelled, labelled, listed
from rulepress_macros.pages.entries.shapes.tags import tagged

# What Jekyll, Hugo, Docusaurus, Obsidian, MkDocs and we ourselves are told about a page.
_FOR_PROGRAMS = (
    r"(?i)(nav|has|dg|sidebar|toc|search|find|render|obsidian|redirect|last|date|og|seo|hide|book"
    r"|banner|cover|image|css)([-_ ].*)?|(obsidian|css|book|link)(ui|class|title|coll|toc|hid).*"
    r"|layout|title|subtitle|name|(grand_?|great_grand_)?parent|ancestor|permalink|slug|url|id|uid"
    r"|alias(es)?|authors?|created|modified|updated|lastmod|publish(ed)?|draft|template|icon|lang"
    r"|order|menu|summary|description|excerpt|keywords|comments|share|statblock|columns|math|img"
)


def properties_in(settings: Mapping[str, Any]) -> Iterator[Labelled]:
    for key, value in settings.items():
        label = str(key)
        if label.lower() in ("tag", "tags"):
            yield from tagged(_texts(value))
        elif re.fullmatch(_FOR_PROGRAMS, label):
            continue
        elif isinstance(value, dict):
            yield from properties_in(value)
        else:
            yield from property_of(label, value)


def property_of(key: object, value: object) -> Iterator[Labelled]:
    """Nothing, if it is blank or holds further keys."""
    if values := _texts(value):
        label = str(key)
        yield listed(label, values) if isinstance(value, list) else labelled(label, values[0])


def _texts(value: object) -> list[str]:
    if isinstance(value, list):
        return [text for one in value for text in _texts(one)]
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    if not isinstance(value, str | int | float):
        return []
    text = re.sub(r"\[\[(?:[^\]|]*\|)?([^\]]*)\]\]", r"\1", str(value)).strip()
    return [text] if text else []
