"""Gives a site the page on which a reader's board is shown."""

from itertools import chain, count

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from rulepress.rules.rulebook import Rulebook
from rulepress_macros.widgets.board import board

_TEXT = "# Board\n\nYour pins, your notes and the fight, kept in this browser.\n"


class BoardPage:
    def __init__(self, files: Files, config: MkDocsConfig) -> None:
        """At board/, unless the author has something there."""
        taken = {file.dest_uri.casefold() for file in files} | {*map(str.casefold, files.src_uris)}
        names = chain(["board"], (f"board-{number}" for number in count(2)))
        pages = (File.generated(config, f"{name}.md", content=_TEXT) for name in names)
        self.file = next(one for one in pages if not {one.dest_uri, one.src_uri} & taken)
        files.append(self.file)
        self._title = config.site_name
        if config.nav and not _names(config.nav, self.file.src_uri):
            config.nav = [*config.nav, self.file.src_uri]

    def fill(self, page: Page, book: Rulebook) -> None:
        """Last of all, so that neither the search nor paper has the controls."""
        if page.file is self.file:
            page.content = f"{page.content}{board(book, self._title)}"


def _names(menu: object, path: str) -> bool:
    if isinstance(menu, dict):
        return _names([*menu.values()], path)
    return any(_names(item, path) for item in menu) if isinstance(menu, list) else menu == path
