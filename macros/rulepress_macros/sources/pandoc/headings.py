"""Takes large or bold lines for headings, in a document that has few styled ones."""

import re
from collections import Counter
from collections.abc import Iterator
from math import isclose

from rulepress_macros.sources.marks import SIZE, SIZE_END
from rulepress_macros.sources.pandoc.tree import PARAGRAPHS, Node, is_bold, node, walk, words

LONGEST_HEADING = 80
LARGE = 1.15
_SLIP, _LONGEST_LABEL, _RECURS = 0.07, 3, 3
_Rank = tuple[float, bool, bool]
"""Its size, whether it is only bold, and whether it is in capitals."""
_SIZE = re.compile(f"{SIZE}([^{SIZE_END}]*){SIZE_END}")


def size_mark(ratio: float) -> str:
    """Pandoc drops sizes. Put this in a line's text, if it is `LARGE` times the usual or more."""
    return f"{SIZE}{ratio:.2f}{SIZE_END}"


def without_size_marks(markdown: str) -> str:
    return _SIZE.sub("", markdown)


def guess_headings(blocks: list[Node]) -> int:
    """Gives how many it made. An author who used two levels of style meant bold as bold."""
    stated = [one for one in walk(blocks) if one["t"] == "Header"]
    if len({one["c"][0] for one in stated[1:]}) > 1:
        return 0
    first = blocks.index(stated[0]) if stated[1:] and stated[0] in blocks else 0
    found = [*_candidates(blocks[first:-1], are_styled=len(stated) > 1)]
    # A size that is a point away from a commoner one is a slip.
    sizes = [size for size, _ in Counter(rank[0] for _, rank in found).most_common()]
    fit = {size: next(one for one in sizes if isclose(one, size, rel_tol=_SLIP)) for size in sizes}
    found = [(block, (fit[rank[0]], *rank[1:])) for block, rank in found]
    ranks = sorted({rank for _, rank in found}, reverse=True)
    top = stated[-1]["c"][0] + 1 if stated else 1
    for block, rank in found:
        _take_size(block["c"])
        block.update(node("Header", [top + ranks.index(rank), ["", [], []], block["c"]]))
    return len(found)


def _candidates(blocks: list[Node], *, are_styled: bool) -> Iterator[tuple[Node, _Rank]]:
    """Less the bold lines that are a part of each entry, figures under a name, or over figures."""
    found = {at: (words(one), rank) for at, one in enumerate(blocks) if (rank := _rank(one))}
    bold = {at: line for at, (line, (_, is_bold, _)) in found.items() if is_bold}
    uses = Counter(bold.values())

    def is_text(at: int, line: str) -> bool:
        is_label, name = line.endswith(":"), bold.get(at - 1, "")
        return bool(
            (are_styled and uses[line] >= _RECURS)
            or (is_label and (uses[line] > 1 or len(line.split()) > _LONGEST_LABEL))
            or (name and re.search(r"\w \d", line) and not re.search(r"\d", name))
            or re.fullmatch(r"\W*\d[\W\d]*", words(blocks[at + 1 : at + 2]))
        )

    for at, (line, rank) in found.items():
        if not (at in bold and is_text(at, line)):
            yield blocks[at], rank


def _rank(block: Node) -> _Rank | None:
    if block["t"] not in PARAGRAPHS or len(block["c"]) > LONGEST_HEADING:
        return None
    size = _SIZE.search(marked := words(block))
    line = without_size_marks(marked).strip()
    if len(line) > LONGEST_HEADING or not any(map(str.isalpha, line)):
        return None
    if size:
        return None if line.endswith((".", ",", ";")) else (float(size[1]), False, False)
    # A sentence, a formula and a label with its value are only stressed.
    is_prose = line.endswith((".", ",", ";", "!")) or re.search(r"=|: *[-+−]?\d|\d, .*\d", line)
    is_broken = any(one["t"] == "LineBreak" for one in block["c"][1:-1])
    return (
        (1, True, line.isupper()) if is_bold(block["c"]) and not (is_prose or is_broken) else None
    )


def _take_size(value: object) -> None:
    if isinstance(value, list):
        for one in value:
            _take_size(one)
    elif isinstance(value, dict) and value["t"] == "Str":
        value["c"] = without_size_marks(value["c"])
    elif isinstance(value, dict):
        _take_size(value.get("c"))
