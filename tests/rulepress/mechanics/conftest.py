import pytest

from rulepress.files import load_rulebook
from tests.support import core_rolls, sites


@pytest.fixture(scope="session")
def cookbook(tmp_path_factory):
    return load_rulebook(core_rolls.write_rules(tmp_path_factory.mktemp("recipes")))


@pytest.fixture
def changed(tmp_path):
    """The recipes, with one passage of one file replaced."""

    def load(old, new, file="rulebook.toml"):
        rules = core_rolls.write_rules(tmp_path)
        (rules / "claims.toml").unlink()
        sites.edit(rules / file, old, new)
        return load_rulebook(rules)

    return load
