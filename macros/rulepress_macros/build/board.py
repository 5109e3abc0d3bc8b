"""Gives a site the page on which a reader's board is shown."""

from itertools import chain, count

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from rulepress.rules.rulebook import Rulebook
from rulepress_macros.build.printing import ScreenOnly, language_folder
from rulepress_macros.build.report import log
from rulepress_macros.widgets.board import board

_TEXT = "# Board\n"


class BoardPage:
    def __init__(self, files: Files, config: MkDocsConfig) -> None:
        """At board/, unless the author has something there."""
        taken = {file.dest_uri.casefold() for file in files} | {*map(str.casefold, files.src_uris)}
        names = chain(["board"], (f"board-{number}" for number in count(2)))
        pages = (_page_called(name, config) for name in names)
        self.file = next(one for one in pages if not {one.dest_uri.casefold(), one.src_uri} & taken)
        files.append(self.file)
        self._title = config.site_name
        config.extra["rp_board"] = self.file.url  # for the header

    def join(self, navigation: Navigation) -> None:
        """At the end of the menu, however that was made, unless the author gave it a place."""
        if (page := self.file.page) and page not in navigation.pages:
            navigation.items.append(page)
            navigation.pages.append(page)

    def fill(self, page: Page, book: Rulebook) -> None:
        """Last of all, so that the search does not have the controls."""
        if page.file is self.file:
            page.meta["hide"] = ["toc"]  # which makes room for two columns
            page.content = f"{page.content}{board(book, self._title)}"


def tell_of_missing_creatures() -> None:
    """No warning, since a book without creatures loses nothing."""
    log.info("The board can add this book's creatures to a fight only with `reference: true`.")


def _page_called(name: str, config: MkDocsConfig) -> File:
    file = ScreenOnly.generated(
        config, f"{name}.md", content=_TEXT, inclusion=InclusionLevel.NOT_IN_NAV
    )
    file.dest_uri = language_folder(config) + file.dest_uri
    return file
