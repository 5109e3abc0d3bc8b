"""`rulepress pin`. tests/test_installing.py installs the wheel and publishes with it."""

import zipfile

import pytest

from tests.support import sites


@pytest.mark.parametrize(
    "earlier",
    [
        "./rulepress-0.0.1-py3-none-any.whl\n",
        "rulepress @ git+https://example.invalid/rulepress@1a2b3c\n",
        "Rulepress==0.0.1\n",
        "",
    ],
)
def test_only_the_line_for_rulepress_is_renewed(tmp_path, earlier):
    sites.write(tmp_path / "mkdocs.yml", "site_name: Mine\n")
    old = sites.write(tmp_path / "rulepress-0.0.1-py3-none-any.whl", "old")
    mine = "# rulepress needs these\nrulepress-extras\nmkdocs-redirects\n"
    path = tmp_path / "requirements.txt"
    path.write_bytes((mine + earlier).replace("\n", "\r\n").encode("utf-8-sig"))

    assert "Updated requirements.txt" in sites.run(tmp_path, "pin")
    wheel = path.read_text(encoding="utf-8-sig").removeprefix(mine).removesuffix("\n")
    assert "rulepress_macros/vendor/main.js" in zipfile.ZipFile(tmp_path / wheel).namelist()
    assert old.exists() == (old.name not in earlier)
    assert "already" in sites.run(tmp_path, "pin")


def test_outside_a_book_nothing_is_written(tmp_path):
    assert "no mkdocs.yml here" in sites.run(tmp_path, "pin", status=1)
    assert not list(tmp_path.iterdir())
