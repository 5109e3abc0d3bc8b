"""Where the numbers and the results lie in a printed table: upright, folded or on its side."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, count, pairwise
from typing import NamedTuple

from rulepress.dice.expression import bounds
from rulepress.dice.notation import parse
from rulepress.random_tables.limits import MOST_ROWS
from rulepress.random_tables.spans import are_percentile, covered, read_spans
from rulepress.random_tables.surroundings import dice_in_label, is_for_a_roll, is_for_something_else
from rulepress.random_tables.table import Place, Span

Rows = Sequence[Sequence[str]]
"""The text of each cell, row by row, header and all."""

_MOST_HEADER_ROWS = 3
_SHARE_NUMBERED = 0.6  # the rest may be subheadings, notes or slips


class Printed(NamedTuple):
    text: str
    place: Place


class Entry(NamedTuple):
    spans: tuple[Span, ...]
    number: Printed
    results: tuple[Printed, ...]


@dataclass
class Layout:
    """One column of numbers with its results. A printed table may hold several."""

    heading: str
    columns: tuple[str, ...]
    entries: list[Entry]
    header_row: int | None = None
    titles: list[str] = field(default_factory=list)
    """Whatever else is printed above the numbers."""
    unread: list[Printed] = field(default_factory=list)
    """Cells among the numbers that hold a digit, yet are no totals."""
    dice: str = ""
    """Those that its shape calls for, as two columns of numbers do."""
    is_one_of_several: bool = False
    """Its neighbours share out the same totals, so its heading is a name, such as a region's."""


_Rows = list[list[Printed]]


def layouts(grid: Rows, nearby: Sequence[str] = (), *, careful: bool = False) -> list[Layout]:
    """`nearby` are the dice that the words above it name. `careful` admits further shapes."""
    rows = _printed(grid)
    if len(rows) < 2:
        return []
    if nested := _paired(rows) or (careful and _nested_by_words(rows, nearby)):
        nested.header_row = rows[0][0].place[0]
        return [nested]
    if _lies_on_its_side(rows) or (careful and _has_a_table_to_a_row(rows)):
        found = _upright([list(column) for column in zip(*rows, strict=True)], careful=careful)
        for layout in found:
            layout.header_row = None
        return found
    parts = _stacked(rows)
    if careful and len(parts) > 1:
        parts[0] = _under_its_subheading(parts[0])
    return [layout for part in parts for layout in _upright(part, careful=careful)]


def numbered(grid: Rows, totals: Sequence[int]) -> Layout:
    """Rows that print no numbers, which take the totals in turn."""
    rows = _printed(grid)
    header = rows.pop(0) if rows and rows[0][0].place[0] == 0 else None
    columns = (
        tuple(cell.text for cell in header) if header else ("",) * len(rows[0] if rows else [])
    )
    entries = [
        Entry((Span(total, total),), row[0], tuple(row))
        for total, row in zip(in_turn(totals), rows, strict=False)
    ]
    return Layout("", columns, entries)


def in_turn(totals: Sequence[int]) -> Iterator[int]:
    """It goes on past the last, so that a row too many is reported and not lost."""
    return chain(totals, count(totals[-1] + 1))


def tens_and_units(layout: Layout) -> Layout | None:
    """A square of six rows and six numbered columns, as the d66 table that it is."""
    faces = [(Span(face, face),) for face in range(1, 7)]
    if faces != [read_spans(one) for one in layout.columns]:
        return None
    if faces != [entry.spans for entry in layout.entries]:
        return None
    entries = [
        Entry((Span(10 * tens + units, 10 * tens + units),), result, (result,))
        for tens, entry in enumerate(layout.entries, 1)
        for units, result in enumerate(entry.results, 1)
    ]
    return Layout(layout.heading, ("",), entries, layout.header_row)


def _printed(grid: Rows) -> _Rows:
    """Rows of one length, without those that are blank."""
    width = max(map(len, grid), default=0)
    rows = [
        [
            Printed(" ".join(row[across].split()) if across < len(row) else "", (down, across))
            for across in range(width)
        ]
        for down, row in enumerate(grid)
    ]
    return [row for row in rows if any(cell.text for cell in row)]


def _lies_on_its_side(rows: _Rows) -> bool:
    label, *others = [cell for cell in rows[0] if cell.text]
    if len(others) < 2 - bool(read_spans(label.text)):
        return False
    if not all(read_spans(cell.text) for cell in others):
        return False
    if not any(read_spans(row[0].text) for row in rows[1:]):
        return _rises(others)
    return len(rows) == 2 and len(others) > 1 and _rises([label, *others])


def _has_a_table_to_a_row(rows: _Rows) -> bool:
    """The results are the headings, and each row shares out the same totals among them."""
    wholes = {covered(cell.text for cell in row[1:]) for row in rows[1:]}
    is_numbered = any(read_spans(row[0].text) for row in rows)
    return len(wholes) == 1 and None not in wholes and not is_numbered


