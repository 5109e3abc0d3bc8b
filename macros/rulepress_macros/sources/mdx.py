"""MDX, as Docusaurus, Nextra and Starlight use it. Its code is never run."""

import posixpath
import re
from pathlib import PurePosixPath
from typing import NamedTuple

from rulepress.errors import excerpt
from rulepress_macros.pages.reading.code import outside_code, without_code
from rulepress_macros.pages.reading.front_matter import FrontMatter
from rulepress_macros.pages.targets import PAGE_ENDINGS
from rulepress_macros.sources.choosing import MARKDOWN
from rulepress_macros.sources.editing.including import Includes, leave_out, without_partials
from rulepress_macros.sources.editing.omissions import Omissions, css_of
from rulepress_macros.sources.editing.relinking import parted
from rulepress_macros.sources.jsx.components import Components, typed_in
from rulepress_macros.sources.jsx.hiding import prune, without_private_blocks
from rulepress_macros.sources.jsx.layout import with_callouts
from rulepress_macros.sources.jsx.menus import Menu, Settings
from rulepress_macros.sources.jsx.parsing import Parser
from rulepress_macros.sources.jsx.routes import move_and_relink
from rulepress_macros.sources.source import Converted, Folder, Gathered, SourceFile

# An import is a sign only if what it brings is used, since a book may speak of code.
_SIGN = re.compile(
    r"""^import \{? *(\w+)[^\n]* from ["'][^"'\n]+["'];? *$(?=(?s:.*?)[<{]\1\b)|\{/\*""", re.M
)
_ANCHOR = r"^(?P<heading>#+ .*\S) *\[(?P<name>#[\w-]+)\] *$"  # as Nextra writes one
# Where each generator keeps its pages, by the name of its settings.
_CONTENT = {
    "docusaurus.config": ("docs",),
    "astro.config": ("src/content/docs",),
    "next.config": ("content", "src/content", "pages", "src/pages"),
}
_CODE = ("js", "mjs", "ts")
_TOP = PurePosixPath()
_UNKNOWN = "Components are not run, so check the words and values that stand for these: {names}."
_LOOKS = "These were taken to say only how a thing looks, and are left out: {names}."
_UNREAD = "{file}: A sidebar here is not read. To order the menu, edit `nav` in mkdocs.yml."


class _Site(NamedTuple):
    home: PurePosixPath
    """The folder of its settings."""
    root: PurePosixPath
    """The folder of its pages."""
    files: list[PurePosixPath]
    is_whole: bool
    """Its .md files are the site's too, and it is not a few .mdx files among Markdown."""


def withheld(folder: Folder) -> list[PurePosixPath]:
    site = folder.once(_site)
    return [*filter(Settings(folder).hides, site.files)] if site and site.is_whole else []


def read(file: SourceFile) -> Converted | None:
    sign = file.ending in PAGE_ENDINGS and _sign_in(file.text)
    if file.ending != ".mdx" and not sign:
        return None
    (front, body), typed = parted(file.text), list[str]()
    unknown, looks = set[str](), set[str]()
    paths = (
        one / f"{name}.{end}" for one in file.path.parents for name in _CONTENT for end in _CODE
    )
    settings = "\n".join(file.folder.text_of(path) for path in paths if path in file.folder)
    omissions = Omissions(css_of(file, "", settings))
    remarks = omissions.remarks
    remarks += [f"It was read as MDX, because of {excerpt(sign)}."] if sign else []
    includes = Includes(file, remarks)

    def converted(text: str) -> str:
        parser = Parser(FrontMatter.read(front).typed, remarks)
        omissions.css += css_of(SourceFile(file.folder, includes.open[-1]), text)

        def partial(name: str) -> str | None:
            address = parser.names.get(name)
            if not (isinstance(address, str) and address.endswith((".md", ".mdx"))):
                return None
            if address.startswith("."):
                return includes.text(address, [includes.open[-1].parent], converted)
            bases = [one / inner for one in file.path.parents for inner in ("", "src")]
            return includes.text(address.partition("/")[2], bases, converted)

        text = outside_code(_ANCHOR, lambda one: f"{one['heading']} {{{one['name']}}}", text)
        page = parser.parse(without_private_blocks(text, remarks))
        prune(page, omissions)
        typed.append(typed_in(page))
        components = Components(remarks, partial)
        markdown = components.inside(page)
        unknown.update(components.unknown)
        looks.update(components.looks)
        return markdown

    markdown = with_callouts(converted(body))
    for remark, names in (_UNKNOWN, unknown), (_LOOKS, looks):
        remarks += [remark.format(names=", ".join(sorted(names)))] if names else []
    gap = "\n" * bool(front)
    return omissions.converted(f"{front}{gap}{markdown}\n", "\n\n".join(typed))


def adapt(book: Gathered) -> None:
    if not (site := book.folder.once(_site)):
        return
    root = site.root
    for page in [page for page in book.pages if root not in page.parents]:
        leave_out(book, page, f"The site’s pages are those in {root}. Move it there if it is one.")
    own = [page for page, file in book.origins.items() if site.is_whole or _is_mdx(file)]
    places = {page: page.relative_to(root) for page in without_partials(book, own)}
    for page in places:
        file, remarks = book.origins[page], list[str]()
        front, body = parted(book.pages[page])
        if (plain := with_callouts(without_private_blocks(body, remarks))) != body:
            book.pages[page] = front + plain  # a .md page has the site's admonitions too
        remarks += ["The site hides it, so it is a draft."] * (file in book.folder.withheld)
        book.remarks += (f"{file}: {remark}" for remark in dict.fromkeys(remarks))
    move_and_relink(book, places, site.home)
    if site.is_whole and not book.order:
        book.order += Menu(book, root).items(_TOP, [*places.values()])
    for path in book.folder.paths:
        if path.parent == site.home and path.stem in ("sidebars", "astro.config"):
            book.remarks.insert(0, _UNREAD.format(file=path))


def _is_mdx(file: PurePosixPath) -> bool:
    return file.suffix.lower() == ".mdx"


def _sign_in(text: str) -> str:
    sign = ("import " in text or "{/*" in text) and _SIGN.search(without_code(text))
    return sign[0] if sign else ""


def _site(folder: Folder) -> _Site | None:
    """A generator's settings count if its folder of pages has most of the MDX."""
    files = [] if folder.only else [one for one in folder.paths if one.suffix.lower() in MARKDOWN]
    own = [*filter(_is_mdx, files)]
    for path in folder.paths:
        for root in (path.parent / name for name in _CONTENT.get(path.stem, ())):
            if sum(root in file.parents for file in own or files) * 2 > len(own or files):
                return _Site(path.parent, root, [one for one in files if root in one.parents], True)
    is_whole = bool(files) and (Settings(folder).states_a_menu(files) or len(own) * 2 > len(files))
    root = PurePosixPath(posixpath.commonpath([one.parent for one in files])) if is_whole else _TOP
    return _Site(_TOP, root, files, is_whole) if own or is_whole else None
