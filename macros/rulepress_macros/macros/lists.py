"""The macro that shows a list of entries, or part of one."""

from rulepress.entries.declaration import MOST_COLUMNS
from rulepress.entries.filters import Filter, filter_of, filters_in
from rulepress.errors import RulepressError, excerpt
from rulepress_macros.macros.tables import with_index
from rulepress_macros.pages.entries.sublists import narrowed
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.rendering import entry_list as drawing
from rulepress_macros.pages.rendering.renderer import Renderer
from rulepress_macros.site import Site

__all__ = ["entry_list"]


def entry_list(
    site: Site, name: str, where: object = (), columns: object = None, sort: object = ()
) -> str:
    filters = _filters(where)
    shown = None if columns is None else _texts("columns", columns)
    order = [(key.removeprefix("-"), key.startswith("-")) for key in _texts("sort", sort)]
    if shown and shown[MOST_COLUMNS:]:
        raise RulepressError(f"A list may have {MOST_COLUMNS} columns at most.")

    def draw(renderer: Renderer, page: Page) -> str:
        listed = renderer.index.lists.find(name)
        # Why a list is empty has been told already, and its labels cannot be checked.
        part = narrowed(listed, filters, shown, order) if listed.entries else listed
        return drawing.entry_list(part, renderer.index, page)

    return with_index(site, draw)


def _filters(where: object) -> list[Filter]:
    if not isinstance(where, dict):
        return [one for text in _texts("where", where) for one in filters_in(text)]
    return [
        Filter(str(label), "=", tuple(map(str, wanted)))
        if isinstance(wanted, list | tuple)
        else filter_of(str(label), str(wanted))
        for label, wanted in where.items()
    ]


def _texts(argument: str, value: object) -> list[str]:
    texts = [*value] if isinstance(value, list | tuple) else [value]
    if not all(isinstance(one, str) for one in texts):
        raise RulepressError(
            f'{argument} must be text in "quotes", or several in [square brackets], '
            f"not {excerpt(value)}."
        )
    return [*map(str, texts)]
