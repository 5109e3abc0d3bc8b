"""Pandoc's verses and its lists of letters or examples, which would run on as one paragraph."""

import re

from rulepress_macros.pages.reading.code import outside_code, without_code
from rulepress_macros.sources.pandoc_marks.lines import first_line

_MARK = r"(?:\((?:[a-zA-Z]|[ivx]+|\d+)\)|(?:[a-z]|[ivx]+)[.)]|[A-Z](?:\)|\. ))(?<!p\.) +\S"
_ITEM = re.compile(rf"(?P<lead> *+)(?:(?P<counted>#\.)(?= )|(?={_MARK}))")
_EXAMPLE = r"(?P<first>^ *)?\(@(?P<label>[\w-]*)\)"


def lettered_list(lines: list[str], at: int) -> tuple[list[str], int] | None:
    """Each item keeps its letter, since the rules may cite it."""
    is_first = at == 0 or re.match(r"\s*$| *(?:[-*+]|#+|\d+[.)]) ", lines[at - 1])
    if not (is_first and _ITEM.match(lines[at])):
        return None
    end = first_line(lines, at, r"\s*$")
    return [*map(_as_item, lines[at:end])], end


def verse(lines: list[str], at: int) -> tuple[list[str], int] | None:
    """Lines that each begin with a bar stay lines."""
    if at and lines[at - 1].strip():
        return None
    end = first_line(lines, at, r"(?!\|(?: [^|]*)?$)")
    if end == at or (end < len(lines) and lines[end].strip()):
        return None
    text = "\n".join(line[1:].strip() for line in lines[at:end])
    return re.sub(r"(?<=\S)\n(?=\S)", "  \n", text).split("\n"), end


def with_examples_numbered(text: str) -> str:
    """`(@)` counts on through a page, and `(@name)` gives its number wherever it stands."""
    if "(@" not in text:
        return text
    labels = re.findall(r"(?m)^ *\(@([\w-]*)\) ", without_code(text))
    numbers, named = iter(range(1, len(text))), {one: at for at, one in enumerate(labels, 1) if one}

    def numbered(mark: re.Match[str]) -> str:
        is_item = mark["first"] is not None and mark.string.startswith(" ", mark.end())
        number = next(numbers) if is_item else named.get(mark["label"])
        return f"{mark['first'] or ''}({number})" if number else mark[0]

    return outside_code(_EXAMPLE, numbered, text)


def _as_item(line: str) -> str:
    if not (item := _ITEM.match(line)):
        return line
    return f"{item['lead']}{'1.' if item['counted'] else '- '}{line[item.end() :]}"
