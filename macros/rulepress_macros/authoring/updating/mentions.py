"""The files that did not come from the source, where an update has a bearing on them."""

import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.project import Project
from rulepress_macros.authoring.updating import secrecy
from rulepress_macros.authoring.updating.merging import Merger
from rulepress_macros.authoring.updating.pairing import likenesses
from rulepress_macros.authoring.updating.states import Notice
from rulepress_macros.authoring.updating.update import Update
from rulepress_macros.pages.privacy import private_mark
from rulepress_macros.pages.targets import Targets

_LINK = re.compile(r"\]\(<?([^)#>\n]+)|\[\[([^\]|#\n]+)")
_QUOTED = re.compile(r'"([^"#\n]*?)/?(?:#[^"\n]*)?"')
_ONLY_MACROS = re.compile(r"(?:#.*|\{\{.*\}\}|\s)*+")


def own_texts(project: Project, changes: Changes) -> dict[Path, str]:
    """The settings, rules and styles, as the plan leaves them."""
    paths = (*project.rules.rglob("*.toml"), *project.docs.rglob("*.css"))
    texts = {path: path.read_text("utf-8", "replace") for path in sorted(paths) if path.is_file()}
    return texts | {project.config: changes.read(project.config) or ""}


def withhold_copies(update: Update, merger: Merger) -> None:
    """A page that has another name in the book than in the source still keeps its secrets."""
    incoming = merger.incoming
    own = {
        name: text
        for name, text in update.texts.items()
        if name not in update.after.pages and name not in incoming
    }
    known = {*update.before.pages, *update.moved.values()}
    originals = {
        name: text
        for name, text in incoming.items()
        if name not in update.texts or (name not in known and private_mark(text))
    }
    twins = likenesses(own, originals, {})
    for name, text in own.items():
        twin = None if private_mark(text) else twins.get(name)
        is_secret = twin and (
            private_mark(incoming[twin]) or merger.hides(twin, text, update.after.pages.get(twin))
        )
        if is_secret:
            update.notices[Notice.COPIED].append(name)
            update.write(name, secrecy.marked(text, secrecy.PRIVATE))


def note_strays(update: Update) -> None:
    update.notices[Notice.STRAY] += [
        name
        for name, text in update.texts.items()
        if name not in update.contents.pages
        and not (private_mark(text) or _ONLY_MACROS.fullmatch(text))
    ]


def note_stale_names(update: Update, others: Mapping[Path, str]) -> None:
    """In what the author wrote, which an update does not rewrite."""
    withheld = (*update.notices[Notice.PRIVATE], *update.notices[Notice.GONE])
    if not (lost := {*update.deleted, *withheld}.intersection(update.before.pages)):
        return
    targets = Targets({name: name for name in (*update.texts, *lost)})
    for name, text in update.texts.items():
        if text != update.contents.pages.get(name) and not private_mark(text):
            links = ((unquote(link[1] or link[2]), bool(link[2])) for link in _LINK.finditer(text))
            if any(targets.find(path, name, wiki=wiki) in lost for path, wiki in links):
                update.notices[Notice.STALE].append(str(update.docs / name))
    folders = {str(one) for name in lost for one in PurePosixPath(name).parents}
    folders -= {str(one) for name in update.texts for one in PurePosixPath(name).parents}
    names = {*lost, *folders, *(name.removesuffix(".md") for name in lost)}
    for path, text in others.items():
        if path.suffix == ".toml" and names.intersection(_QUOTED.findall(text)):
            update.notices[Notice.STALE].append(str(path))
