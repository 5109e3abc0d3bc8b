"""The measures of a book's pages. templates/book.typ has the margins that leave them."""

from dataclasses import dataclass, replace

from rulepress_macros.paper.source import MILLIMETRE, Setting


@dataclass(frozen=True)
class Format:
    """A4 and US Letter share a text block, so that one source serves both."""

    measure: float
    columns: int
    setting: Setting
    """Of one column."""
    share_of_full_page: float = 1
    """How much a page holds."""

    @property
    def across(self) -> Setting:
        return replace(self.setting, room=self.measure, column_breaks=False)


FULL_SIZE = Format(
    176 * MILLIMETRE, 2, Setting(84.5 * MILLIMETRE, 241 * MILLIMETRE, 10.5, 9, 7, 0.35, True)
)
HALF_SIZE = Format(
    114 * MILLIMETRE, 1, Setting(114 * MILLIMETRE, 178 * MILLIMETRE, 9.5, 8.5, 7, 0.3), 0.57
)
