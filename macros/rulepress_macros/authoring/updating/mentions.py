"""Where what the author wrote names a page that has moved, gone or become private."""

import re
from pathlib import Path, PurePosixPath

from rulepress_macros.authoring.updating.naming import relinked
from rulepress_macros.authoring.updating.sections import with_sections_followed
from rulepress_macros.authoring.updating.states import State
from rulepress_macros.authoring.updating.update import Page, Update
from rulepress_macros.pages.privacy import private_mark
from rulepress_macros.pages.targets import Targets

_QUOTED = re.compile(r"""(["'])(?P<name>[^"#\n]*?)/?(?:#[^"\n]*)?\1""")
_HEADING = "\nThese name a page or folder that has moved, gone or become private. Check them:"


def follow_mentions(update: Update) -> None:
    """A page's whole name is rewritten in the rules. The author is told of all the rest."""
    present = {one.name for one in update.pages if one.text is not None}
    moved = {old: new for old, new in update.moved.items() if old not in present}
    lost = {one.name: "" for one in update.pages if _leaves_the_site(one)} | moved
    folders = {str(one) for name in present for one in PurePosixPath(name).parents}
    names = dict(lost)
    for old, new in lost.items():
        names[old.removesuffix(".md")] = new.removesuffix(".md")
        for depth, folder in enumerate(map(str, PurePosixPath(old).parents)):
            if folder not in folders and not names.get(folder):
                names[folder] = "/".join(new.split("/")[: -1 - depth])
    found = []
    for path in sorted(filter(Path.is_file, update.project.rules.rglob("*.toml"))):
        text = update.changes.read(path) or ""
        lines = with_sections_followed(text, update.pages).split("\n")
        for at, line in enumerate(lines):
            for quoted in _QUOTED.finditer(line):
                name = quoted["name"]
                if (new := moved.get(name, "")) and not {'"', "'", "\\"} & {*new}:
                    lines[at] = lines[at].replace(quoted[0], quoted[0].replace(name, new, 1))
                elif name in names:
                    found.append((f"{path}:{at + 1}", name))
        if (edited := "\n".join(lines)) != text:
            update.changes.write(path, edited)
            update.states[path] = State.UPDATED
    if not lost:
        return
    targets = Targets({name: name for name in (*present, *lost)})
    for page in update.pages:
        if page.text and page.text != page.new and not private_mark(page.text):
            linked = sorted(_linked(page.text, page.name, targets) & lost.keys())
            found += ((str(update.project.docs / page.name), name) for name in linked)
    if found:
        update.remarks.append(_HEADING)
    for place, name in found:
        update.remarks.append(f"  {place}: {name} is now {names[name] or 'off the site'}.")


def _leaves_the_site(page: Page) -> bool:
    was_public = page.copy is not None and not private_mark(page.copy)
    return was_public and (page.text is None or bool(private_mark(page.text)))


def _linked(text: str, page: str, targets: Targets) -> set[str]:
    names = set()

    def note(name: str) -> str:
        names.add(name)
        return name

    relinked(text, page, targets, note)
    return names - {page}
