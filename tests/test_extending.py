"""A new kind of mechanic, or a finder, is one file and one line, as architecture.md says."""

import os
import re
import shutil
import subprocess

from rulepress_macros.cli.reading import read_book
from rulepress_macros.pages import index
from tests.support import sites
from tests.support.reading import article, pdf_pages, rows, table_called, words

PAGE = """# Evens

{{ roller("parity", score=3) }}

{{ odds_table("parity") }}

{{ odds_chart("parity") }}
"""
CLAIM = """
[[claims]]
says = "Evens"
class = "scout"
task = "tracking.mud"
level = 1
score = 4
outcome = "even"
chance = "3/5"
"""


def example(folder):
    manual = (sites.ROOT / "docs" / "authors" / "architecture.md").read_text(encoding="utf-8")
    return re.search(rf'```python title="({folder}.*?)"\n(.*?)```', manual, re.DOTALL).groups()


def test_the_manuals_finder_fills_the_index_and_tells_the_author(starter, monkeypatch):
    finder = {}
    exec(example("pages/finders/")[1], finder)
    monkeypatch.setattr(index, "FINDERS", [*index.FINDERS, finder["find"]])
    sites.write(starter / "docs" / "plan.md", "# Plan\n\n- [x] Map\n- [ ] Name the *inn*")
    report = sites.run(sites.without_pdfs(starter), "check", status=1)
    assert "plan.md: line 4: “Name the inn” is still to do. Do it, and tick it." in report
    monkeypatch.chdir(starter)
    found = [(page.path, task.words) for page, task in read_book().all(finder["Task"])]
    assert found == [("plan.md", "Name the inn")]


def test_the_manuals_mechanic_gets_everything(starter, tmp_path):
    package = shutil.copytree(sites.ROOT / "rules_src", tmp_path / "source") / "rulepress"
    name, source = example("mechanics/")
    sites.write(package / name, source)
    sites.edit(package / "mechanics" / "registry.py", "    handful,", "    evens,\n    handful,")

    rules = starter / "rules"
    mechanic = '[mechanics.parity]\nkind = "evens"\nname = "Parity"\nsides = 5\n\n'
    sites.edit(rules / "rulebook.toml", "[attributes]", f"{mechanic}[attributes]")
    sites.edit(rules / "classes" / "scout.toml", '"task_roll"', '"parity"')
    sites.write(rules / "claims.toml", f"format = 1\n{CLAIM}")
    sites.write(starter / "docs" / "index.md", PAGE)
    environment = sites.QUIET | {"PYTHONPATH": os.fspath(package.parent)}
    for command in (["schema"], ["build", "--strict"]):
        subprocess.run(
            [sites.BIN / "rulepress", *command], cwd=starter, env=environment, check=True
        )

    page = article(starter / "site", "")
    assert "Even: 60% (3/5). Odd: 40% (2/5)." in words(page.output)
    assert rows(table_called(page, "Parity"))[:2] == [["3", "40%", "60%"], ["4", "60%", "40%"]]
    assert page.select_one(".rp-picture svg")
    assert '"evens"' in (rules / "schemas" / "rulebook.json").read_text(encoding="utf-8")
    booklet = "".join(pdf_pages(starter / "site" / "print" / "booklet-a4.pdf"))
    assert "340%60%460%40%" in booklet
