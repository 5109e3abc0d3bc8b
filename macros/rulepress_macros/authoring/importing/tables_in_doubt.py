"""What an import says of the tables and lists that it left unrolled."""

from collections.abc import Iterator, Sequence

from rulepress.random_tables.doubts import NO_DICE
from rulepress.text.numbers import counted
from rulepress_macros.pages.tables.found import LikelyTable

_MOST_OFFERED = 8


def tables_in_doubt(tables: Sequence[LikelyTable]) -> Iterator[str]:
    """Each with the line that settles it. Those that name dice come first, as the likeliest."""
    for one in sorted(tables, key=lambda one: one.doubt == NO_DICE)[:_MOST_OFFERED]:
        place = f"{one.page}: line {one.line}" if one.line else one.page
        yield (
            f"  {place}: “{one.table.name}” does not roll. {one.doubt} "
            f"To roll it, put {one.declaration} on the line before it."
        )
    if tables:
        count = counted(len(tables), "table")
        yield f"  `rulepress tables` lists {count} that might roll, if you name the dice."
