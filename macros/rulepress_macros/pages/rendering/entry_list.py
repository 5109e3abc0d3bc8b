"""A list of entries: a plain table, and what its script needs to filter and sort it."""

import re
from collections import Counter
from collections.abc import Sequence

from rulepress.entries.entry import Entry, Field
from rulepress_macros.markup import Html, element
from rulepress_macros.pages.addresses import relative
from rulepress_macros.pages.entries.found import EntryList, FoundEntry
from rulepress_macros.pages.entries.known_words import in_natural_order
from rulepress_macros.pages.entries.supplied_labels import NAME, translations
from rulepress_macros.pages.index import Index
from rulepress_macros.pages.page import Page

_BLANK = Field("")
_FEW = 12  # figures that recur, and are quicker to tick than to type


def entry_list(listed: EntryList, index: Index, reader: Page) -> Html:
    entries = [one.entry for one in listed.entries]
    labels = dict.fromkeys((*listed.columns, *listed.filters))
    name = translations(index.language).get(NAME, NAME)
    headings = (element("th", label, scope="col") for label in (name, *listed.columns))
    addresses = {
        path: relative(index.pages[path].url, reader.url)
        for path in {one.page for one in listed.entries}
    }
    rows = (_row(one, addresses[one.page], listed.columns) for one in listed.entries)
    table = element(
        "table",
        element("thead", element("tr", *headings)),
        element("tbody", *rows),
        class_="rp-list-table",
        aria_label=listed.name,
    )
    record = {
        "name": listed.name,
        "fields": [_field(label, entries, label in listed.filters) for label in labels],
        "words": [_words_not_shown(one, listed.columns) for one in entries],
    }
    frame = element("div", table, class_="rp-list-rows")
    return element(
        "rp-list", frame, data_list=listed.key, data_fields=record, data_search_exclude=True
    )


def _row(found: FoundEntry, page_address: str, columns: Sequence[str]) -> Html:
    address = f"{page_address}#{found.anchor}" if found.anchor else page_address
    link = element("a", found.entry.name, href=address, data_no_preview=True)
    cells = (_cell(found.entry.fields.get(label, _BLANK)) for label in columns)
    return element("tr", element("td", link), *cells)


def _cell(field: Field) -> Html:
    """The aside of “15 (leather)” is set quietly, and gives way where there is no room."""
    parted = re.fullmatch(r"([^(]*\d[^(]*?)( \(.*)", field.text)
    if parted and field.number is not None:
        return element("td", parted[1], element("span", parted[2]))
    return element("td", field.text)


def _field(label: str, entries: Sequence[Entry], is_filter: bool) -> dict[str, object]:
    """One label's numbers and values to tick, each in the order of the rows."""
    fields = [one.fields.get(label, _BLANK) for one in entries]
    numbers = [float(one.ends[0]) if one.ends else None for one in fields]
    figures = [one.text for one in fields if one.ends]
    is_numeric = 2 * len(figures) > sum(bool(one.text) for one in fields)
    are_few = len(set(figures)) <= min(_FEW, len(figures) / 3)
    has_a_unit = any(one.unit for one in fields)
    by_range_alone = is_numeric and not are_few and (has_a_unit or _share_a_unit(figures))

    def values(field: Field) -> Sequence[str]:
        is_ticked = field.text and not (by_range_alone and field.ends)
        return field.values or ([field.text] if is_ticked else [])

    ticks = [*map(values, fields)] if is_filter else []
    counts = Counter(value for each in ticks for value in each)
    telling = [value for value, count in counts.items() if count < len(ticks)]
    return {
        "label": label,
        "isFilter": is_filter,
        "numbers": numbers if is_numeric else [],
        "highest": {row: float(one.span[1]) for row, one in enumerate(fields) if one.span},
        "unit": next((one.unit for one in fields if one.unit), ""),
        "values": [[value for value in each if counts[value] < len(ticks)] for each in ticks],
        "order": [] if is_numeric else in_natural_order(telling),
    }


def _share_a_unit(figures: Sequence[str]) -> bool:
    """No range tells “1 hour” from “1 minute”, so such figures can be ticked as well."""
    found = (re.match(r"\S+ ([^\W\d]{2})", text) for text in figures)
    units = Counter(unit[1] for unit in found if unit)
    return 10 * (units.total() - max(units.values(), default=0)) < len(figures)


def _words_not_shown(entry: Entry, columns: Sequence[str]) -> str:
    return " ".join(field.text for label, field in entry.fields.items() if label not in columns)
