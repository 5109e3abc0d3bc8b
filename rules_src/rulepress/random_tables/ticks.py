"""Columns of ticks, in which the result is the heading above the tick."""

from rulepress.random_tables.layouts import Entry, Layout, Printed

_TICKS = set("xX×✓✔✅☑☒✗✘•●■")
_BLANKS = {"", "-", "--", "–", "—"}


def with_ticks_named(layout: Layout) -> list[Entry]:
    columns = zip(*(entry.results for entry in layout.entries), strict=True)
    names = [
        heading if set() < set(map(_mark, cells)) - _BLANKS <= _TICKS else ""
        for heading, cells in zip(layout.columns, columns, strict=False)
    ]
    if not any(names):
        return layout.entries
    return [
        entry._replace(results=tuple(map(_named, entry.results, names))) for entry in layout.entries
    ]


def _mark(cell: Printed) -> str:
    return cell.text.removesuffix("\N{VARIATION SELECTOR-16}")


def _named(cell: Printed, name: str) -> Printed:
    return cell._replace(text=name if _mark(cell) in _TICKS else "") if name else cell
