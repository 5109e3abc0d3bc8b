"""The only parts of mkdocs.yml that an update changes: the menu, and the pages that it omits."""

import re

from rulepress_macros.authoring.importing.book import NOT_IN_NAV, patterns
from rulepress_macros.authoring.project import Project
from rulepress_macros.authoring.updating.menu import follow
from rulepress_macros.authoring.updating.menu_lines import Entry, read_menu, with_menu
from rulepress_macros.authoring.updating.states import Notice
from rulepress_macros.authoring.updating.update import Update


def plan_menu(update: Update, project: Project) -> None:
    private = {name for name, note in update.contents.placed.items() if note.is_draft}
    absent = private | {*update.before.pages, *update.contents.pages}.difference(update.texts)
    staying = {*update.notices[Notice.GONE], *update.notices[Notice.UNREAD]}
    before, after = Entry.of(update.before.menu), Entry.of(update.after.menu)
    config = (update.changes.read(project.config) or "").removesuffix("\n") + "\n"
    if not (book := read_menu(config)):
        added = [name for name in after.leaves() if name not in before.leaves()]
        for name in (*sorted(absent), *(one for one in added if one in update.texts)):
            path = update.docs / name
            update.remarks += project.list_page(update.changes, path, listed=name not in absent)
        return
    unchanged = with_menu(config, book)
    heads = [entry for entry in book.leaves().values() if entry.target in private]
    titles = [(one.parent, update.contents.placed[one.target].title) for one in heads]
    if follow(book, before, after, update.moved, absent, staying):
        update.remarks.append(
            f"The source’s order has changed, but the menu keeps yours, from {project.config}."
        )
    for section, title in titles:
        if section and section.label == title:
            _rename(section, after)
    edited = with_menu(config, book)
    fresh = [one for one in update.contents.unlisted if one not in book.leaves()]
    fresh = [one for one in fresh if one in before.leaves() or one not in update.before.pages]
    if (edited := _with_unlisted(edited, fresh)) != unchanged:
        update.changes.write(project.config, edited)


def _rename(section: Entry, source: Entry) -> None:
    """A section that bears a private page's name takes the one that the source now gives it."""
    pages = source.leaves()
    homes = (pages[one.target].parent for one in section.children if one.target in pages)
    if (home := next(homes, None)) and home.label:
        section.reword(home.label, "")


def _with_unlisted(config: str, pages: list[str]) -> str:
    lines = "".join(line for line in patterns(pages).splitlines(True) if line not in config)
    if lines and not re.search(r"(?m)^not_in_nav:", config):
        return f"{config}\n{NOT_IN_NAV}{lines}"
    return re.sub(r"(?m)^not_in_nav: \|\n(?=  \S)", lambda key: key[0] + lines, config)
