"""The random tables and dice of one build: each page is read in turn, then all are joined up."""

import html
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from urllib.parse import urljoin

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from rulepress.random_tables.limits import MOST_TABLES
from rulepress.random_tables.table import RandomTable
from rulepress.text.numbers import number
from rulepress_macros.build.report import warn
from rulepress_macros.markup import Html, element
from rulepress_macros.pages.finders.random_tables import Wanted, survey
from rulepress_macros.pages.rendering import table_controls
from rulepress_macros.pages.tables.catalogue import Catalogue
from rulepress_macros.pages.tables.found import Found, Survey
from rulepress_macros.pages.tables.marking import CONTROLS, END

_CONTROLS = re.compile(CONTROLS.format("([^ >]+)"))
_ENDS = re.compile(END.format("[^ >]+"))
_LATER = re.compile(r'<div data-later="(\d+)"></div>')
_TABLE_LINK = re.compile(r'<a (?=[^>]*class="rp-table-link")[^>]*href="([^"]*)"[^>]*>(.*?)</a>')
_ADDRESS = re.compile(r'(<\w[^<>]*? (?:href|src)=")([^"]*)')
_ID = re.compile(r'(<\w[^<>]*?) id="[^"]*"')


class Rolls:
    def __init__(
        self, forms: Mapping[str, str] | None = None, *, tables: bool = False, dice: bool = False
    ) -> None:
        self._wanted = Wanted(tables, dice, tuple((forms or {}).items()))
        self._read: dict[str, tuple[Page, Survey]] = {}
        self._later: list[Callable[[], str]] = []
        self._count = 0
        self._printed: dict[tuple[str, str], list[RandomTable]] = defaultdict(list)
        self._contents: dict[str, str] = {}
        self.catalogue = Catalogue({})
        """Empty until `finish`."""
        self._uses_shelf = False

    def read(self, page: Page, content: str) -> str:
        """A page's front matter may set find_tables and find_dice for itself."""
        wanted = Wanted(
            bool(page.meta.get("find_tables", self._wanted.tables)),
            bool(page.meta.get("find_dice", self._wanted.dice)),
            self._wanted.forms,
        )
        title = html.unescape(str(page.title or ""))
        found = survey(content, page.file.src_uri, title, page.file.content_string, wanted)
        if self._count + len(found.tables) > MOST_TABLES:
            warn(
                page.file,
                None,
                f"Its tables do not roll, since a book may have {number(MOST_TABLES)} at most.",
                "Put find_tables: false in the front matter of some pages, or split the book.",
            )
            found = Survey(content)
        self._count += len(found.tables)
        for slip in found.slips:
            warn(page.file, *slip)
        self._read[page.file.src_uri] = page, found
        return found.html

    def later(self, draw: Callable[[], str]) -> Html:
        """A marker for HTML that cannot be drawn until the catalogue is whole."""
        self._later.append(draw)
        return element("div", data_later=len(self._later) - 1)

    def finish(self, order: Sequence[Page], config: MkDocsConfig, files: Files) -> None:
        """Gives every page its controls. `order` is the navigation's."""
        names = dict.fromkeys([*(page.file.src_uri for page in order), *self._read])
        read = [self._read[name] for name in names if name in self._read]
        self.catalogue = Catalogue({page.url: found for page, found in read})
        for found in self.catalogue.tables.values():
            self._printed[found.page, found.anchor].append(found.table)
        self._contents = {page.file.src_uri: page.content or "" for page, _ in read}
        for page, _ in read:
            content = self._with_controls(page.content or "", page.file.src_uri, page)
            page.content = _LATER.sub(lambda match: self._later[int(match[1])](), content)
        if self._uses_shelf:
            shelf = self.catalogue.shelf
            files.append(File.generated(config, self.catalogue.shelf_path, content=shelf))

    def page_of(self, found: Found) -> Page:
        return self._read[found.page][0]

    def address(self, found: Found, reader: Page) -> str:
        return f"{_relative(self.page_of(found).url, reader)}#{found.anchor}"

    def shelf(self, reader: Page) -> str:
        """The address of all the tables, for a page that rolls one that it does not hold."""
        self._uses_shelf = True
        return _relative(self.catalogue.shelf_path, reader)

    def copy(self, found: Found, reader: Page) -> Html:
        """A table as its own page prints it, with its controls, for another page."""
        home = self.page_of(found)
        marker = CONTROLS.format(found.anchor)
        printed = self._contents[found.page].partition(marker)[2]
        printed = printed.partition(END.format(found.anchor))[0]

        def moved(match: re.Match[str]) -> str:
            if match[2].startswith("/") or ":" in match[2].partition("/")[0].partition("#")[0]:
                return match[0]
            path, mark, fragment = urljoin(f"/{home.url}", match[2]).partition("#")
            return match[1] + _relative(path[1:], reader) + mark + fragment

        printed = _ID.sub(r"\1", _ADDRESS.sub(moved, printed))
        return Html(self._with_controls(marker + printed, found.page, reader))

    def _with_controls(self, content: str, home: str, reader: Page) -> str:
        def bar(match: re.Match[str]) -> str:
            if not (tables := self._printed.get((home, match[1]))):
                return match[0]
            links = (
                key
                for one in tables
                for row in one.rows
                for cell in row.cells
                for key in cell.links
            )
            here = reader.file.src_uri
            leads_away = any(
                home != here or self.catalogue.tables[key].page != here for key in links
            )
            return table_controls.bar(tables, self.shelf(reader) if leads_away else None)

        def button(match: re.Match[str]) -> str:
            key = self.catalogue.key_at(html.unescape(match[1]), reader.url)
            if key is None:
                return match[0]
            found = self.catalogue.tables[key]
            shelf = None if found.page == reader.file.src_uri else self.shelf(reader)
            name = found.table.name
            attributes = {"aria_label": f"Roll {name}", "data_shelf": shelf}
            return table_controls.roll_button(found.table, name, class_="rp-die", **attributes)

        return _ENDS.sub("", _TABLE_LINK.sub(button, _CONTROLS.sub(bar, content)))


def _relative(url: str, reader: Page) -> str:
    return get_relative_url(url or "./", reader.url)
