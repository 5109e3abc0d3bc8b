"""“Rank: Dangerous”, Dataview's “Price:: 12”, and “AC: 7; HD: 3+1”."""

import re

from rulepress_macros.pages.entries.shapes.fields import Labelled, is_a_label, labelled

_LABEL = (
    r"([^\W\d][^\s:\uff1a,;|()\[\]]*(?: [^\s\d:\uff1a,;|()\[\]]+){0,2}) ?(?:::|:(?= |$)|\uff1a)"
)
_ANOTHER = rf"(?:[;,|•·]|(?<=[\d)])\.? (?=\w+ ?:)) *{_LABEL}(?![^(]*\))"


def plain_fields(text: str) -> list[Labelled]:
    first = re.match(_LABEL, text)
    if not first or not is_a_label(first[1]):
        return []
    parts = [first[1], *re.split(_ANOTHER, text[first.end() :])]
    return [labelled(label, value) for label, value in zip(parts[::2], parts[1::2], strict=True)]
