"""Plans the rulebook that an author's source becomes."""

import html
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

import yaml

from rulepress.errors import RulepressError
from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.importing.adapting import adapted, free_name
from rulepress_macros.authoring.importing.attacks import Attacks
from rulepress_macros.authoring.importing.classes import with_classes_declared
from rulepress_macros.authoring.importing.listing import listed
from rulepress_macros.authoring.importing.navigation import Item, navigation, pages_in
from rulepress_macros.authoring.importing.notes import Note, Notes
from rulepress_macros.authoring.importing.recipes import Fitting
from rulepress_macros.authoring.importing.stat_phrases import Wording
from rulepress_macros.authoring.importing.summary import Imported
from rulepress_macros.authoring.new import STARTER, plan_frame, require_new, title_of
from rulepress_macros.authoring.recipes import RULEBOOK, Recipe
from rulepress_macros.markup import as_text
from rulepress_macros.pages.reading.comments import without_comments
from rulepress_macros.pages.reading.raw_html import words_of

BACK_PAGES = {
    "random-tables.md": "# Random tables\n\n{{ random_tables() }}\n",
    "print.md": "# Print\n\n{{ downloads() }}\n",
}
_HOMES = ("index", "readme", "home", "start-here", "welcome")


class _Indented(yaml.SafeDumper):
    """Lists are indented under their key, as people write mkdocs.yml."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow)


def plan_book(
    folder: Path,
    source: Path,
    progress: Callable[[str], None],
    recipe: Recipe | None = None,
    split: str = "auto",
) -> tuple[Changes, Imported]:
    if source.is_dir() and folder.resolve().is_relative_to(source.resolve()):
        raise RulepressError(
            f"{folder} is inside {source}, which an import never changes. "
            f"Choose a folder outside it, such as {source.resolve().parent / folder.name}."
        )
    changes, docs = Changes(), folder / "docs"
    with listed(source, folder) as listing:
        notes = Notes(listing, progress, split)
        for path in (*notes.pictures, *notes.attachments):
            content = notes.content_of(path)
            if isinstance(content, bytes):
                changes.write(docs / path, content)
            elif listing.is_unpacked:
                changes.write(docs / path, content.read_bytes())
            else:
                changes.copy(content, docs / path)
    addresses: set[str] = set()
    pages = _placed(notes, addresses)
    base_url = str(notes.jekyll.get("baseurl") or "")
    texts = {str(page.path): adapted(page, base_url) for page in pages}
    titles = {str(page.path): page.title for page in pages if not page.is_draft}
    for name, text in with_classes_declared(texts, titles).items():
        progress(f"Copying {name}")
        changes.write(docs / name, text)
    title = _words(notes.jekyll.get("title")) or _words(notes.book.title) or title_of(folder)
    published = [page for page in pages if not page.is_draft]
    nav = navigation(published, notes.book, dict(notes.renamed))
    if "." not in addresses:
        changes.write(docs / "index.md", _home_page(title, nav, published))
        nav.insert(0, "index.md")
    wording = Wording(notes)
    fitting, attacks = Fitting(source, wording, recipe), Attacks(wording.text)
    for name, text in (fitting.pages | BACK_PAGES).items():
        path = free_name(PurePosixPath(name), addresses)
        changes.write(docs / path, text)
        nav.append(str(path))
    changes.write(folder / "mkdocs.yml", _config(title, notes, pages, nav))
    rulebook = (STARTER / "rules" / "rulebook.toml").read_text(encoding="utf-8")
    attributes = re.match(r"(?s).*?\[attributes\].*?\n(?=\n)", rulebook)
    assert attributes  # the example's mechanic comes after them
    changes.write(folder / RULEBOOK, attributes[0])
    for name, text in fitting.rules.items():
        changes.write(folder / name, text)
    rules = folder / RULEBOOK
    changes.write(rules, f"{changes.read(rules)}{attacks.rules}")
    plan_frame(changes, folder)
    require_new(changes)
    done, advice = [*fitting.done(), *attacks.done()], [*fitting.advice(folder), *attacks.advice()]
    return changes, Imported(notes, done, advice)


def _placed(notes: Notes, addresses: set[str]) -> list[Note]:
    """Each page under a name whose address no other has, and the best home page as index.md."""

    def claim(note: Note) -> int:
        name = str(note.path.with_suffix("")).lower().replace(" ", "-")
        if note.is_draft:
            return len(_HOMES)
        if note.setting("permalink") == "/":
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


def _config(title: str, notes: Notes, pages: list[Note], nav: list[Item]) -> str:
    starter = (STARTER / "mkdocs.yml").read_text(encoding="utf-8")
    in_menu = set(pages_in(nav))
    about = {
        "site_name": title,
        "site_description": _words(notes.jekyll.get("description")),
        "copyright": html.escape(_words(notes.jekyll.get("footer_content")), quote=False),
    }
    parts = [as_yaml({key: value for key, value in about.items() if value})]
    parts.append(starter[starter.index("theme:") : starter.index("nav:")].rstrip() + "\n")
    if notes.listing.breaks_lines:
        parts.append("# As in Obsidian, a new line stays one.\nmarkdown_extensions:\n  - nl2br\n")
    if any(path.parts[0] == "templates" for path in (*notes.pictures, *(p.path for p in pages))):
        parts.append("exclude_docs: |\n  !/templates/\n")  # MkDocs would pass that folder over
    parts.append(as_yaml({"nav": nav}))
    if hidden := [page for page in pages if not (page.is_draft or str(page.path) in in_menu)]:
        parts.append(_patterns("not_in_nav", "Published, though not in the menu.", hidden))
    return "\n".join(parts)


def as_yaml(value: dict[str, Any]) -> str:
    return yaml.dump(value, Dumper=_Indented, allow_unicode=True, sort_keys=False, width=1000)


def _patterns(key: str, comment: str, pages: list[Note]) -> str:
    names = (re.sub(r"[\[\]*?\\]", r"\\\g<0>", str(page.path)) for page in pages)
    return f"# {comment}\n{key}: |\n" + "".join(f"  /{name}\n" for name in sorted(names))


def _words(markup: object) -> str:
    return words_of(without_comments(str(markup or "")))
