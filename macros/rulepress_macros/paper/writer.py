"""Nodes as typst source.

typst could walk the nodes itself, but it keeps the result of every call that it makes: for a
long book that took twice the time and the memory.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field, replace

from rulepress_macros.paper import nodes
from rulepress_macros.paper.nodes import Node, solid, walk
from rulepress_macros.paper.outline import Chapter, every
from rulepress_macros.paper.source import (
    MILLIMETRE,
    Piece,
    Setting,
    call,
    content,
    joined,
    label,
    points,
    string,
    words,
)
from rulepress_macros.paper.table_writer import KEPT_WHOLE, abreast, is_too_wide, write_table
from rulepress_macros.paper.widths import AVERAGE_LETTER, MONOSPACED_LETTER, extent_of

_INDENTS = {"boxed": 12, "quotation": 11, "definition": 11}
_UNBROKEN = ("boxed", "exhibit", "stats")
_CLOSE_SET = ("stat-line", "stat-rule")
_LIST_INDENT = 16
_GUTTER = 6 * MILLIMETRE
_TALLEST_PICTURE = 0.8  # of a column, which leaves room for a title
_LONG_LIST = 20


@dataclass
class Writer:
    labels: Set[str]
    """Every label that a link could lead to in this document."""
    wanted: Set[str]
    """Those that something does lead to."""
    depth: int = 0
    """How many sections enclose the page, for the bookmarks."""
    pictures: dict[str, float] = field(default_factory=dict)
    """The widest that each is printed."""
    marks_absent_rulings: bool = True

    def write(self, content: Iterable[Node], setting: Setting) -> Piece:
        return joined(self._node(node, setting) for node in content)

    def anchor(self, name: str) -> str:
        return call("anchor", label(name)) if name in self.wanted else ""

    def title_of(self, chapter: Chapter, style: str, level: int, setting: Setting) -> Piece:
        return self._title(
            style, nodes.Headline(level, chapter.label, children=chapter.title), setting
        )

    def _title(self, style: str, heading: nodes.Headline, setting: Setting) -> Piece:
        title = self.write(_outside_links(heading.children), setting)
        options = [] if heading.is_sticky else ["sticky:false"]
        options += ["listed:false"] if heading.is_copy else []
        body = content(self.anchor(heading.label) + title.source)
        return Piece(call(style, str(heading.level), body, *options), 2.2 * setting.line)

    def _node(self, node: Node, setting: Setting) -> Piece:
        match node:
            case str():
                length = 0 if node == " " else len(node) * AVERAGE_LETTER * setting.size
                return Piece(words(node), 0, length)
            case nodes.Span():
                return self._within(node.style, node, setting)
            case nodes.Block():
                return self._block(node, setting)
            case nodes.Headline():
                level = max(node.level, 2)
                style = ("topic", "subtopic", "point")[min(level, 4) - 2]
                return self._title(style, replace(node, level=level + self.depth), setting)
            case nodes.Anchor():
                return Piece(self.anchor(node.label))
            case nodes.Link():
                return self._link(node, setting)
            case nodes.Ruling():
                links = [one for one in node.children if isinstance(one, nodes.Link) and one.labels]
                is_absent = any(self.labels.isdisjoint(link.labels) for link in links)
                if is_absent and not self.marks_absent_rulings:
                    return Piece()
                return self._within("emph", node, setting)
            case nodes.Footnote():
                note = self.write(node.children, setting.less(0))
                given = [] if node.repeated else [content(note.source)]
                return Piece(call("noted", label(node.label), *given), note.depth(setting))
            case nodes.Listing():
                return self._listing(node, setting)
            case nodes.Table():
                table = write_table(node, self.write, setting)
                return table._replace(source=self.anchor(node.label) + table.source)
            case nodes.Facts():
                return self._each("facts", node.children, setting.less(setting.room / 3))
            case nodes.Scores():
                return self._each("scores", node.children, setting)._replace(
                    height=2.8 * setting.line
                )
            case nodes.Beside():
                half = setting.less((setting.room + _GUTTER) / 2)
                if is_too_wide(node.children, half.room, setting.table_size):
                    return self.write(node.children, setting)
                return self._each("beside", node.children, half)
            case nodes.Picture():
                return self._picture(node, setting)
            case nodes.Code():
                length = len(node.text) * MONOSPACED_LETTER * setting.size
                source = call("raw", string(node.text), f"block:{str(node.block).lower()}")
                return Piece(source, (node.text.count("\n") + node.block) * setting.line, length)
            case nodes.Tick():
                return Piece(call("tick", str(node.ticked).lower()), 0, setting.size)
            case nodes.LineBreak():
                return Piece(call("linebreak"), setting.line)
            case nodes.ColumnBreak():
                return Piece(call("colbreak", "weak:true") if setting.column_breaks else "")
            case nodes.Rule():
                return Piece(call("rule"), setting.line)
        return self.write(node.children, setting)

    def _within(self, function: str, node: nodes.Element, setting: Setting, *first: str) -> Piece:
        inner = self.write(node.children, setting)
        return inner._replace(source=call(function, *first, content(inner.source)))

    def _block(self, node: nodes.Block, setting: Setting) -> Piece:
        if node.style in ("paragraph", "division"):
            inner = self.write(node.children, setting)
            space = 0.3 * setting.line if inner.run else 0
            return Piece(f"\n\n{inner.source}\n\n", inner.depth(setting) + space)
        within = setting.less(_INDENTS.get(node.style, 0))
        inner = self.write(node.children, within)
        height = inner.depth(within) + (0 if node.style in _CLOSE_SET else setting.line / 2)
        is_whole = node.style in _UNBROKEN and height < KEPT_WHOLE * setting.height
        options = ["breakable:false"] if is_whole else []
        return Piece(call(node.style, *options, content(inner.source)), height)

    def _link(self, node: nodes.Link, setting: Setting) -> Piece:
        if target := next((name for name in node.labels if name in self.labels), None):
            return self._within("reference", node, setting, label(target))
        if node.url:
            return self._within("web-link", node, setting, string(node.url))
        return self.write(node.children, setting)

    def _each(self, function: str, items: Sequence[Node], setting: Setting, *first: str) -> Piece:
        pieces = [self._node(item, setting) for item in items]
        source = call(function, *first, *(content(piece.source) for piece in pieces))
        return Piece(source, sum(piece.depth(setting) for piece in pieces) + setting.line / 3)

    def _listing(self, node: nodes.Listing, setting: Setting) -> Piece:
        def items(first: int, last: int, within: Setting) -> Piece:
            chosen = node.children[first:last]
            within = within.less(_LIST_INDENT)
            if node.numbering is None:
                return self._each("tasks" if _is_task_list(node) else "list", chosen, within)
            start = (
                max(node.start - first, len(chosen) - 1) if node.descending else node.start + first
            )
            options = (
                f'numbering:"{node.numbering}."',
                f"start:{start}",
                f"reversed:{str(node.descending).lower()}",
            )
            return self._each("enum", chosen, within, *options)

        count = len(node.children)
        if count < _LONG_LIST or any(isinstance(one, nodes.Listing) for one in walk(node.children)):
            return items(0, count, setting)
        widest = max(extent_of([item]).most for item in node.children) + 2
        return abreast(count, widest * setting.size, setting.line, items, setting)

    def _picture(self, node: nodes.Picture, setting: Setting) -> Piece:
        tallest = _TALLEST_PICTURE * setting.height
        width = min(node.width, node.share * setting.room, tallest / node.proportion)
        self.pictures[node.file] = max(width, self.pictures.get(node.file, 0))
        height = width * node.proportion
        arguments = (string(node.file), f"alt:{string(node.alternative)}", f"width:{points(width)}")
        if node.is_chart:
            return Piece(call("image", *arguments), height)
        return Piece(call("picture", *arguments), height if height > setting.line else 0, width)


def _outside_links(title: list[Node]) -> Iterator[Node]:
    """A bookmark cannot see the words within a reference, so only the page's number is one."""
    for node in title:
        if isinstance(node, nodes.Link) and node.labels:
            yield from (*node.children, replace(node, url=None, children=[]))
        else:
            yield node


