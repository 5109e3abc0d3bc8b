"""The classes that kramdown gives to a block or a phrase, and the text that they hide."""

import re

from rulepress_macros.sources.editing.relinking import in_prose
from rulepress_macros.sources.editing.structure import Structure
from rulepress_macros.sources.hiding.declarations import hides

CLASSES = re.compile(r"(?P<lead>[ \t>]*)\{:(?P<inside>[^{}]*)\}[ \t]*")
_PHRASE = (
    r"(?:(?P<mark>[*_]{1,3})[^*_\n]+(?P=mark)|!?\[[^\[\]\n]*\]\([^()\n]*\))\{:(?P<inside>[^{}]*)\}"
)
_CLASS = r"""\sclass=(["'])(?P<names>[^"'<>\n]*)\1"""
_NEVER = r"\{%-?\s*if\s+false\s*-?%\}(?:(?!\{%-?\s*(?:if|els))[\s\S])*?\{%-?\s*endif\s*-?%\}"


def classes_in(attributes: str) -> list[str]:
    return re.findall(r"(?<!\S)\.([\w-]+)", attributes)


def without_hidden(text: str) -> str:
    text = in_prose(_NEVER, lambda _: "", text)
    text = in_prose(_CLASS, lambda tag: tag[0] + " hidden" * _hides(tag["names"].split()), text)
    text = in_prose(_PHRASE, lambda one: "" if _hides(classes_in(one["inside"])) else one[0], text)
    return _without_hidden_blocks(text) if "{:" in text else text


def _hides(classes: list[str]) -> bool:
    """A class such as d-md-block shows it again on a wider screen."""
    is_shown = any(re.match(r"d-(?:xs|sm|md|lg|xl)-(?!none)", one) for one in classes)
    return hides(classes=classes) and not is_shown


def _without_hidden_blocks(text: str) -> str:
    prose = enumerate(Structure(text).prose.split("\n"))
    marks = {at: mark for at, line in prose if (mark := CLASSES.fullmatch(line))}
    hiding = [at for at, mark in marks.items() if _hides(classes_in(mark["inside"]))]
    if not hiding:
        return text
    lines, gone = text.split("\n"), set[int]()
    bare = [marks[at]["lead"] if at in marks else line for at, line in enumerate(lines)]
    structure = Structure("\n".join(bare))
    blocks = [range(*one.map) for one in structure.tokens if one.map]
    for at in hiding:
        near = at - 1 if at and bare[at - 1].strip(" \t>") else at + 1
        if around := [block for block in blocks if near in block]:
            block = around[-1 if marks[at]["lead"] else 0]
            # A comment goes whole or not at all.
            gone.update(range(*map(structure.past_comments, (block.start, block.stop))))
        lines[at] = bare[at].rstrip()
    return "\n".join(line for at, line in enumerate(lines) if at not in gone)
