"""The text of each chapter as a page, with the footnotes, definitions and styles that it needs."""

import re
from typing import NamedTuple

from rulepress_macros.sources.chapters.division import Chapter
from rulepress_macros.sources.editing.structure import Structure

STYLE = re.compile(r"<style\b(?:(?!<style\b).)*?</style\s*>|<link\s[^<>]*>", re.I | re.S)
_ABBREVIATION = re.compile(r"^\*\[([^\]\n]+)\] ?:.*", re.M)
_USE = re.compile(r"\[(\^[^\[\]\s]+(?=\])|(?:[^\[\]\\]|\\.)+(?=\](?!\()))")
_ONLY_ANCHORS = re.compile(r"(?:\s*<(a|span|div) +(?:id|name)=[^<>]*(?:/>|>\s*</\1>))+\s*")


class _Definition(NamedTuple):
    lines: range
    text: str
    is_movable: bool


def own_lines(whole: Chapter, text: Structure) -> dict[Chapter, range]:
    """An anchor just above a chapter's heading belongs to that chapter."""
    chapters, starts = list(whole.walk()), [0]
    for chapter in chapters[1:]:
        start = chapter.start
        for line in range(start - 1, starts[-1] - 1, -1):
            if _ONLY_ANCHORS.fullmatch(text.prose, text.starts[line], text.starts[line + 1] - 1):
                start = line if text.past_comments(line) == line else start
            elif text.lines[line].strip():
                break
        starts.append(start)
    ends = [*starts[1:], whole.end]
    return {one: range(*span) for one, *span in zip(chapters, starts, ends, strict=True)}


def page_texts(spans: dict[Chapter, range], text: Structure) -> dict[Chapter, str]:
    lines: list[str | None] = [*text.lines]
    for chapter, span in spans.items():
        _raise_headings(chapter, span, text, lines)
    definitions = _definitions(text)
    short = [label[1:] for label in definitions if label.startswith("*")]
    defining = {line for one in definitions.values() for line in one.lines}
    needs = {
        chapter: _needed(
            "\n".join(text.lines[at] for at in span if at not in defining), definitions, short
        )
        for chapter, span in spans.items()
    }
    for definition in {one for needed in needs.values() for one in needed if one.is_movable}:
        for line in definition.lines:
            lines[line] = None
    # A style may hide something in any chapter.
    styles = [one.span() for one in STYLE.finditer(text.prose)]
    pages = {}
    for chapter, span in spans.items():
        # The heading comes first, or it would not be the page's title.
        top = chapter.start
        order = sorted(span, key=lambda line: line != top)
        own = "\n".join(kept for at in order if (kept := lines[at]) is not None)
        added = [one.text for one in needs[chapter] if one.is_movable or one.lines[0] not in span]
        added += [text.text[at:end] for at, end in styles if text.line_at(at) not in span]
        # Whatever followed a comment that is never closed would be hidden with it.
        is_open = text.past_comments(span.stop) > span.stop or _ends_hidden(text, span)
        first, _, rest = own.partition("\n")
        parts = [first, *added, rest] if is_open and added else [own, *added]
        pages[chapter] = "\n\n".join(part.strip("\n") for part in parts).strip("\n") + "\n"
    return pages


def _ends_hidden(text: Structure, span: range) -> bool:
    return span.stop == len(text.lines) and any(end == len(text.text) for _, end in text.hidden)


def _raise_headings(
    chapter: Chapter, span: range, text: Structure, lines: list[str | None]
) -> None:
    rise = chapter.heading.level - 1 if chapter.heading else 0
    for heading in text.headings_in(span):
        marks = "#" * (1 if heading is chapter.heading else max(2, heading.level - rise))
        typed = text.lines[heading.line]
        if heading.end == heading.line + 1:
            at = text.shown.index("#", text.starts[heading.line]) - text.starts[heading.line]
            lines[heading.line] = typed[:at] + marks + typed[at:].lstrip("#")
        elif heading.stands_alone:  # it is underlined
            lines[heading.line : heading.end] = f"{marks} {typed.strip()}", None


def _definitions(text: Structure) -> dict[str, _Definition]:
    """By their labels, of which a footnote's begins with ^ and an abbreviation's with *."""

    def definition(start: int, end: int, *, is_movable: bool = True) -> _Definition:
        lines = range(start, text.past_comments(end))
        typed = "\n".join(text.lines[start : lines.stop]).lstrip(" >").rstrip()
        return _Definition(lines, typed, is_movable)

    found: dict[str, _Definition] = {}
    for token in text.tokens:
        if token.map and token.type in ("definition", "footnote_reference_open"):
            label = _label("^" * (token.type != "definition") + token.meta["label"])
            if label not in found and text.past_comments(token.map[0]) == token.map[0]:
                found[label] = definition(*token.map, is_movable=not token.level)
    for one in _ABBREVIATION.finditer(text.prose):
        line = text.line_at(one.start())
        found[f"*{one[1]}"] = definition(line, line + 1)
    return found


def _label(typed: str) -> str:
    return typed if typed.startswith("^") else " ".join(typed.casefold().split())


def _needed(page: str, definitions: dict[str, _Definition], short: list[str]) -> list[_Definition]:
    """`short` has the abbreviations. A footnote may use a definition in its turn."""
    needed: set[_Definition] = set()
    while page:
        labels = [*map(_label, _USE.findall(page))]
        labels += [f"*{one}" for one in short if re.search(rf"\b{re.escape(one)}\b", page)]
        more = {definitions[label] for label in labels if label in definitions} - needed
        needed |= more
        page = "\n".join(one.text for one in more)
    return sorted(needed, key=lambda one: one.lines.start)
