"""What an import says of the tables and lists that it left unrolled."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rulepress.diagnostics import Diagnostic
from rulepress.random_tables.doubts import NO_DICE
from rulepress.text.numbers import counted
from rulepress_macros.pages.tables.found import LikelyTable

_MOST_OFFERED = 8


def tables_in_doubt(tables: Sequence[LikelyTable], told: Sequence[Diagnostic]) -> Iterator[str]:
    """Each with the line that settles it. Those that name dice come first, as the likeliest.

    One that the findings have `told` of is not named twice.
    """
    alike: dict[tuple[str, ...], list[LikelyTable]] = {}
    for one in sorted(tables, key=lambda one: one.doubt == NO_DICE):
        file, name = Path("docs", one.page).resolve(), f"“{one.table.name}”"
        if not any(fault.file == file and fault.what.startswith(name) for fault in told):
            alike.setdefault((one.page, one.doubt, one.declaration), []).append(one)
    for one, *rest in [*alike.values()][:_MOST_OFFERED]:
        place = f"docs/{one.page}: line {one.line}" if one.line else f"docs/{one.page}"
        yield (
            f"  {place}: “{one.table.name}” does not roll. {one.doubt} "
            f"To roll it, put {one.declaration} on the line before it."
        ) + (f" ({len(rest)} more like it)" if rest else "")
    if tables:
        count = counted(len(tables), "table")
        yield f"  `rulepress tables` lists {count} that might roll, if you name the dice."
