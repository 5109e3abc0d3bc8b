"""Callouts, tabs, tables and settings, as the book's Markdown writes them."""

import json
import textwrap
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from rulepress_macros.pages.reading.front_matter import FRONT_MATTER, FrontMatter

Cell = TypeVar("Cell")


def callout(kind: str, title: str, body: str, fold: str = "") -> str:
    header = f"[!{kind}]{fold} {' '.join(title.split())}".rstrip()
    lines = "\n".join([header, body.strip("\n")]).rstrip().split("\n")
    return "\n".join(f"> {line}" if line else ">" for line in lines)


def tab(title: str, body: str) -> str:
    label = " ".join(title.replace('"', "&quot;").split())
    return (f'=== "{label}"\n\n' + textwrap.indent(body.strip("\n"), "    ")).rstrip()


def pipe_table(rows: Sequence[Sequence[str]], rules: Sequence[str]) -> list[str]:
    """The first row is its header. Each rule is `--`, with the colons that align its column."""
    header, *body = (f"| {' | '.join(row)} |" for row in rows)
    return [header, f"|{'|'.join(rules)}|", *body]


def html_cell(tag: str, inside: str, down: int, across: int) -> str:
    spans = (("rowspan", down), ("colspan", across))
    attributes = "".join(f' {name}="{count}"' for name, count in spans if count > 1)
    return f"<{tag}{attributes}>{inside}</{tag}>"


def html_table(
    rows: Sequence[Sequence[Cell]], head: int, written: Callable[[Cell, str], str]
) -> Iterator[str]:
    """For merged cells. `head` counts the header's rows, and `written` is given a cell's tag."""
    yield "<table>"
    for part, tag, own in ("thead", "th", rows[:head]), ("tbody", "td", rows[head:]):
        if own:
            yield f"<{part}>"
            yield from (f"<tr>{''.join(written(one, tag) for one in row)}</tr>" for row in own)
            yield f"</{part}>"
    yield "</table>"


def with_setting(page: str, name: str, value: object) -> str:
    """In its front matter, in place of a line that gives another value."""
    line = f"{name}: {json.dumps(value, ensure_ascii=False, default=str)}\n"
    front = FRONT_MATTER.match(page)
    if not (front and FrontMatter.read(page).length):
        return f"---\n{line}---\n\n{page}"
    kept = (one for one in front[1].splitlines(keepends=True) if not one.startswith(f"{name}:"))
    return "".join([page[: front.start(1)], *kept, line, page[front.end(1) :]])
