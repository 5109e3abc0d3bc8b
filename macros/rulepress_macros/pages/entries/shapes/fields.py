"""What every shape is read into, and what a label or a name may look like."""

import re
from functools import lru_cache
from typing import NamedTuple

from rulepress.entries.entry import Field
from rulepress.entries.numbers import number_in, span_in

# The labels of what books print without one.
KIND, TAGS, FOLDER, GROUP = "Kind", "Tags", "Folder", "Group"
DESCRIPTION, OTHER = "Description", "Other"

_LONGEST_LABEL, _MOST_WORDS_IN_A_LABEL, _LONGEST_NAME = 40, 5, 80


class Labelled(NamedTuple):
    label: str
    field: Field


@lru_cache(maxsize=2048)  # siblings repeat one another
def labelled(label: str, text: str) -> Labelled:
    text = " ".join(text.split())
    return Labelled(label.strip(" :\uff1a"), Field(text, number_in(text), span=span_in(text)))


def listed(label: str, values: list[str]) -> Labelled:
    if len(values) == 1 and label != TAGS:
        return labelled(label, values[0])
    return Labelled(label, Field(", ".join(values), None, tuple(dict.fromkeys(values))))


def is_a_label(text: str) -> bool:
    return (
        len(text) <= _LONGEST_LABEL
        and len(text.split()) <= _MOST_WORDS_IN_A_LABEL
        and bool(re.fullmatch(r"[^\w\"“„«(+−-]*[^\W\d][^,;!?\"“”]*", text))
        and not re.search(r"(?<![^\W\d])[^\W\d]\d", text)  # a die
    )


def is_a_name(text: str) -> bool:
    return len(text) <= _LONGEST_NAME and bool(re.search(r"[^\W\d]{2}|[\u3040-\u9fff]", text))


def is_a_sentence(text: str) -> bool:
    return len(text.split()) >= 10 and text[-1] in ".!?。:" and not text[0].isdigit()
