"""markdown-it's GitHub reading, with the marks that Obsidian, Jekyll and MkDocs add to it."""

import re
from collections.abc import Callable
from itertools import count
from xml.etree.ElementTree import Element

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote.index import footnote_def
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from rulepress_macros.pages.reading.block_names import NAME, is_a_name
from rulepress_macros.pages.reading.raw_html import begins_a_sentence, lines_before_markdown

DEEPEST = 100  # a list within a list counts two
_ATTRIBUTE = r"""[#.][\w:.-]+|[\w:-]+=(?:"[^"]*"|'[^']*'|[^\s}]+)"""
ATTRIBUTES = re.compile(rf"\{{:?\s*((?:{_ATTRIBUTE})(?:\s+(?:{_ATTRIBUTE}|[\w-]+))*)\s*\}}")
_CALLOUT = re.compile(r"\[!(?P<kind>[^\]|]+)(\|[^\]]*)?\](?P<fold>[+-]?)\s*(?P<title>.*)")
_WIKILINK = re.compile(r"(!?)\[\[([^\[\]\n]+)\]\](?!\()")
_HIGHLIGHT = re.compile(r"(?<![\w=])==(?=[^\s=])(.{1,1000}?)(?<=[^\s=])==(?!=)")
_FOOTNOTE = re.compile(r"\[\^[^\]\s]+\]")
_MARKS = re.compile(r"[\n\\`*_~\[<&=@]|:\S|www\.")
_SWALLOWS = re.compile(r"<(?:!--|\?|!\[CDATA\[|!|(?P<name>(?i:script|pre|style|textarea))\b)")
_ENDS = {"<!--": "-->", "<?": "?>", "<![CDATA[": "]]>"}

BlockRule = Callable[[StateBlock, int, int, bool], bool]


def make_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": DEEPEST})
    parser.enable(["table", "strikethrough"]).use(deflist_plugin).use(gfm_autolink_plugin)
    parser.use(container_plugin, "colons", validate=lambda name, _: bool(name.strip()))
    parser.disable("text_join")  # so that an escaped character can be told from a typed one
    anything = ["paragraph", "reference", "blockquote", "list"]
    blocks = parser.block.ruler
    blocks.at("html_block", _html, {"alt": ["paragraph", "reference", "blockquote"]})
    blocks.before("table", "callout", _callout)
    blocks.before("table", "indented", _indented, {"alt": anything})
    blocks.before("reference", "footnote", footnote_def, {"alt": ["paragraph", "reference"]})
    blocks.before("reference", "block_name", _line("block_name", NAME), {"alt": anything})
    # MkDocs itself reads the attributes that end a paragraph. These follow a table or a heading.
    blocks.before("reference", "attributes", _line("attributes", ATTRIBUTES), {"alt": anything})
    parser.core.ruler.at("inline", _inlines)
    parser.inline.ruler.before("html_inline", "unclosed", _unclosed)
    parser.inline.ruler.before("link", "wikilink", _wikilink)
    parser.inline.ruler.before("link", "highlight", _highlight)
    parser.inline.ruler.before("link", "footnote", _footnote)
    parser.inline.ruler.before("link", "inline_note", _inline_note)
    return parser


def _inlines(state: StateCore) -> None:
    """Most cells and items hold no marks at all, and need not be parsed."""
    for token in state.tokens:
        if token.type == "inline" and token.content and not _MARKS.search(token.content):
            token.children = [Token("text", "", 0, content=token.content)]
        elif token.type == "inline":
            token.children = state.md.inline.parse(token.content, state.md, state.env, [])


def _text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def _line(kind: str, pattern: re.Pattern[str]) -> BlockRule:
    """A line that says something of the block before it."""

    def rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        match = pattern.fullmatch(_text(state, start))
        if not match or (silent and kind == "attributes" and state.parentType == "paragraph"):
            return False
        if pattern is NAME and not is_a_name(match[1], reference=state.env["reference"]):
            return False
        if not silent:
            token = state.push(kind, "", 0)
            token.content, token.map = match[1], [start, start + 1]
            state.line = start + 1
        return True

    return rule


