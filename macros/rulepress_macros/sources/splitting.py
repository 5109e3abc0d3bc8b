"""Makes a page of each chapter of a long file."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from rulepress_macros.pages.reading.front_matter import FrontMatter
from rulepress_macros.pages.targets import PAGE_ENDINGS
from rulepress_macros.sources.chapters.division import HUGE, SHORT, Chapter, divided, name_pages
from rulepress_macros.sources.chapters.links import Places, Relinker
from rulepress_macros.sources.chapters.texts import STYLE, own_lines, page_texts
from rulepress_macros.sources.choosing import PAPERWORK
from rulepress_macros.sources.editing.escaping import as_label, as_markdown
from rulepress_macros.sources.editing.private_pages import is_private
from rulepress_macros.sources.editing.relinking import address_of, parted, targets_of
from rulepress_macros.sources.editing.structure import Structure
from rulepress_macros.sources.editing.writing import with_setting
from rulepress_macros.sources.source import Gathered, Part, files_in, replaced

_HEADS = ("index", "readme")
# What is said of the whole file that holds for each part of it.
_INHERITED = ("published", "search_exclude", "nav_exclude", "tags", "lang")


def split_pages(book: Gathered, choice: str = "auto") -> None:
    """`choice` is auto, none, or the level of the lowest heading that starts a page.

    Levels are those that the author sees in the file itself.
    """
    level = int(choice) if choice.isdigit() else None
    sole = _sole_page(book)
    wanted = [path for path in book.pages if level or _is_long(book, path, is_sole=path == sole)]
    if choice == "none" or not wanted:
        return
    before, places, sources = targets_of(book), {}, {path: path for path in book.pages}
    wholes, taken = [], {_address(path) for path in book.pages}
    stated = {*files_in(book.order)}
    menus: dict[PurePosixPath, list[PurePosixPath | Part]] = {}
    for path in wanted:
        front, body = parted(book.pages[path])
        text = Structure(body)
        levels = book.levels.get(book.origins[path]) or range(1, 7)
        depth = level and sum(one <= level for one in levels)
        parts, chapters_at = book.parts.get(path, ()), _depth_of_chapters(book, path)
        whole = divided(text, depth, parts, chapters_at, book.title)
        if not whole.inner:
            continue
        if is_private(book, path):
            book.remarks.append(f"{book.origins[path]} is private, so it is not split into pages.")
            continue
        _place(whole, path, taken, is_sole=path == sole)
        spans = own_lines(whole, text)
        places[str(path)] = Places(spans, text)
        origin = book.origins.pop(path)
        del book.pages[path]
        for chapter, page in page_texts(spans, text).items():
            book.pages[chapter.path] = front + page if chapter is whole else _heir(page, front)
            book.origins[chapter.path], sources[chapter.path] = origin, path
        if path == sole or path in stated:
            menus[path] = _menu(book, whole)
        else:  # the file keeps its place among the others
            chapters = enumerate([*whole.walk()][1:])
            book.sort_names |= {one.path: f"{path.stem} {number}" for number, one in chapters}
        book.remarks.append(_remark(origin, whole, levels))
        wholes.append(whole)
    if not places:
        if level:
            book.remarks.append(
                f"No page is split, since none has chapters of level {level}. Try a higher number."
            )
        return
    book.order = [*replaced([*book.order, *(menus.keys() - stated)], menus)]
    relinker = Relinker(before, targets_of(book), places)
    for path, page in book.pages.items():
        front, body = parted(page)
        if (relinked := relinker.relinked(body, sources[path], path)) != body:
            book.pages[path] = front + relinked
    for whole in wholes:
        for chapter in whole.walk():
            _list_contents(book, chapter)


def _sole_page(book: Gathered) -> PurePosixPath | None:
    """The page that is the whole book, but for what any repository has beside it."""
    longest = max(book.pages, key=lambda path: len(book.pages[path]), default=None)
    others = (path.stem.lower() for path in book.pages if path != longest)
    return (
        longest if all(name in {*_HEADS, *PAPERWORK} or name[0] == "_" for name in others) else None
    )


def _is_long(book: Gathered, path: PurePosixPath, *, is_sole: bool) -> bool:
    """Markdown among other pages may have been published, and keeps its address."""
    is_converted = book.origins.get(path, path).suffix.lower() not in PAGE_ENDINGS
    size = len(book.pages[path])
    if is_sole:
        return size > SHORT or bool(_depth_of_chapters(book, path))
    return is_converted and size > HUGE


def _depth_of_chapters(book: Gathered, path: PurePosixPath) -> int:
    """How many # a document's Heading 1 has become, or 0 if it does not use that style."""
    levels = book.levels.get(book.origins.get(path, path), ())
    return levels.index(1) + 1 if 1 in levels else 0


def _address(path: PurePosixPath) -> str:
    return str(path.parent if path.stem.lower() in _HEADS else path.with_suffix("")).casefold()


def _place(whole: Chapter, path: PurePosixPath, taken: set[str], *, is_sole: bool) -> None:
    """`taken` has the addresses in use."""
    whole.path = path
    if is_sole and "." not in taken and path.stem.lower() not in _HEADS:
        whole.path = PurePosixPath("index.md")
        taken.discard(_address(path))
    folder = whole.path.parent if whole.path.stem.lower() in _HEADS else path.with_suffix("")
    name_pages(whole.inner, folder, taken)


def _heir(page: str, front: str) -> str:
    for name, value in FrontMatter.read(front).settings.items():
        page = with_setting(page, name, value) if name in _INHERITED else page
    return page


def _menu(book: Gathered, whole: Chapter) -> list[PurePosixPath | Part]:
    def item(chapter: Chapter) -> PurePosixPath | Part:
        inner = [item(one) for one in chapter.inner]
        return Part(chapter.title, [chapter.path, *inner]) if inner else chapter.path

    pages = [whole.path, *map(item, whole.inner)]
    return pages if _address(whole.path) == "." else [Part(_title(book, whole), pages)]


def _title(book: Gathered, chapter: Chapter) -> str:
    stated = FrontMatter.read(book.pages[chapter.path]).settings.get("title")
    return str(stated or chapter.title or book.title or book.origins[chapter.path].stem)


def _list_contents(book: Gathered, chapter: Chapter) -> None:
    """A page that would be empty lists those under it."""
    front, body = parted(book.pages[chapter.path])
    bare = STYLE.sub("", body).strip()
    if chapter.inner and len(bare.splitlines()) <= bool(chapter.heading):
        if Structure(body).hidden:
            return
        title = body.strip() if bare else f"# {as_markdown(_title(book, chapter))}\n{body}".strip()
        links = (
            f"- [{as_label(one.title)}]({address_of(one.path, chapter.path)})"
            for one in chapter.inner
        )
        book.pages[chapter.path] = front + "\n".join([title, "", *links, ""])


def _remark(origin: PurePosixPath, whole: Chapter, levels: Sequence[int]) -> str:
    depth = max(one.heading.level for one in whole.inner if one.heading)
    level = max(1, *levels[:depth])
    pages = len([*whole.walk()])
    sentences = [f"{origin} is split into {pages:,} pages, at its headings of level {level}."]
    if again := [f"“{one.title}”" for one in whole.inner if one.inner]:
        sentences.append(f"These chapters are split again: {', '.join(again)}.")
    return " ".join(
        [*sentences, "To choose, run `rulepress update --split LEVEL` or `--split none`."]
    )
