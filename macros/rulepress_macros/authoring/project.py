"""An author's site folder, as its mkdocs.yml lays it out."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from rulepress.diagnostics import Diagnostic
from rulepress.errors import RulepressError
from rulepress.files.folder import read_rules
from rulepress.files.shapes import SHAPES, json_schema
from rulepress_macros.authoring import navigation
from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.transaction import clear_litter


def plan_schemas(changes: Changes, rules: Path) -> None:
    for name, shape in SHAPES.items():
        schema = json.dumps(json_schema(shape), indent=2)
        changes.write(rules / "schemas" / f"{name}.json", f"{schema}\n")


def write_schemas(rules: Path) -> Path:
    changes = Changes()
    plan_schemas(changes, rules)
    changes.apply()
    return rules / "schemas"


def find_config() -> Path:
    for name in ("mkdocs.yml", "mkdocs.yaml"):
        if Path(name).is_file():
            return Path(name)
    raise RulepressError(
        "There is no mkdocs.yml here. Go into your rulebook’s folder, or start one with: "
        "rulepress new mybook"
    )


@dataclass(frozen=True)
class Project:
    config: Path
    docs: Path
    rules: Path
    site: Path

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One command at a time may plan and make changes to a book; the others wait."""
        name = hashlib.sha256(os.fsencode(self.config.resolve())).hexdigest()[:16]
        with FileLock(Path(tempfile.gettempdir()) / f"rulepress-{name}.lock"):
            for folder in (self.docs, self.rules):
                clear_litter(folder.rglob(".*"))
            clear_litter(self.config.parent.glob(".*"))
            yield

    def class_path(self, key: str) -> Path:
        return self.rules / "classes" / f"{key}.toml"

    def class_texts(self, changes: Changes) -> dict[str, str]:
        """Each class's file by its key, as the plan leaves it."""
        folder = self.rules / "classes"
        paths = {
            *folder.glob("[!.#]*.toml"),
            *(one for one in changes.paths if one.parent == folder),
        }
        return {
            path.stem: text for path in sorted(paths) if (text := changes.read(path)) is not None
        }

    def page_texts(self, changes: Changes) -> dict[Path, str]:
        """Each page as the plan leaves it. One that is not UTF-8 is for `check` to report."""
        pages = {}
        planned = (path for path in changes.paths if path.is_relative_to(self.docs))
        for path in sorted({*self.docs.rglob("*.md"), *planned}):
            with suppress(RulepressError, OSError):
                if path.suffix == ".md" and (text := changes.read(path)) is not None:
                    pages[path] = text
        return pages

    def list_page(self, changes: Changes, page: Path, *, listed: bool = True) -> list[str]:
        """Puts a page into nav, or takes it out. Returns what is left for the author to do."""
        edit = navigation.with_page if listed else navigation.without_page
        name = page.relative_to(self.docs).as_posix()
        edited = edit(changes.read(self.config) or "", name)
        if edited is None:
            task = f"Add {name} to" if listed else f"Take {name} out of"
            return [f"{task} nav in {self.config} yourself, since it has an unusual shape."]
        if edited != changes.read(self.config):
            changes.write(self.config, edited)
        return []

    @contextmanager
    def rehearsal(self, changes: Changes) -> Iterator[Path]:
        """A scratch copy of the rules folder as the plan leaves it."""
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(scratch)
            try:
                (copy / "classes").mkdir()
                for path in (*self.rules.glob("*.*"), *self.rules.glob("classes/*.*")):
                    if path.is_file():
                        shutil.copyfile(path, copy / path.relative_to(self.rules))
                changes.rehearse(self.rules, copy)
            except OSError as error:
                raise RulepressError(
                    f"The rules cannot be copied to {copy.parent} to try the changes: "
                    f"{error.strerror}. Nothing was changed."
                ) from None
            yield copy

    def require_loadable(self, changes: Changes) -> list[Diagnostic]:
        """Refuses a plan that would add a problem to the rules. Returns those that it leaves."""
        with self.rehearsal(changes) as copy:
            problems = [
                problem.within(self.rules / problem.file.relative_to(copy))
                for problem in read_rules(copy)[1]
                if problem.file and not problem.warning
            ]
        old = read_rules(self.rules)[1] if problems else []
        if new := [one for one in problems if one not in old or one.file in changes.paths]:
            lines = "".join(f"\n  {problem}" for problem in new)
            raise RulepressError(f"Nothing was changed, because the rules would not load:{lines}")
        return problems
