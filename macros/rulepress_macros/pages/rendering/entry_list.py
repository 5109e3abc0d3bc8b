"""A list of entries, as a table of linked names and columns."""

from rulepress_macros.markup import Html, element
from rulepress_macros.pages.addresses import relative
from rulepress_macros.pages.entries.found import EntryList, FoundEntry
from rulepress_macros.pages.index import Index
from rulepress_macros.pages.page import Page


def entry_list(listed: EntryList, index: Index, reader: Page) -> Html:
    def row(found: FoundEntry) -> Html:
        address = relative(index.pages[found.page].url, reader.url)
        address += f"#{found.anchor}" if found.anchor else ""
        fields = map(found.entry.fields.get, listed.columns)
        return element(
            "tr",
            element("td", element("a", found.entry.name, href=address, data_no_preview=True)),
            *(element("td", field.text if field else "") for field in fields),
        )

    head = element("tr", *(element("th", label) for label in ("Name", *listed.columns)))
    body = element("tbody", *map(row, listed.entries))
    return element("table", element("thead", head), body, data_search_exclude=True)