def _callout(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not state.tokens or state.tokens[-1].type != "blockquote_open":
        return False
    match = _CALLOUT.fullmatch(_text(state, start))
    if not match or state.tokens[-1].meta:
        return False
    state.tokens[-1].meta = match.groupdict()
    state.line = start + 1
    return True


def _indented(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A note, a folded note or a tab: a line that an extension knows, over an indented body."""
    header = _text(state, start)
    if not header.startswith(("!!!", "???", "===")) or state.is_code_block(start):
        return False
    readers = state.env["indented"]
    reader = next((one for one in readers if one.test(Element("div"), header)), None)
    if reader is None or silent:
        return reader is not None
    indent, after = state.sCount[start] + 4, start + 1
    while after < end and (state.isEmpty(after) or state.sCount[after] >= indent):
        after += 1
    token = state.push("indented_open", "div", 1)
    token.content, token.map, token.meta = header, [start, after], {"reader": reader}
    outer = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax = indent, after
    state.md.block.tokenize(state, start + 1, after)
    state.blkIndent, state.lineMax = outer
    state.push("indented_close", "div", -1)
    state.line = after
    return True


def _html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """HTML ends where Markdown begins, with or without an empty line between."""
    position = state.bMarks[start] + state.tShift[start]
    if _is_endless(state.src, position) or begins_a_sentence(state.src, position):
        return False
    if silent:
        return html_block(state, start, end, silent)
    # A few lines at first, or each <div> in a long run would read all the rest again.
    for window in (8**power for power in count(1)):
        if not html_block(state, start, min(end, start + window), False):
            return False
        token = state.tokens[-1]
        is_whole = state.line < start + window
        lines = lines_before_markdown(token.content)
        if lines and (is_whole or lines <= window // 2):
            state.line = start + lines
            token.content = state.getLines(start, state.line, state.blkIndent, True)
        elif not is_whole:
            state.tokens.pop()
            continue
        break
    return True


def _is_endless(text: str, position: int) -> bool:
    """Whether something opens here that would swallow the rest of the page."""
    opening = _SWALLOWS.match(text, position)
    if opening is None:
        return False
    if opening["name"]:
        following = re.compile(rf"<(/?){opening['name']}\b", re.I).search(text, opening.end())
        return not (following and following[1])
    return text.find(_ENDS.get(opening[0], ">"), position) < 0


def _unclosed(state: StateInline, silent: bool) -> bool:
    """Saves markdown-it a slow search for the end of each."""
    if not (state.src.startswith(("<!", "<?"), state.pos) and _is_endless(state.src, state.pos)):
        return False
    state.pending += "" if silent else "<"
    state.pos += 1
    return True


def _wikilink(state: StateInline, silent: bool) -> bool:
    match = _WIKILINK.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        token = state.push("wikilink", "", 0)
        token.markup, token.content = match.groups()
    state.pos = match.end()
    return True


def _highlight(state: StateInline, silent: bool) -> bool:
    match = _HIGHLIGHT.match(state.src, state.pos, state.posMax)
    if not match or silent:
        return False
    limit = state.posMax
    state.pos, state.posMax = match.span(1)
    state.push("mark_open", "mark", 1)
    state.md.inline.tokenize(state)
    state.push("mark_close", "mark", -1)
    state.pos, state.posMax = match.end(), limit
    return True


def _footnote(state: StateInline, silent: bool) -> bool:
    """Kept whole for MkDocs's footnotes."""
    match = _FOOTNOTE.match(state.src, state.pos, state.posMax)
    if not match or silent:
        return False
    state.pending += match[0]
    state.pos = match.end()
    return True


def _inline_note(state: StateInline, silent: bool) -> bool:
    """`^[A footnote, typed where it is cited.]`"""
    if silent or not (state.env["reference"] and state.src.startswith("^[", state.pos)):
        return False
    end = state.md.helpers.parseLinkLabel(state, state.pos + 1)
    is_a_link = state.src.startswith("(", end + 1) or _WIKILINK.fullmatch(
        state.src, state.pos + 1, end + 1
    )
    if end <= state.pos + 2 or is_a_link or state.env.get("in_a_note"):
        return False
    words, within = state.src[state.pos + 2 : end], {**state.env, "in_a_note": True}
    note = state.push("inline_note", "", 0)
    note.content, note.children = words, state.md.inline.parse(words, state.md, within, [])
    state.pos = end + 1
    return True