def _is_task_list(listing: nodes.Listing) -> bool:
    def begins_with_tick(item: Node) -> bool:
        content = [] if isinstance(item, str) else solid(item.children)
        return bool(content) and isinstance(content[0], nodes.Tick)

    return all(map(begins_with_tick, listing.children))


def writer_for(chapters: Sequence[Chapter], *listed: str) -> Writer:
    """`listed` are the labels that the contents and index lead to."""
    placed = [chapter for _, chapter in every(chapters)]
    labels, links = _labels_in(node for one in placed for node in (*one.title, *one.body))
    labels |= {chapter.label for chapter in placed}
    linked = {name for link in links for name in link.labels} & labels
    return Writer(labels, linked | set(listed))


def _labels_in(content: Iterable[Node]) -> tuple[set[str], list[nodes.Link]]:
    """The labels that these nodes bear, and the links among them."""
    labels: set[str] = set()
    links: list[nodes.Link] = []
    for node in walk(content):
        if isinstance(node, nodes.Headline | nodes.Anchor):
            labels.add(node.label)
        elif isinstance(node, nodes.Link):
            links.append(node)
        elif isinstance(node, nodes.Table):
            # A repeated header would repeat its labels, so links pass them by.
            within = [_labels_in(row) for row in node.rows]
            labels.update(*(found for found, _ in within[node.header_rows :]))
            links += (link for _, found in within for link in found)
    return labels, links
