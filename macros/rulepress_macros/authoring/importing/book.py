"""Plans the rulebook that an author's source becomes."""

import html
import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.importing.adapting import free_name
from rulepress_macros.authoring.importing.attacks import Attacks
from rulepress_macros.authoring.importing.contents import Contents, plain_words, read_contents
from rulepress_macros.authoring.importing.navigation import Item
from rulepress_macros.authoring.importing.recipes import Fitting
from rulepress_macros.authoring.importing.record import RECORD, record_of
from rulepress_macros.authoring.importing.stat_phrases import Wording
from rulepress_macros.authoring.importing.summary import Imported
from rulepress_macros.authoring.new import STARTER, plan_frame, require_new, title_of
from rulepress_macros.authoring.recipes import RULEBOOK, Recipe

BACK_PAGES = {
    "random-tables.md": "# Random tables\n\n{{ random_tables() }}\n",
    "print.md": "# Print\n\n{{ downloads() }}\n",
}
NOT_IN_NAV = "# Published, though not in the menu.\nnot_in_nav: |\n"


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
    title = title_of(folder)
    contents = read_contents(source, folder, progress, split, title)
    changes, notes = Changes(), contents.notes
    wording, addresses = Wording(notes), set(contents.addresses)
    fitting, attacks = Fitting(source, wording, recipe), Attacks(wording.text)
    own = {
        str(free_name(PurePosixPath(name), addresses)): text
        for name, text in (fitting.pages | BACK_PAGES).items()
    }
    plan_site(changes, folder, contents, own)
    changes.write(folder / RECORD, record_of(contents, source, folder, split, title).text)
    for name, text in fitting.rules.items():
        changes.write(folder / name, text)
    rules = folder / RULEBOOK
    changes.write(rules, f"{changes.read(rules)}{attacks.rules}")
    plan_frame(changes, folder)
    require_new(changes)
    done, advice = [*fitting.done(), *attacks.done()], [*fitting.advice(folder), *attacks.advice()]
    return changes, Imported(notes, done, advice)


def plan_site(changes: Changes, folder: Path, contents: Contents, own: dict[str, str]) -> None:
    """The least that builds. The book's `own` pages follow the source's."""
    for name in contents.files:
        contents.plan_file(changes, folder / "docs", name)
    for name, text in (contents.pages | own).items():
        changes.write(folder / "docs" / name, text)
    changes.write(folder / "mkdocs.yml", _config(contents, [*contents.nav, *own]))
    rulebook = (STARTER / "rules" / "rulebook.toml").read_text(encoding="utf-8")
    attributes = re.match(r"(?s).*?\[attributes\].*?\n(?=\n)", rulebook)
    assert attributes  # the example's mechanic comes after them
    changes.write(folder / RULEBOOK, attributes[0])


def _config(contents: Contents, nav: list[Item]) -> str:
    starter = (STARTER / "mkdocs.yml").read_text(encoding="utf-8")
    notes = contents.notes
    about = {
        "site_name": contents.title,
        "site_description": plain_words(notes.jekyll.get("description")),
        "copyright": html.escape(plain_words(notes.jekyll.get("footer_content")), quote=False),
    }
    parts = [as_yaml({key: value for key, value in about.items() if value})]
    parts.append(starter[starter.index("theme:") : starter.index("nav:")].rstrip() + "\n")
    if notes.listing.breaks_lines:
        parts.append("# As in Obsidian, a new line stays one.\nmarkdown_extensions:\n  - nl2br\n")
    if any(name.startswith("templates/") for name in (*contents.files, *contents.pages)):
        parts.append("exclude_docs: |\n  !/templates/\n")  # MkDocs would pass that folder over
    parts.append(as_yaml({"nav": nav}))
    if unlisted := contents.unlisted:
        parts.append(NOT_IN_NAV + patterns(unlisted))
    return "\n".join(parts)


def as_yaml(value: dict[str, Any]) -> str:
    return yaml.dump(value, Dumper=_Indented, allow_unicode=True, sort_keys=False, width=1000)


def patterns(pages: list[str]) -> str:
    names = (re.sub(r"[\[\]*?\\]", r"\\\g<0>", page) for page in pages)
    return "".join(f"  /{name}\n" for name in sorted(names))