def _under_its_subheading(rows: _Rows) -> _Rows:
    """The first of several stacked tables is named as the others are."""
    header, first, *body = rows
    if len(header) < 2 or not _is_subheading(first):
        return rows
    title = next(cell.text for cell in first if cell.text)
    return [[header[0], header[1]._replace(text=title), *header[2:]], *body]


def _stacked(rows: _Rows) -> list[_Rows]:
    """Tables printed one under another, where a further header starts the numbers again."""
    above = _header_rows(rows)
    heading = rows[above - 1][0].text if above else ""
    parts = [rows[: above + 1]]
    for earlier, row, later in zip(
        rows[above:], rows[above + 1 :], [*rows[above + 2 :], None], strict=False
    ):
        if later is None or read_spans(row[0].text) or not _starts_again(earlier[0], later[0]):
            parts[-1].append(row)
        elif dice_in_label(row[0].text, {}) or len(row) < 2:
            parts.append([row])
        else:  # a subheading, under which the first header's dice still hold
            title = next(cell.text for cell in row if cell.text)
            parts.append([[row[0]._replace(text=heading), row[1]._replace(text=title), *row[2:]]])
    return parts


def _starts_again(earlier: Printed, later: Printed) -> bool:
    are_numbers = read_spans(earlier.text) and read_spans(later.text)
    return bool(are_numbers) and 0 < _first(later) <= 3 and _first(later) <= _first(earlier)


def _upright(rows: _Rows, *, careful: bool) -> list[Layout]:
    above = _header_rows(rows)
    body = rows[above:]
    header = [cell.text for cell in rows[above - 1]] if above else [""] * len(rows[0])
    if nested := _nested(header, body):
        nested.header_row = rows[above - 1][0].place[0]
        return [nested]
    several = _columns_alike(header, body) if careful else []
    keys = several or _number_columns(header, body)
    found: list[Layout] = []
    for key in keys:
        results = _result_columns(key, keys, len(header))
        part = Layout(header[key], tuple(header[across] for across in results), [])
        part.is_one_of_several = bool(several)
        for row in body:
            if spans := read_spans(row[key].text):
                part.entries.append(Entry(spans, row[key], tuple(row[at] for at in results)))
            elif re.match(r"\W*[0-9]", row[key].text) and not _is_a_title(row):
                part.unread.append(row[key])
        if not results:
            continue
        if found and key - 1 not in keys and _continues(found[-1], part):
            found[-1].entries += part.entries
            found[-1].unread += part.unread
        else:
            part.header_row = rows[above - 1][0].place[0] if above else None
            part.titles = [cell.text for row in rows[: max(above - 1, 0)] for cell in row]
            found.append(part)
    return [layout for layout in found if len(layout.entries) > 1]


def _paired(rows: _Rows) -> Layout | None:
    """Two dice in one column, as in 1-2;4-6 under 1d6;1d6, which is two columns by another name."""
    sign = next((one for one in ";,/" if rows[0][0].text.count(one) == 1), None)
    if sign is None or any(row[0].text.count(sign) != 1 for row in rows):
        return None
    header, *body = (
        [*(first._replace(text=half.strip()) for half in first.text.split(sign)), *others]
        for first, *others in rows
    )
    return _nested([cell.text for cell in header], body)


def _nested_by_words(rows: _Rows, nearby: Sequence[str]) -> Layout | None:
    """Two columns of numbers, whose dice are named only above the table."""
    header, *body = rows
    if len(header) < 3 or len(nearby) < 2 or any(dice_in_label(one.text, {}) for one in header):
        return None
    by_ends = {bounds(parse(dice).root): dice for dice in nearby}
    dice = []
    for across in (0, 1):
        ends = [end for row in body for span in read_spans(row[across].text) for end in span.ends]
        dice.append(by_ends.get((min(ends), max(ends)), "") if ends else "")
    # The second column of a plain table may hold numbers too, but then the first never repeats.
    outers = [row[0].text for row in body]
    is_grouped = len({*outers} - {""}) < len(outers)
    return _nested([*dice, *(cell.text for cell in header[2:])], body) if is_grouped else None


def _nested(header: list[str], body: _Rows) -> Layout | None:
    """One die picks a group and another a row in it, which is tens and units by another name."""
    if not any(cell.text for row in body for cell in row[2:]):
        return None
    inners = [row[1] for row in body if read_spans(row[1].text)]
    restarts = sum(_first(cell) == _first(inners[0]) for cell in inners) > 1
    dice = [dice_in_label(heading, {}) for heading in header[:2]] if restarts else [[]]
    if not all(dice):
        return None
    whole = Span(*bounds(parse(dice[1][0]).root))
    scale = 10 ** len(str(whole.high))
    both = f"{dice[0][0]}*{scale}+{dice[1][0]}"
    layout = Layout(both, tuple(header[2:]), [], dice=both)
    groups: tuple[Span, ...] = ()
    for outer, inner, *results in body:
        groups = read_spans(outer.text) or groups
        # A group with no second roll has its one row whatever that die shows.
        within = read_spans(inner.text) or ((whole,) if read_spans(outer.text) else ())
        spans = (
            Span(group * scale + span.ends[0], group * scale + span.ends[-1])
            for one in groups
            for group in range(one.ends[0], one.ends[-1] + 1)[:MOST_ROWS]
            for span in within
        )
        if totals := tuple(spans):
            layout.entries.append(Entry(totals, inner, tuple(results)))
    return layout if len(layout.entries) > 1 else None


