"""The few kinds of thing that a printed page is made of."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

Node: TypeAlias = "str | Element"


@dataclass
class Element:
    children: list[Node] = field(default_factory=list, kw_only=True)
    is_copy: bool = field(default=False, kw_only=True)
    """It is embedded, so the contents, the index and the bookmarks list it only at its source."""


@dataclass
class Span(Element):
    """Words within a line, in the style of that name in templates/text.typ."""

    style: str


@dataclass
class Block(Element):
    """Lines of their own, in the style of that name in templates/text.typ."""

    style: str


@dataclass
class Group(Element):
    """Things that belong together, such as a list's item, and that have no look of their own."""


@dataclass
class Headline(Element):
    level: int
    label: str
    is_sticky: bool = True
    """It stays in the column of what follows it."""


@dataclass
class Anchor(Element):
    label: str
    table_name: str = ""
    """Of the random table that begins here."""


@dataclass
class Link(Element):
    labels: tuple[str, ...]
    """Where it leads on paper: the first of these that is in the same document."""
    url: str | None
    """Where it leads otherwise."""


@dataclass
class Ruling(Element):
    """The mark beside a rule that links to a ruling on it."""


@dataclass
class Footnote(Element):
    label: str
    repeated: bool = False


@dataclass
class Listing(Element):
    """Each child is an item."""

    numbering: str | None = None
    """1, a, A, i or I."""
    start: int = 1
    descending: bool = False


@dataclass
class Tick(Element):
    ticked: bool


@dataclass
class Facts(Element):
    """The children are names and their values, in turn."""


@dataclass
class Scores(Element):
    """The children are a row of names, and then the row of their values."""


@dataclass
class Beside(Element):
    """The children stand two abreast, where there is room."""


@dataclass
class Code(Element):
    text: str
    block: bool


@dataclass
class Picture(Element):
    file: str
    alternative: str
    width: float
    """In points. It is drawn narrower where there is less room."""
    proportion: float
    """Height to width."""
    share: float = 1
    """The most that it takes of the room."""
    is_chart: bool = False


@dataclass
class LineBreak(Element):
    pass


@dataclass
class ColumnBreak(Element):
    pass


@dataclass
class Rule(Element):
    pass


@dataclass
class Cell(Element):
    x: int
    y: int
    across: int
    down: int
    align: str
    is_section: bool = False


@dataclass(frozen=True)
class Extent:
    """Widths in ems."""

    least: float = 0
    """With every line broken that can be."""
    most: float = 0
    """With no line broken."""
    total: float = 0
    """Of all its lines, end to end."""


@dataclass
class Table(Element):
    """The children are its caption."""

    label: str
    rows: list[list[Cell]]
    header_rows: int
    columns: list[Extent]


def walk(nodes: Iterable[Node]) -> Iterator[Element]:
    """Every element in reading order, but for those inside a table's cells."""
    for node in nodes:
        if isinstance(node, Element):
            yield node
            yield from walk(node.children)


def text_of(nodes: Iterable[Node]) -> str:
    return " ".join("".join(_strings(nodes)).replace("\u200b", "").split())


def _strings(nodes: Iterable[Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, str):
            yield node
        elif isinstance(node, Code):
            yield node.text
        elif isinstance(node, LineBreak):
            yield " "
        elif not isinstance(node, Footnote):
            yield from _strings(node.children)


def solid(nodes: Iterable[Node]) -> list[Element | str]:
    """Without the white space and anchors that stand between blocks."""
    return [node for node in nodes if node != " " and not isinstance(node, Anchor)]


def all_text(nodes: list[Node]) -> str:
    """Every letter that will be printed, in no particular order."""
    found = [node for node in nodes if isinstance(node, str)]
    for element in walk(nodes):
        found += (child for child in element.children if isinstance(child, str))
        if isinstance(element, Code):
            found.append(element.text)
        elif isinstance(element, Table):
            found += (all_text(cell.children) for row in element.rows for cell in row)
    return "".join(found)
