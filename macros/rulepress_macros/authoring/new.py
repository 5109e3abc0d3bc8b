"""`rulepress new`: a small rulebook to start from."""

import json
from importlib.metadata import distribution
from pathlib import Path

from rulepress.errors import RulepressError
from rulepress.files.shapes import SHAPES
from rulepress_macros.authoring.project import write_schemas, write_text

STARTER = Path(__file__).parent.parent / "starter"
EXAMPLE_CLASS = "scout"


def class_page(key: str) -> str:
    """The example's page suits any class, since a macro gives nothing for a part that is absent."""
    page = (STARTER / "docs" / f"{EXAMPLE_CLASS}.md").read_text(encoding="utf-8")
    return page.replace(f'"{EXAMPLE_CLASS}', f'"{key}')


def is_untouched_example(path: Path) -> bool:
    """A class of the author's own by the same name replaces the example rather than joining it."""
    example = STARTER / "rules" / "classes" / f"{EXAMPLE_CLASS}.toml"
    return path.read_bytes().splitlines() == example.read_bytes().splitlines()


def new_rulebook(folder: Path) -> None:
    files = {}
    for path in STARTER.rglob("*"):
        if path.is_file():
            # Packaging tools treat dot files specially, so the starter spells the dot out.
            name = path.relative_to(STARTER).as_posix().replace("dot-", ".")
            files[folder / name] = path.read_text(encoding="utf-8")
    title = folder.resolve().name.replace("-", " ").replace("_", " ").title()
    config = folder / "mkdocs.yml"
    files[config] = files[config].replace("My Rulebook", json.dumps(title, ensure_ascii=False))
    files[folder / "requirements.txt"] = _requirement()
    schemas = [folder / "rules" / "schemas" / f"{name}.json" for name in SHAPES]
    if taken := [str(path) for path in (*files, *schemas) if path.exists()]:
        raise RulepressError(
            f"{taken[0]} exists already, so nothing was written. Choose a new folder."
        )
    for path, text in files.items():
        write_text(path, text)
    write_schemas(folder / "rules")


def _requirement() -> str:
    """The workflow installs Rulepress from where this copy came, since no index has it."""
    installed = distribution("rulepress")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if "vcs_info" in origin and origin["url"].startswith("https://"):
        return f"rulepress @ git+{origin['url']}@{origin['vcs_info']['commit_id']}\n"
    return (
        "# What the GitHub Pages workflow installs. Put this wheel beside this file, or\n"
        "# replace the line with: rulepress @ git+<the address of Rulepress's repository>\n"
        f"./rulepress-{installed.version}-py3-none-any.whl\n"
    )
