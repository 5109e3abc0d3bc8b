"""Macros for the random tables that a book's pages hold."""

from collections.abc import Callable
from itertools import groupby

from rulepress.text.numbers import typeset
from rulepress_macros.build.guard import postponed
from rulepress_macros.markup import Html, element, joined
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.rendering.random_tables import style
from rulepress_macros.pages.rendering.renderer import Renderer, placeholder
from rulepress_macros.pages.rendering.table_controls import roll_button
from rulepress_macros.pages.tables.found import FoundTable
from rulepress_macros.site import Site
from rulepress_macros.widgets.controls import field

__all__ = ["random_table", "random_tables"]


def with_index(site: Site, draw: Callable[[Renderer, Page], str]) -> str:
    """A block that is drawn once every page has been read. Its mistakes keep the macro's line."""
    path = site.page.path
    site.later.append(postponed(site, lambda: draw(site.renderer, site.renderer.index.pages[path])))
    return site.block(placeholder(len(site.later) - 1))


def random_table(site: Site, name: str, caption: bool = True) -> str:
    def draw(renderer: Renderer, page: Page) -> str:
        found = renderer.index.tables.find(name)
        address = renderer.address(found, page)
        link = element("a", found.printed_name, href=address)
        title = (
            element("p", element("strong", link), _dice(found), class_="rp-random-name")
            if caption
            else ""
        )
        copy = renderer.copy(found, page)
        return element(
            "div",
            title,
            copy,
            class_=style(found.table),
            data_search_exclude=True,
            data_rp_source=address,
        )

    return with_index(site, draw)


def _dice(found: FoundTable) -> str:
    """The words that named them may have stayed behind on the table's own page."""
    if found.printed_name != found.table.name:
        return ""  # several tables are printed as one, each with its dice in the header
    return f" ({typeset(found.table.dice)}{' for each column' if found.table.by_column else ''})"


def random_tables(site: Site) -> str:
    def entry(found: FoundTable, address: str) -> Html:
        dice = element("span", f", {typeset(found.table.dice)}", class_="rp-table-dice")
        link = element("a", found.table.name, dice, href=address)
        button = roll_button(found.table, class_="rp-button rp-roll rp-control screen-only")
        return element("li", link, button)

    def draw(renderer: Renderer, page: Page) -> str:
        index = renderer.index
        if not index.tables.by_key:
            return element("p", "This book has no random tables yet.")
        groups = (
            element(
                "div",
                element("p", element("strong", index.pages[home].title)),
                element("ul", *(entry(one, renderer.address(one, page)) for one in tables)),
                data_group=True,
            )
            for home, tables in groupby(index.tables.by_key.values(), lambda found: found.page)
        )
        finder = element(
            "div",
            field("Filter tables", "filter", type="search", enterkeyhint="search"),
            element("p", role="status", class_="rp-note"),
            class_="rp-table-filter rp-control screen-only",
        )
        shelf = renderer.shelf(page)
        return element(
            "rp-table-index", finder, joined(groups), data_shelf=shelf, data_search_exclude=True
        )

    return with_index(site, draw)
