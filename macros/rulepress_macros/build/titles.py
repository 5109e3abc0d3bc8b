"""The names of pages and sections, which MkDocs and Material put into the menu as HTML."""

import html
from collections.abc import Iterable, Iterator

from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page

from rulepress_macros.pages.reading.front_matter import FrontMatter


def every_item(items: Iterable[StructureItem]) -> Iterator[StructureItem]:
    for item in items:
        yield item
        yield from every_item(item.children if isinstance(item, Section) else ())


def show_folders_as_typed(navigation: Navigation) -> None:
    """For a menu that is made from the folders' names."""
    for item in every_item(navigation.items):
        if isinstance(item, Section):
            item.title = item.title.replace("<", "&lt;")


def keep_title_as_words(page: Page, text: str) -> None:
    """YAML makes False of No, and 7 of 007."""
    if not isinstance(page.meta.get("title", ""), str):
        typed = FrontMatter.read(text).settings.get("title")
        page.meta["title"] = str(typed or page.meta["title"] or page.file.name)


def is_given(page: Page) -> bool:
    """Whether the menu or the front matter names it."""
    return "title" in vars(page) or "title" in page.meta


def show_title_as_typed(page: Page) -> None:
    title = str(page.title)
    if "<" in title and not is_given(page):
        title = html.escape(title, quote=False)  # it is the file's name
    if "&" in title:
        page.meta.setdefault("title", title)  # else Material unescapes it in <title>


def note_first_pages(navigation: Navigation) -> None:
    """For the theme, in which a section leads to its first page, unless it holds only links."""
    for item in every_item(navigation.items):
        pages = (one for one in every_item([item]) if isinstance(one, Page))
        vars(item)["first_page"] = next(pages, None)


def note_places(items: Iterable[StructureItem]) -> None:
    """For the theme, which lists only a page's neighbours in a very long section."""
    for place, item in enumerate(items):
        vars(item)["place"] = place
        note_places(item.children if isinstance(item, Section) else ())
