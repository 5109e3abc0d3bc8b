"""`rulepress remove`: taking out a class, or a page that `add` made for a random table."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from rulepress.errors import RulepressError
from rulepress.files.document import read_document
from rulepress.text.numbers import counted
from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.classes.planning import shows_class
from rulepress_macros.authoring.classes.target_class import known_class, named_class
from rulepress_macros.authoring.project import Project
from rulepress_macros.authoring.random_page import is_page_called
from rulepress_macros.authoring.toml_sections import Sections
from rulepress_macros.authoring.unlinking import without_links, without_macros
from rulepress_macros.level_tables.names import plain, unused

COPIES = Path(".removed")


@dataclass
class _Removal:
    project: Project
    changes: Changes
    lines: list[str] = field(default_factory=list)

    def take_out_class(self, key: str) -> None:
        self.changes.delete(self.project.class_path(key))
        self._take_out_claims(key)
        others = self.project.class_texts(self.changes)
        for path, text in self.project.page_texts(self.changes).items():
            is_shared = any(shows_class(text, other) for other in others)
            is_home = path.parent == self.project.docs and path.stem in ("index", "README")
            is_named = plain(key) in (plain(path.stem), plain(path.parent.name))
            if is_named and shows_class(text, key) and not (is_shared or is_home):
                self.take_out_page(path)
        self.take_out_macros(key)

    def take_out_macros(self, key: str) -> None:
        obstacles = []
        for path, text in self.project.page_texts(self.changes).items():
            rest, stuck = without_macros(text, key)
            obstacles += [f"\n  {path}: line {number}: {line.strip()}" for number, line in stuck]
            if rest != text:
                self.changes.write(path, rest)
                self.lines.append(f"{path} loses its macros for {key}.")
        if obstacles:
            raise RulepressError(
                "Nothing was changed, because these lines use it among words of yours. "
                f"Rewrite them, and run this again:{''.join(obstacles)}"
            )

    def take_out_page(self, page: Path) -> None:
        self.changes.delete(page)
        self.lines += self.project.list_page(self.changes, page, listed=False)
        for path, text in self.project.page_texts(self.changes).items():
            rest = without_links(text, path.parent, page, self.project.docs)
            if rest != text:
                self.changes.write(path, rest)
                self.lines.append(f"{path} keeps only the words of its links to {page.name}.")

    def keep_copies(self, name: str) -> None:
        folder = COPIES / unused(name, (path.name for path in COPIES.glob("*")))
        for path in self.changes.overwritten:
            inside = (part for part in path.parts if part not in ("..", path.anchor))
            self.changes.keep_copy(path, folder.joinpath(*inside))
        self.lines.append(f"Copies of the old files go in {folder}.")

    def _take_out_claims(self, key: str) -> None:
        path = self.project.rules / "claims.toml"
        text = self.changes.read(path)
        if text is None or key.casefold() not in text.casefold():
            return
        try:
            read_document(path)
        except RulepressError as error:
            raise RulepressError(f"{path}: {error}") from None
        claims = Sections(text)
        about = [
            section
            for section in claims.under(("claims",))
            if str(section.body.get("class", "")).casefold() == key.casefold()
        ]
        if about:
            claims.all = [section for section in claims.all if section not in about]
            self.changes.write(path, claims.text)
            self.lines.append(f"{path} loses {counted(len(about), 'claim')} about {key}.")


def plan_removal(project: Project, changes: Changes, name: str) -> list[str]:
    """Returns the report's lines."""
    removal = _Removal(project, changes)
    name = re.sub(r"\.(toml|md|csv|xlsx)$", "", name)
    classes = [known_class(*pair) for pair in project.class_texts(changes).items()]
    try:
        key = named_class(name, classes).key
    except RulepressError:
        texts = project.page_texts(changes).items()
        if not (pages := [path for path, text in texts if is_page_called(path, text, name)]):
            raise
        key = pages[0].stem
        removal.take_out_page(pages[0])
        removal.take_out_macros(key)
    else:
        removal.take_out_class(key)
    removal.keep_copies(key)
    return [*removal.lines, ""]
