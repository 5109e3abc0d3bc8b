"""Tables that were typed as lines, with the Tab key between their columns."""

import re
from itertools import groupby

from bs4 import Tag
from bs4.element import NavigableString

from rulepress_macros.sources.marks import TAB
from rulepress_macros.sources.typed_tables import REMARK, is_a_table
from rulepress_macros.sources.web.parsing import new

_GAP = re.compile(rf"\s*{TAB}[\s{TAB}]*")


def tabulate(page: Tag) -> list[str]:
    """Any other tab becomes a space. Gives the remarks."""
    tables = 0
    blocks = page.select(":is(html, div) > *")
    for (width, _), run in groupby(blocks, lambda one: (_width(one), id(one.parent))):
        if width > 1 and is_a_table([*map(_texts, lines := [*run])]):
            lines[0].insert_before(table := new("table"))
            table.extend([_row(line.extract()) for line in lines])
            tables += 1
    for text in page.find_all(string=re.compile(TAB)):
        text.replace_with(text.replace(TAB, " "))
    return [REMARK.format(count=tables)] if tables else []


def _texts(line: Tag) -> list[str]:
    return _GAP.split(line.get_text().strip(f" {TAB}"))


def _width(line: Tag) -> int:
    return len(_texts(line)) if line.name == "p" and not line.find(("a", "img", "br")) else 0


def _row(line: Tag) -> Tag:
    cells = [new("td")]
    for text in [one for one in line.descendants if isinstance(one, NavigableString)]:
        looks = text.parent.attrs if text.parent and text.parent.name == "font" else {}
        for place, piece in enumerate(text.split(TAB)):
            cells += [new("td")] * bool(place)
            cells[-1].append(run := Tag(name="font" if looks else "span", attrs=looks))
            run.append(piece)
    row = new("tr")
    row.extend([cell for cell in cells if cell.get_text().strip()])
    return row
