"""`rulepress new`: a small rulebook to start from."""

import json
from pathlib import Path
from string import capwords

from rulepress.errors import RulepressError
from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.project import plan_schemas
from rulepress_macros.authoring.recipe_files import example_files
from rulepress_macros.authoring.recipes import Recipe
from rulepress_macros.authoring.requirements import plan_requirements

STARTER = Path(__file__).parent.parent / "starter"
EXAMPLE_CLASS = "scout"
_EXAMPLE = ("docs", "rules", "mkdocs.yml")


def class_page(key: str) -> str:
    """The example's page suits any class, since a macro gives nothing for a part that is absent."""
    page = (STARTER / "docs" / f"{EXAMPLE_CLASS}.md").read_text(encoding="utf-8")
    return page.replace(f'"{EXAMPLE_CLASS}', f'"{key}')


def is_untouched_example(path: Path) -> bool:
    """A class of the author's own by the same name replaces the example rather than joining it."""
    example = STARTER / "rules" / "classes" / f"{EXAMPLE_CLASS}.toml"
    return path.read_bytes().splitlines() == example.read_bytes().splitlines()


def new_rulebook(folder: Path, recipe: Recipe | None = None) -> None:
    files = {
        path.as_posix(): (STARTER / path).read_text(encoding="utf-8")
        for path in _starter_files()
        if path.parts[0] in _EXAMPLE
    }
    changes, title = Changes(), json.dumps(title_of(folder), ensure_ascii=False)
    for name, text in (_with_recipe(files, recipe) if recipe else files).items():
        changes.write(folder / name, text.replace("My Rulebook", title))
    plan_frame(changes, folder)
    write_new(changes)


def title_of(folder: Path) -> str:
    return capwords(folder.resolve().name.replace("-", " ").replace("_", " "))


def plan_frame(changes: Changes, folder: Path) -> None:
    """What every book has, whatever its pages and rules."""
    for path in _starter_files():
        if path.parts[0] not in _EXAMPLE:
            # Packaging tools treat dot files specially, so the starter spells the dot out.
            changes.copy(STARTER / path, folder / path.as_posix().replace("dot-", "."))
    plan_requirements(changes, folder)
    plan_schemas(changes, folder / "rules")


def write_new(changes: Changes) -> None:
    require_new(changes)
    changes.apply()


def require_new(changes: Changes) -> None:
    if taken := changes.overwritten:
        raise RulepressError(
            f"{taken[0]} exists already, so nothing was written. Choose a new folder."
        )


def _with_recipe(starter: dict[str, str], recipe: Recipe) -> dict[str, str]:
    """Of the example, only its settings and its page for printing remain."""
    files = example_files(recipe) | {"docs/print.md": starter["docs/print.md"]}
    pages = [name.removeprefix("docs/") for name in files if name.startswith("docs/")]
    settings, _, _ = starter["mkdocs.yml"].partition("nav:")
    return files | {"mkdocs.yml": f"{settings}nav:\n" + "".join(f"  - {one}\n" for one in pages)}


def _starter_files() -> list[Path]:
    return sorted(path.relative_to(STARTER) for path in STARTER.rglob("*") if path.is_file())
