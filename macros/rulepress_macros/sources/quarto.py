"""Quarto and R Markdown. Their code is never run."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from rulepress.text.numbers import first_few
from rulepress_macros.pages.reading.front_matter import FrontMatter
from rulepress_macros.pages.targets import PAGE_ENDINGS
from rulepress_macros.sources.editing.including import leave_out, without_partials
from rulepress_macros.sources.editing.relinking import parted
from rulepress_macros.sources.editing.titles import title_of
from rulepress_macros.sources.pandoc_markdown import plain_markdown
from rulepress_macros.sources.pandoc_marks.project import Project, files_in
from rulepress_macros.sources.pandoc_marks.references import follow_references
from rulepress_macros.sources.pandoc_marks.shortcodes import Shortcodes
from rulepress_macros.sources.source import Converted, Gathered, Part, SourceFile

_ENDINGS = (".qmd", ".rmd")
_PART = re.compile(r"^# \((?:PART|APPENDIX)\\?\*?\) *(.*)\n*", re.M)
_MOST_NAMED = 8


def read(file: SourceFile) -> Converted | None:
    if file.ending not in (*_ENDINGS, *PAGE_ENDINGS):
        return None
    project = Project.around(file.folder, file.path)
    if not (project or file.ending in _ENDINGS):
        return None
    (front, body), remarks = parted(file.text), list[str]()
    filled = Shortcodes(file, project, remarks).filled(body)
    plain = plain_markdown(filled, remarks, runs_code=file.ending in _ENDINGS)
    if "listing" in FrontMatter.read(front).settings:
        remarks.append("Its listing of other pages is left out, since the menu has them.")
    is_same = plain == body and file.ending in PAGE_ENDINGS
    return Converted(file.text if is_same else front + plain, remarks=[*dict.fromkeys(remarks)])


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
            _withhold(book, project, [*pages])
            title = project.setting("book.title") or project.setting("website.title")
            book.title = book.title or str(title or "")
        if any(_PART.search(book.pages[page]) for page in pages.values()):
            files = [*files_in(order)] or sorted(pages, key=lambda one: (one.stem != "index", one))
            book.order += _in_parts(book, [pages[file] for file in files])
        else:
            book.order += _of_pages(order, pages)
        follow_references(book, [*pages.values()])


def _withhold(book: Gathered, project: Project, files: list[PurePosixPath]) -> None:
    readmes = {file for file in files if file.stem.lower() == "readme" and len(files) > 1}
    listed = {*files_in(project.order(dict.fromkeys(files, "")))}
    if hidden := project.unpublished(files) | (readmes - listed):
        book.private |= hidden
        book.remarks.append(
            f"{project.file}: The project does not publish these, so they are drafts: "
            f"{first_few(sorted(map(str, hidden)), _MOST_NAMED)}."
        )


def _of_pages(
    order: Sequence[PurePosixPath | Part], pages: dict[PurePosixPath, PurePosixPath]
) -> Iterator[PurePosixPath | Part]:
    for item in order:
        if isinstance(item, Part):
            yield Part(item.title, [*_of_pages(item.items, pages)])
        else:
            yield pages[item]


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
