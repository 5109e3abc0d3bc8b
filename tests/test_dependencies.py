"""pyproject.toml declares the packages that the source imports or configures, and no others."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.sites import ROOT

OURS = {"rulepress": ROOT / "rules_src", "rulepress_macros": ROOT / "macros"}


def modules_used():
    """A Markdown extension is configured by a string that names its module."""
    for package, folder in OURS.items():
        for path in (folder / package).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                match node:
                    case ast.Import(names):
                        yield from (one.name for one in names)
                    case ast.ImportFrom(module):
                        yield module
                    case ast.Constant(str(text)) if text.startswith("pymdownx."):
                        yield text


def test_what_is_used_is_what_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = {canonicalize_name(Requirement(one).name) for one in project["dependencies"]}
    modules = {one.partition(".")[0] for one in modules_used()}
    providers = packages_distributions()
    others = modules - sys.stdlib_module_names - OURS.keys()
    assert {canonicalize_name(providers[module][0]) for module in others} == declared
