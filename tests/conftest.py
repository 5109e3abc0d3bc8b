import json
import shutil

import pytest
from hypothesis import settings

from rulepress.characters.character import sample_character
from rulepress.files import BUNDLED_RULES, load_rulebook
from tests.support import boards, fight, sites

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def expected():
    """The published tables, and odds that were found by enumeration."""
    return json.loads((sites.FIXTURES / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def book():
    return load_rulebook()


@pytest.fixture
def burglar(book):
    return sample_character(book, "burglar")


@pytest.fixture
def rules(tmp_path):
    """A copy of the bundled rules, to break."""
    return shutil.copytree(BUNDLED_RULES, tmp_path / "rules")


@pytest.fixture
def starter(tmp_path):
    return sites.starter(tmp_path / "mybook")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = sites.bundled_copy(tmp_path_factory.mktemp("bundled"))
    sites.run(folder, "build", "--strict")
    return folder / "site"


@pytest.fixture(scope="session")
def homebrew(tmp_path_factory):
    """An author's site: two classes from spreadsheets, one with an awkward name."""
    folder = sites.starter(tmp_path_factory.mktemp("homebrew") / "book")
    sites.run(
        folder,
        "add",
        sites.FIXTURES / "cutpurse.csv",
        "--save",
        "Poison,Rays",
        "--name",
        sites.AWKWARD,
    )
    sites.run(folder, "add", sites.FIXTURES / "hedge-witch.csv", "--hit-die", "d6")
    sites.run(folder, "add", sites.FIXTURES / "hedge-witch-saves.csv", "--save", "Curses,Spells")
    sites.run(folder, "build", "--strict")
    return folder / "site"


@pytest.fixture(scope="session")
def fight_site(tmp_path_factory):
    return fight.built(tmp_path_factory.mktemp("fight"))


@pytest.fixture(scope="session")
def board_site(tmp_path_factory):
    return boards.built(tmp_path_factory.mktemp("board") / "book")