def _header_rows(rows: _Rows) -> int:
    for index, row in enumerate(rows[: _MOST_HEADER_ROWS + 1]):
        if read_spans(row[0].text):
            # Under a header that names the dice, a further row is only a subheading.
            named = [above for above in range(index) if dice_in_label(rows[above][0].text, {})]
            return named[-1] + 1 if named and _is_subheading(rows[index - 1]) else index
    return 1


def _columns_alike(header: list[str], body: _Rows) -> list[int]:
    """Named columns that each share out the same totals, before or after the results."""
    wholes = [covered(row[across].text for row in body) for across in range(len(header))]
    keys = [across for across, whole in enumerate(wholes) if whole]
    if not 1 < len(keys) < len(header) or len({wholes[key] for key in keys}) > 1:
        return []
    are_together = keys[-1] - keys[0] < len(keys) and (keys[0] == 0 or wholes[-1])
    are_names = not any(
        is_for_a_roll(header[key]) or is_for_something_else(header[key]) for key in keys
    )
    has_dice = any(dice_in_label(header[key], {}) for key in keys)
    return keys if are_together and are_names and not has_dice else []


def _number_columns(header: list[str], body: _Rows) -> list[int]:
    keys: list[int] = []
    for across, heading in enumerate(header):
        cells = [
            row[across] for row in body if _holds_words(row[across]) and not _is_subheading(row)
        ]
        numbers = [cell for cell in cells if read_spans(cell.text)]
        if not numbers or len(numbers) < _SHARE_NUMBERED * len(cells):
            continue
        is_last = across == len(header) - 1
        if across == 0:
            is_key = True
        elif 0 not in keys:  # the results come first, and each column after them may be a table
            has_ranges = any(
                span.low != span.high for one in numbers for span in read_spans(one.text)
            )
            is_named = dice_in_label(heading, {}) or (heading and is_for_a_roll(heading))
            is_key = bool(is_named or has_ranges) and _rises(numbers)
        elif dice_in_label(heading, {}):
            is_key = _rises(numbers) and not is_last
        elif keys[-1] == across - 1:
            is_key = not is_last and are_percentile([cell.text for cell in numbers])
        else:
            earlier = [row[keys[-1]] for row in body if read_spans(row[keys[-1]].text)]
            is_key = (
                heading in ("", header[keys[0]]) and not is_last and _takes_up(earlier, numbers)
            )
        if is_key:
            keys.append(across)
    return keys


def _result_columns(key: int, keys: list[int], width: int) -> range:
    """Those after the numbers, which neighbouring columns of numbers share; or else before."""
    start = next(across for across in range(key, width + 1) if across not in keys)
    if start == width:
        return range(keys[0])
    return range(start, min((other for other in keys if other > start), default=width))


def _holds_words(cell: Printed) -> bool:
    """A dash is as good as a blank."""
    return any(map(str.isalnum, cell.text))


def _is_subheading(row: list[Printed]) -> bool:
    return not read_spans(row[0].text) and sum(bool(cell.text) for cell in row) == 1


def _is_a_title(row: list[Printed]) -> bool:
    """A subheading in words, even if it begins with a number, as “10 Coins” does."""
    return len(row) > 1 and _is_subheading(row) and bool(re.search(r"[^\W\d]{2}", row[0].text))


def _first(cell: Printed) -> int:
    return read_spans(cell.text)[0].ends[0]


def _rises(cells: list[Printed]) -> bool:
    """Mostly, that is: a slip or a last 00 does not spoil it."""
    numbers = [_first(cell) for cell in cells if read_spans(cell.text)]
    falls = sum(later <= earlier for earlier, later in pairwise(numbers) if later)
    return falls <= len(numbers) // 5


def _takes_up(earlier: list[Printed], later: list[Printed]) -> bool:
    """Whether unheaded numbers go on from a column before them, or start again as it did."""
    start = _first(later[0])
    ends = [read_spans(cell.text)[-1].ends[-1] for cell in (earlier[-1], earlier[0])]
    follows = any(0 <= start - end <= 2 or (end % 10, start % 10) == (6, 1) for end in ends)
    return _rises(later) and (follows or start == _first(earlier[0]))


def _continues(layout: Layout, part: Layout) -> bool:
    if part.heading not in ("", layout.heading) or len(part.columns) != len(layout.columns):
        return False
    return _first(part.entries[0].number) != _first(layout.entries[0].number)
