"""Plans the rulebook that an author's source becomes."""

import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.importing.adapting import free_name
from rulepress_macros.authoring.importing.attacks import Attacks
from rulepress_macros.authoring.importing.config import config_of
from rulepress_macros.authoring.importing.contents import Contents, read_contents
from rulepress_macros.authoring.importing.listing import listed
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


def plan_book(
    folder: Path,
    source: Path,
    progress: Callable[[str], None],
    recipe: Recipe | None = None,
    split: str = "auto",
) -> tuple[Changes, Imported]:
    title = title_of(folder)
    with listed(source, folder) as listing:
        contents = read_contents(listing, progress, split, title)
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
    changes.write(folder / "mkdocs.yml", config_of(contents, [*contents.nav, *own]))
    rulebook = (STARTER / "rules" / "rulebook.toml").read_text(encoding="utf-8")
    attributes = re.match(r"(?s).*?\[attributes\].*?\n(?=\n)", rulebook)
    assert attributes  # the example's mechanic comes after them
    changes.write(folder / RULEBOOK, attributes[0])
