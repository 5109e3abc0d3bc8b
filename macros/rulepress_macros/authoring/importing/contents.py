"""The pages, files and menu that a source gives, to a new book and to an update alike."""

import html
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.importing.adapting import adapted, free_name
from rulepress_macros.authoring.importing.classes import with_classes_declared
from rulepress_macros.authoring.importing.listing import Listing
from rulepress_macros.authoring.importing.navigation import Item, navigation, pages_in
from rulepress_macros.authoring.importing.notes import Note, Notes
from rulepress_macros.markup import as_text
from rulepress_macros.pages.reading.comments import without_comments
from rulepress_macros.pages.reading.raw_html import words_of

_HOMES = ("index", "readme", "home", "start-here", "welcome")


@dataclass(frozen=True)
class Contents:
    """Pages and files are named from the docs folder."""

    notes: Notes
    title: str
    pages: dict[str, str]
    placed: dict[str, Note]
    """What each page was made from. A home page that only lists the others has nothing."""
    files: dict[str, bytes | Path]
    nav: list[Item]
    addresses: frozenset[str]

    @property
    def unlisted(self) -> list[str]:
        """The public pages that are not in the menu."""
        in_menu = set(pages_in(self.nav))
        return [
            name for name, note in self.placed.items() if not (note.is_draft or name in in_menu)
        ]

    def origin_of(self, page: str) -> str:
        return str(self.placed[page].origin) if page in self.placed else ""

    def plan_file(self, changes: Changes, docs: Path, name: str) -> None:
        if isinstance(content := self.files[name], Path):
            changes.copy(content, docs / name)
        else:
            changes.write(docs / name, content)


def read_contents(
    listing: Listing, progress: Callable[[str], None], split: str, title: str
) -> Contents:
    """`title` serves if the source has none."""
    notes = Notes(listing, progress, split)
    files: dict[str, bytes | Path] = {}
    for path in (*notes.pictures, *notes.attachments):
        content = notes.content_of(path)
        if listing.is_unpacked and isinstance(content, Path):
            content = content.read_bytes()
        files[str(path)] = content
    addresses: set[str] = set()
    placed = {str(page.path): page for page in _placed(notes, addresses)}
    texts = {name: adapted(page, notes.jekyll) for name, page in placed.items()}
    published = [page for page in placed.values() if not page.is_draft]
    pages = with_classes_declared(texts, {str(page.path): page.title for page in published})
    title = plain_words(notes.jekyll.get("title")) or plain_words(notes.book.title) or title
    nav = navigation(published, notes.book, dict(notes.renamed))
    if "." not in addresses:
        pages["index.md"] = _home_page(title, nav, published)
        nav.insert(0, "index.md")
    return Contents(notes, title, pages, placed, files, nav, frozenset(addresses))


def plain_words(markup: object) -> str:
    return words_of(without_comments(str(markup or "")))


def _placed(notes: Notes, addresses: set[str]) -> list[Note]:
    """Each page under a name whose address no other has, and the best home page as index.md."""

    def claim(note: Note) -> int:
        name = str(note.path.with_suffix("")).lower().replace(" ", "-")
        if note.is_draft:
            return len(_HOMES)
        if note.setting("permalink", "slug") == "/":
            return -1
        return _HOMES.index(name) if name in _HOMES else len(_HOMES)

    home = min(notes.pages, key=claim)
    placed = []
    for note in sorted(notes.pages, key=lambda one: (one is not home, one.path.stem != "index")):
        path = note.path
        if note is home and claim(home) < 2 and not path.parent.name and path.stem != "README":
            path = PurePosixPath("index.md")
        if note.is_draft and str(path.with_suffix("")) in ("index", "README"):
            path = path.with_stem(f"{path.stem}-draft")
        placed.append(replace(note, path=free_name(path, addresses)))
        if placed[-1].path != note.path:
            notes.renamed.append((note.path, placed[-1].path))
    return placed


def _home_page(title: str, nav: list[Item], pages: list[Note]) -> str:
    titles = {str(page.path): page.title for page in pages}
    lines = [f"# {as_text(title)}", ""]
    for item in nav:
        if first := next((page for page in pages_in([item]) if page in titles), None):
            name = titles[first] if isinstance(item, str) else html.unescape(next(iter(item)))
            lines.append(f"- [{as_text(name)}]({quote(first)})")
    return "\n".join([*lines, ""])
