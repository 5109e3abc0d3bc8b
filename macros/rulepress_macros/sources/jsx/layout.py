"""Sets elements among lines of Markdown. In MDX, indentation makes no code."""

import re
from collections.abc import Callable, Iterator

from rulepress.errors import RulepressError
from rulepress_macros.pages.reading.callouts import is_a_kind
from rulepress_macros.sources.editing.writing import callout
from rulepress_macros.sources.jsx.hiding import ADMONITION
from rulepress_macros.sources.jsx.literals import DEEPEST
from rulepress_macros.sources.jsx.parsing import Element
from rulepress_macros.sources.marks import ELEMENT, unmarked
from rulepress_macros.sources.pandoc_marks.lines import div_end, verbatim_end

_ITEM = re.compile(r" *(?:[-*+]|\d+[.)]|\[\^[^\]]+\]:) +")
_IN_A_LINE = {"a", "b", "br", "code", "em", "i", "small", "span", "strong", "sub", "sup", "u"}


def joined(children: list[Element | str], write: Callable[[Element, bool], str]) -> str:
    """`write` is told whether the element has its line to itself."""
    elements = (one for one in children if isinstance(one, Element))
    text = "".join(unmarked(one) if isinstance(one, str) else ELEMENT for one in children)
    written: list[str] = []
    for line, is_code in _unindented(text.split("\n")):
        lead = re.split(r"[^ >]", line)[0]
        own = [next(elements) for _ in range(line.count(ELEMENT))]
        is_alone = not line.replace(ELEMENT, "").strip("> ")
        if own and is_alone and not _IN_A_LINE & {one.name for one in own}:
            blocks = "\n\n".join(filter(None, (write(one, True) for one in own)))
            lines = [
                (lead + one).rstrip(" >" * (not one and not lead.strip()))
                for one in blocks.split("\n")
            ]
            gap = [lead.rstrip()]
            written += gap * bool(written and written[-1].strip("> ")) + (lines + gap) * bool(
                blocks
            )
            continue
        first, *others = line.split(ELEMENT)
        for one, typed in zip(own, others, strict=True):
            words = write(one, False)
            is_next = not typed and one is not own[-1] and one.name[:1].isupper()
            after = typed + " " * is_next  # their styles kept them apart
            parting = "<br>" if line.lstrip("> ").startswith("|") else f"\n{lead}"
            first += re.sub(r"\n+" if parting == "<br>" else r"\n", parting, words) + after
        if is_code or first.strip() or (written and written[-1].strip()):
            written.append(first if is_code or first.strip() else "")
    return "\n".join(written).strip("\n")


def _unindented(lines: list[str]) -> Iterator[tuple[str, bool]]:
    """Each line, as deep as the list that it is in, and whether it is code."""
    items: list[tuple[int, int]] = []  # where each open item's mark stood, and its words now stand
    at = 0
    while at < len(lines):
        words = lines[at].lstrip(" \t")
        indent = len(lines[at].removesuffix(words).expandtabs(4))
        while words and items and indent <= items[-1][0]:
            items.pop()
        lead = " " * (items[-1][1] if items else 0)
        if item := _ITEM.match(words):
            items.append((indent, len(lead) + (4 if words[0] == "[" else item.end())))
        yield lead * bool(words) + words, False
        end = verbatim_end(lines, at) or at + 1
        for line in lines[at + 1 : end]:
            yield lead + re.sub(rf"^[ \t]{{0,{len(lines[at]) - len(words)}}}", "", line), True
        at = end


def with_callouts(text: str, depth: int = 0) -> str:
    """For `:::tip[Title]`, as Docusaurus and Starlight write one."""
    if depth > DEEPEST:
        raise RulepressError(f"Its blocks are nested over {DEEPEST} deep. End each with :::.")
    lines, written, at = text.split("\n"), list[str](), 0
    while at < len(lines):
        if opening := ADMONITION.fullmatch(lines[at]):
            lead, kind, bracketed, settings, bare = opening.groups("")
            end = div_end(lines, at) + 1
            body = "\n".join(line.removeprefix(lead) for line in lines[at + 1 : end - 1])
            if end > len(lines):
                body = "\n".join(lines[at + 1 :])
            named = re.search(r"""title=["'](.*?)["']""", settings)
            title = bracketed or bare or (named[1] if named else "")
            kind, title = (kind, title) if is_a_kind(kind) else ("note", title or kind.capitalize())
            box = callout(kind, title, with_callouts(body, depth + 1)).split("\n")
            written += [""] * bool(written and written[-1]) + [lead + line for line in box]
            written += [""] * bool(end < len(lines) and lines[end])
        else:
            end = verbatim_end(lines, at) or at + 1
            written += lines[at:end]
        at = end
    return "\n".join(written)
