"""The only parts of mkdocs.yml that an update changes: the menu, and what MkDocs must be told."""

from rulepress_macros.authoring.importing.config import with_patterns
from rulepress_macros.authoring.updating.menu import follow
from rulepress_macros.authoring.updating.menu_lines import Entry, read_menu, with_menu
from rulepress_macros.authoring.updating.states import State
from rulepress_macros.authoring.updating.update import Update


def plan_menu(update: Update) -> None:
    project, changes, contents = update.project, update.changes, update.contents
    private = {name: note.title for name, note in contents.placed.items() if note.is_draft}
    present = {page.name for page in update.pages if page.text is not None}
    absent = {*private, *({page.name for page in update.pages} - present)}
    added = {page.name for page in update.pages if page.copy is None} & present
    before, after = Entry.of(update.record.menu), Entry.of(contents.nav)
    for name, entry in before.leaves().items():
        if update.moved.get(name, name) in added:  # it was deleted, and is restored
            entry.target = ""
    old = {*before.leaves()}
    config = _text(update)
    if book := read_menu(config):
        unchanged = with_menu(config, book)
        staying = {page.name for page in update.pages if page.new is None}
        heads = [(one.parent, private.get(name)) for name, one in book.leaves().items()]
        if follow(book, before, after, update.moved, absent, staying):
            update.remarks.append("\nThe source’s order has changed, but the menu keeps yours.")
        for section, title in heads:
            if section and section.label == title:
                _rename(section, after)
        if (edited := with_menu(config, book)) != unchanged:
            changes.write(project.config, edited)
    else:  # it is not one entry to a line, so pages only come and go
        gone = absent | update.moved.keys() - present
        for name in (*sorted(gone), *(one for one in after.leaves() if one in present - old)):
            update.remarks += project.list_page(
                changes, project.docs / name, listed=name not in gone
            )
    new = {*added, *update.moved.values(), *(contents.files.keys() - update.record.files.keys())}
    unlisted = {*contents.unlisted} & (new | old) - (book.leaves().keys() if book else set())
    edited, tasks = with_patterns(config := _text(update), new, unlisted)
    update.remarks += tasks
    if edited != config:
        changes.write(project.config, edited)
    if project.config in changes.paths:
        update.states[project.config] = State.UPDATED


def _text(update: Update) -> str:
    return (update.changes.read(update.project.config) or "").removesuffix("\n") + "\n"


def _rename(section: Entry, source: Entry) -> None:
    """A section that bears a private page's name takes the one that the source now gives it."""
    pages = source.leaves()
    homes = (pages[one.target].parent for one in section.children if one.target in pages)
    if (home := next(homes, None)) and home.label:
        section.reword(home.label, "")
