"""Quarto and R Markdown. Their code is never run."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from rulepress.errors import RulepressError
from rulepress.text.numbers import first_few
from rulepress_macros.pages.reading.front_matter import FrontMatter
from rulepress_macros.pages.targets import PAGE_ENDINGS
from rulepress_macros.sources.choosing import MARKDOWN
from rulepress_macros.sources.editing.including import leave_out, without_partials
from rulepress_macros.sources.editing.omissions import Omissions, css_of
from rulepress_macros.sources.editing.relinking import parted
from rulepress_macros.sources.editing.titles import title_of
from rulepress_macros.sources.pandoc_markdown import plain_page
from rulepress_macros.sources.pandoc_marks.project import Project
from rulepress_macros.sources.pandoc_marks.references import follow_references
from rulepress_macros.sources.pandoc_marks.shortcodes import Shortcodes
from rulepress_macros.sources.source import (
    Converted,
    Folder,
    Gathered,
    Part,
    SourceFile,
    files_in,
    replaced,
)

_ENDINGS = (".qmd", ".rmd")
_PART = re.compile(r"^# \((?:PART|APPENDIX)\\?\*?\) *(.*)\n*", re.M)
_CSS_CELL = re.compile(r"^```+ *\{s?css\b.*\n([^`]*)", re.M)
_ABSENT = "It names these pages, which are not in the folder: {names}."
_DRAFTS = "The project does not publish these, so they are drafts: {names}."
_MOST_NAMED = 8


def withheld(folder: Folder) -> Iterator[PurePosixPath]:
    projects: dict[PurePosixPath, list[PurePosixPath]] = {}
    for file in folder.paths:
        if file.suffix.lower() in MARKDOWN and (settings := Project.file_for(folder, file)):
            projects.setdefault(settings, []).append(file)
    for settings, files in projects.items():
        try:
            project = Project(folder, settings)
        except RulepressError:  # each of its pages is refused, with the reason
            yield from files
        else:
            yield from project.drafts(files)


def read(file: SourceFile) -> Converted | None:
    if file.ending not in (*_ENDINGS, *PAGE_ENDINGS):
        return None
    project = Project.around(file.folder, file.path)
    if not (project or file.ending in _ENDINGS):
        return None
    (front, body), remarks = parted(file.text), list[str]()
    filled = Shortcodes(file, project, remarks).filled(body)
    settings = FrontMatter.read(front).settings
    if isinstance(subtitle := settings.get("subtitle"), str) and not re.match(r"\s*# ", filled):
        filled = f"\n{subtitle.strip()}\n\n" + filled.lstrip("\n")
    if "listing" in settings:
        remarks.append("Its listing of other pages is left out, since the menu has them.")
    css = css_of(file, front + filled, project.text_for(file.path) if project else "")
    omissions = Omissions("\n".join([css, *_CSS_CELL.findall(filled)]), remarks)
    for part in _PART.finditer(filled):  # it becomes a heading of the menu
        omissions.leave_out(part[0])
    return plain_page(file, filled, omissions)


def adapt(book: Gathered) -> None:
    projects: dict[PurePosixPath | None, list[PurePosixPath]] = {}
    own = {file for file in book.origins.values() if file.suffix.lower() in _ENDINGS}
    folders = {file.parent for file in own}
    for page, file in book.origins.items():
        project = Project.around(book.folder, file)
        is_a_part = file in book.folder.consulted or any(one[0] == "_" for one in file.parts)
        if project or file in own or (is_a_part and folders & {*file.parents}):
            projects.setdefault(project.file if project else None, []).append(page)
    for settings, found in projects.items():
        pages = {book.origins[page]: page for page in without_partials(book, found)}
        project = Project(book.folder, settings) if settings else None
        titles = {file: title_of(book.pages[page], page) for file, page in pages.items()}
        order = project.order(titles) if project else []
        for file in (pages.keys() & book.folder.consulted) - {*files_in(order)}:
            leave_out(book, pages.pop(file), "")
        if project:
            _tell(book, project, _ABSENT, project.absent)
            _withhold(book, project, [*pages])
            title = project.setting("book.title") or project.setting("website.title")
            book.title = book.title or str(title or "")
        if any(_PART.search(book.pages[page]) for page in pages.values()):
            files = [*files_in(order)] or sorted(pages, key=lambda one: (one.stem != "index", one))
            book.order += _in_parts(book, [pages[file] for file in files])
        else:
            book.order += replaced(order, {file: [page] for file, page in pages.items()})
        follow_references(book, [*pages.values()])


def _withhold(book: Gathered, project: Project, files: list[PurePosixPath]) -> None:
    hidden = project.unrendered(files) | (book.folder.withheld & {*files})
    book.private |= hidden
    _tell(book, project, _DRAFTS, hidden)


def _tell(book: Gathered, project: Project, remark: str, files: set[PurePosixPath]) -> None:
    """Before the remarks on single pages, which may be too many to show."""
    if files:
        names = first_few(sorted(map(str, files)), _MOST_NAMED)
        book.remarks.insert(0, f"{project.file}: {remark.format(names=names)}")


def _in_parts(book: Gathered, pages: list[PurePosixPath]) -> list[PurePosixPath | Part]:
    """bookdown begins a part at a heading such as `# (PART) Magic`."""
    order: list[PurePosixPath | Part] = []
    items = order
    for page in pages:
        if heading := _PART.search(text := book.pages[page]):
            book.pages[page] = _PART.sub("", text)
            before, items = items, []
            (items if text[heading.end() :].strip() else before).append(page)
            order.append(Part(heading[1], items))
        else:
            items.append(page)
    return order
