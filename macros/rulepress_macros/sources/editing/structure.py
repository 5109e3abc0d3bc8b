"""The headings, anchors and definitions of a Markdown text, by their lines, as a build reads it."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from markdown import Markdown
from markdown.extensions.toc import unique
from markdown_it.token import Token

from rulepress_macros.pages.anchors import block_id, heading_id
from rulepress_macros.pages.reading.code import CODE
from rulepress_macros.pages.reading.comments import comments
from rulepress_macros.pages.reading.raw_html import words_of
from rulepress_macros.pages.reading.syntax import ATTRIBUTES, make_parser
from rulepress_macros.sources.marks import MASK

_PARSER = make_parser().disable("inline")
_PARSER.options["inline_definitions"] = True
_INLINE = make_parser()
_INDENTED = Markdown(extensions=["admonition", "pymdownx.details", "pymdownx.tabbed"])
_HTML_COMMENT = re.compile(rf"{CODE}|(?P<comment><!--(?s:.*?)(?:-->|\Z))", re.M)
_TAG = re.compile(r"<(/?)([a-zA-Z][\w-]*)(?:\s[^<>]*)?(?<!/)>")
_ANCHOR = re.compile(
    r"""<\w[^<>]*?\s(?:id|name)=["']?(?P<html>[^"'\s>]+)|\{:?[^{}\n]*?(?<![^\s{:])#(?P<id>[\w:.-]+)"""
    r"[^{}\n]*\}|(?:^|\s)\^(?P<block>[A-Za-z0-9-]+)[ \t]*$",
    re.M,
)


@dataclass(frozen=True)
class Heading:
    line: int
    end: int
    level: int
    words: str
    given_id: str
    stands_alone: bool
    """It is in no quotation, list, callout or HTML element."""


class Structure:
    def __init__(self, text: str) -> None:
        """`text` has no front matter."""
        self.text, self.lines = text, text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.hidden = [(one.start, one.end) for one in comments(text)]
        shown = _masked(text, self.hidden)
        if "<!--" in shown:
            found = [one.span() for one in _HTML_COMMENT.finditer(shown) if one["comment"]]
            self.hidden, shown = sorted(self.hidden + found), _masked(shown, found)
        self.shown = re.sub(f"(?m)^{MASK}+$", lambda line: " " * len(line[0]), shown)
        """The text with its comments masked, character for character."""

    @cached_property
    def tokens(self) -> list[Token]:
        readers = _INDENTED.parser.blockprocessors
        indented = [readers[name] for name in ("admonition", "details", "tabbed")]
        return _PARSER.parse(self.shown, {"reference": True, "indented": indented})

    @cached_property
    def prose(self) -> str:
        """With its code masked too, except for a roll on a table, which is a link."""
        spans = [
            one.span()
            for one in re.finditer(CODE, self.shown, re.M)
            if not one[0].startswith("`dice")
        ]
        blocks = [
            (self.starts[one.map[0]], self.starts[one.map[1]] - 1)
            for one in self.tokens
            if one.map and one.type in ("code_block", "fence")
        ]
        return _masked(_masked(self.shown, spans), blocks)

    @cached_property
    def headings(self) -> list[Heading]:
        found, enclosed = [], self._enclosed_lines()
        for at, token in enumerate(self.tokens):
            if token.type == "heading_open" and token.map:
                line, end = token.map
                typed = self.tokens[at + 1].content.replace(MASK, "").strip()
                marks = re.search(rf"{ATTRIBUTES.pattern}$", typed)
                given = marks and re.search(r"(?:^|\s)#(\S+)", marks[1])
                words = _words(typed[: marks.start()] if marks else typed)
                is_free = not (token.level or line in enclosed or end - line > 2)
                is_free &= self.prose[self.starts[line]] != MASK and bool(words)
                level = int(token.tag[1])
                found.append(Heading(line, end, level, words, given[1] if given else "", is_free))
        return found

    def headings_in(self, lines: range) -> list[Heading]:
        first, last = (
            bisect_left(self.headings, line, key=lambda one: one.line)
            for line in (lines.start, lines.stop)
        )
        return self.headings[first:last]

    def anchors(self) -> Iterator[tuple[int, str]]:
        """The line and name of each id that the author gave."""
        for one in _ANCHOR.finditer(self.prose):
            name = one["html"] or one["id"] or block_id(one["block"])
            yield self.line_at(one.end() - 1), name

    def line_at(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1

    def past_comments(self, line: int) -> int:
        """The first line from this one on that does not begin within a comment."""
        for start, end in self.hidden:
            if start < self.starts[line] < end:
                line = self.line_at(end - 1) + 1
        return line

    def _enclosed_lines(self) -> set[int]:
        opened, lines = defaultdict[str, list[int]](list), set[int]()
        for tag in _TAG.finditer(self.prose):
            waiting, line = opened[tag[2].lower()], self.line_at(tag.start())
            if not tag[1]:
                waiting.append(line)
            elif waiting:
                lines.update(range(waiting.pop() + 1, line))
        return lines


def ids_of(headings: list[Heading]) -> list[str]:
    """Those that a page of these headings gives them."""
    used = {one.given_id for one in headings}
    return [one.given_id or unique(heading_id(one.words), used) for one in headings]


def _words(markdown: str) -> str:
    pieces = _INLINE.parseInline(markdown, {"reference": True})[0].children or []
    kept = (
        one.content.rpartition("|")[2] if one.type == "wikilink" else one.content
        for one in pieces
        if one.type not in ("image", "inline_note")
    )
    return words_of(re.sub(r"\[\^[^\]\s]+\]", "", "".join(kept)))


def _masked(text: str, spans: list[tuple[int, int]]) -> str:
    kept, position = [], 0
    for start, end in spans:
        kept += [text[position:start], re.sub(r"[^\n]", MASK, text[start:end])]
        position = end
    return "".join([*kept, text[position:]])
