"""Obsidian's tags, on a line of their own or in front matter."""

import re

from rulepress_macros.pages.entries.shapes.fields import TAGS, Labelled, listed
from rulepress_macros.pages.entries.shapes.lines import Line


def tags_in(line: Line) -> list[Labelled]:
    return tagged([tag for piece in line if piece.style == "tag" for tag in piece.text.split()])


def tagged(typed: list[str]) -> list[Labelled]:
    tags = [tag.strip(" #") for text in typed for tag in re.split(r",|\s+(?=#)", text)]
    return [listed(TAGS, [*filter(None, tags)])] if any(tags) else []
