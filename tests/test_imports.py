"""Imports run one way: between files, and between the layers that architecture.md names."""

import ast
import re
from graphlib import TopologicalSorter

import pytest

from tests.support.sites import ROOT

# A module belongs to the longest name that it starts with, and imports only from there or above.
LAYERS = [
    "rulepress.errors rulepress.diagnostics",
    "rulepress.text.numbers rulepress.history",
    "rulepress.dice",
    "rulepress.text",
    "rulepress.views.table",
    "rulepress.rules.bounds rulepress.rules.scores rulepress.rules.lookups",
    "rulepress.rules.sheet.fields",
    "rulepress.mechanics rulepress.prose rulepress.random_tables rulepress.entries",
    "rulepress.rules rulepress.text.draws",
    "rulepress.characters",
    "rulepress.boards",
    "rulepress.views",
    "rulepress.files rulepress.requests",
    "rulepress",
    "rulepress_macros.markup rulepress_macros.level_tables",
    "rulepress_macros.charts rulepress_macros.widgets",
    "rulepress_macros.pages",
    "rulepress_macros.paper rulepress_macros.sources",
    "rulepress_macros.site",
    "rulepress_macros.build",
    "rulepress_macros.macros",
    "rulepress_macros.plugin rulepress_macros.authoring",
    "rulepress_macros",
]


@pytest.fixture(scope="module")
def imports():
    """Each module's imports from our own packages, those inside functions included."""
    paths = {}
    for package in (ROOT / "rules_src" / "rulepress", ROOT / "macros" / "rulepress_macros"):
        for path in package.rglob("*.py"):
            parts = path.relative_to(package.parent).with_suffix("").parts
            paths[".".join(parts).removesuffix(".__init__")] = path
    found = {name: set() for name in paths}
    for name, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                found[name] |= {one.name for one in node.names} & paths.keys()
            elif isinstance(node, ast.ImportFrom):
                inner = (f"{node.module}.{one.name}" for one in node.names)
                found[name] |= {
                    one if one in paths else node.module for one in inner
                } & paths.keys()
    return found


def layer(module):
    names = {name: depth for depth, line in enumerate(LAYERS) for name in line.split()}
    return names[max((name for name in names if f"{module}.".startswith(f"{name}.")), key=len)]


def test_no_files_import_each_other_in_a_circle(imports):
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_no_layer_imports_a_later_one(imports):
    faults = [
        f"{module} imports {other}"
        for module, others in imports.items()
        for other in others
        if layer(other) > layer(module)
    ]
    assert not faults, "\n".join(faults)


def test_only_the_registry_names_a_kind_of_mechanic(imports):
    naming = {name for name, others in imports.items() if any(".kinds." in one for one in others)}
    assert naming == {"rulepress.mechanics.registry"}


def test_only_the_edge_knows_mkdocs_or_material():
    package = ROOT / "macros" / "rulepress_macros"
    importing = re.compile(r"^ *(?:from|import) (?:mkdocs|material)", re.M)
    knowing = {
        path.relative_to(package).parts[0]
        for path in package.rglob("*.py")
        if importing.search(path.read_text(encoding="utf-8"))
    }
    assert knowing == {"build", "cli", "plugin.py"}
