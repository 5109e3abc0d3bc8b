"""MDX, as Docusaurus, Nextra and Starlight use it. Its code is never run."""

import re
from pathlib import PurePosixPath

from rulepress_macros.pages.reading.code import without_code
from rulepress_macros.pages.reading.front_matter import FrontMatter
from rulepress_macros.pages.targets import PAGE_ENDINGS
from rulepress_macros.sources.editing.including import Includes, leave_out, without_partials
from rulepress_macros.sources.editing.relinking import parted
from rulepress_macros.sources.jsx.components import Components
from rulepress_macros.sources.jsx.layout import with_callouts
from rulepress_macros.sources.jsx.menus import Menu
from rulepress_macros.sources.jsx.parsing import Parser
from rulepress_macros.sources.jsx.routes import move_and_relink
from rulepress_macros.sources.source import Converted, Gathered, SourceFile

_SIGN = re.compile(r"""^import [\w{][^\n]* from ["'][^"'\n]+["'];?\s*$|\{/\*""", re.M)
# Where each generator keeps its pages, by the name of its settings.
_CONTENT = {
    "docusaurus.config": ("docs",),
    "astro.config": ("src/content/docs",),
    "next.config": ("content", "src/content", "pages", "src/pages"),
}
_TOP = PurePosixPath()


def read(file: SourceFile) -> Converted | None:
    if file.ending != ".mdx" and not (file.ending in PAGE_ENDINGS and _is_mdx(file.text)):
        return None
    (front, body), remarks, unknown = parted(file.text), list[str](), set[str]()
    includes = Includes(file, remarks)

    def converted(text: str) -> str:
        parser = Parser(FrontMatter.read(front).typed, remarks)

        def partial(name: str) -> str | None:
            address = parser.names.get(name)
            if not (isinstance(address, str) and address.endswith((".md", ".mdx"))):
                return None
            if address.startswith("."):
                return includes.text(address, [includes.open[-1].parent], converted)
            bases = [one / inner for one in file.path.parents for inner in ("", "src")]
            return includes.text(address.partition("/")[2], bases, converted)

        components = Components(remarks, partial)
        markdown = components.inside(parser.parse(text))
        unknown.update(components.unknown)
        return markdown

    markdown = converted(body)
    if unknown:
        remarks.append(
            "Components are not run, so check the words and values that stand for these: "
            f"{', '.join(sorted(unknown))}."
        )
    gap = "\n" * bool(front)
    return Converted(f"{front}{gap}{with_callouts(markdown)}\n", remarks=[*dict.fromkeys(remarks)])


def adapt(book: Gathered) -> None:
    own = [page for page, file in book.origins.items() if file.suffix.lower() == ".mdx"]
    has_menus = Menu(book, _TOP).is_stated()
    if book.folder.only or not (own or has_menus):
        return
    site, root = _site(book, own)
    is_a_site = has_menus or root != _TOP or len(own) * 2 > len(book.pages)
    for page in [page for page in book.pages if root not in page.parents]:
        leave_out(book, page, f"The site’s pages are those in {root}. Move it there if it is one.")
    pages = without_partials(book, book.pages if is_a_site else {*own} & {*book.pages})
    places = {page: page.relative_to(root) for page in pages}
    move_and_relink(book, places, site)
    if is_a_site and not book.order:
        book.order += Menu(book, root).items(_TOP, [*places.values()])


def _is_mdx(text: str) -> bool:
    return ("import " in text or "{/*" in text) and bool(_SIGN.search(without_code(text)))


def _site(book: Gathered, own: list[PurePosixPath]) -> tuple[PurePosixPath, PurePosixPath]:
    """The folders of its settings and of its pages, if the latter has most of the MDX."""
    for path in book.folder.paths:
        for root in (path.parent / name for name in _CONTENT.get(path.stem, ())):
            if sum(root in page.parents for page in own) * 2 > len(own):
                return path.parent, root
    return _TOP, _TOP
