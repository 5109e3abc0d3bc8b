"""An author's site folder, as its mkdocs.yml lays it out."""

import hashlib
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import yaml
from filelock import FileLock

from rulepress.errors import RulepressError
from rulepress.files.document import read_text
from rulepress.files.shapes import SHAPES, json_schema
from rulepress_macros.authoring.changes import Changes

_BACK_PAGES = ("gm-screen.md", "print.md")


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")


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
            yield

    def add_to_navigation(self, page: str) -> bool:
        """Edits the text, so that comments and layout survive. False if nav is not a plain list."""
        text = read_text(self.config)
        root = yaml.compose(text)
        assert root is not None  # MkDocs has read it
        nav = next((value for key, value in root.value if key.value == "nav"), None)
        if nav is None:
            return True  # MkDocs then lists every page
        if not isinstance(nav, yaml.SequenceNode):
            return False
        if page in _scalars(nav):
            return True
        if nav.flow_style:
            return False
        lines = text.splitlines()
        # Classes go before the screen and the print page.
        following = next(
            (item for item in nav.value if set(_BACK_PAGES) & set(_scalars(item)[-1:])), None
        )
        at = following.start_mark.line if following else _last_line(nav) + 1
        lines.insert(at, f"{' ' * nav.start_mark.column}- {page}")
        write_text(self.config, "\n".join(lines) + "\n")
        return True


def _leaves(node: yaml.Node) -> list[yaml.Node]:
    if isinstance(node, yaml.ScalarNode):
        return [node]
    children = (
        [value for _, value in node.value] if isinstance(node, yaml.MappingNode) else node.value
    )
    return [leaf for child in children for leaf in _leaves(child)]


def _scalars(node: yaml.Node) -> list[str]:
    return [leaf.value for leaf in _leaves(node)]


def _last_line(node: yaml.Node) -> int:
    return int(_leaves(node)[-1].end_mark.line)
