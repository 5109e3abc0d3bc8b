"""The manual's examples run, and say what the product says."""

import doctest
import re
import shlex

import pytest

from rulepress.files import load_rulebook
from rulepress_macros.macros import MACROS
from tests.support import sites
from tests.support.reading import squeezed

MANUAL = sites.ROOT / "docs" / "authors"


def blocks(page):
    return re.findall(
        r'```(\w+)(?: title="(.*?)")?\n(.*?)```',
        (MANUAL / page).read_text(encoding="utf-8"),
        re.DOTALL,
    )


@pytest.mark.parametrize("page", ["index.md", "dice.md"])
def test_console_sessions(page, tmp_path):
    folder, output = tmp_path, ""
    for language, name, text in blocks(page):
        if name or language == "csv":
            sites.write(folder / (name or "ranger.csv"), text)
        for line in text.splitlines() if language == "console" else ():
            if line.startswith("$ cd "):
                folder /= line.removeprefix("$ cd ")
            elif line.startswith("$ rulepress "):
                output = sites.run(folder, *shlex.split(line)[2:])
            else:
                assert squeezed(line) in squeezed(output)


def test_python_examples():
    result = doctest.testfile(str(MANUAL / "python.md"), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_the_rules_examples_make_a_site_with_the_adoption_example(starter):
    for path in (
        starter / "rules/classes/scout.toml",
        starter / "docs/gm-screen.md",
        starter / "docs/index.md",
    ):
        path.unlink()
    for _, name, text in (*blocks("rules.md"), *blocks("publishing.md")):
        sites.write(starter / name, text)
    page = starter / "docs" / "scout.md"
    sites.write(page, page.read_text(encoding="utf-8").replace("scout", "tinker"))
    assert len(load_rulebook(starter / "rules").claims) == 4
    assert "No problems" in sites.run(starter, "check")


def test_every_macro_is_documented_by_an_example_that_builds(tmp_path):
    examples = re.findall(r"`(\{\{ .*? \}\})`", (MANUAL / "macros.md").read_text(encoding="utf-8"))
    assert {re.search(r"\w+", example)[0] for example in examples} == set(MACROS)
    folder = sites.bundled_copy(tmp_path)
    sites.write(folder / "docs" / "gm-screen.md", "# Screen")
    lookup = "[lookups.modifier]\nrows = { 3-10 = 0, 11-18 = 1 }\n\n[figures]"
    sites.edit(folder / "rules" / "rulebook.toml", "[figures]", lookup)
    sites.write(
        folder / "docs" / "odds.md",
        "\n\n".join(["# All {#comparison}", "## Too {#sneaking}", *examples]),
    )
    assert "No problems" in sites.run(folder, "check")
