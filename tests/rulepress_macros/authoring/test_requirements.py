"""`rulepress pin`. tests/test_installing.py installs the wheel and publishes with it."""

import zipfile
from importlib.metadata import version

import pytest

from rulepress_macros.authoring.dependencies import WORKFLOW_PYTHON, installed_versions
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
    wheel = path.read_text(encoding="utf-8-sig").removeprefix(mine).partition("\n")[0]
    assert "rulepress_macros/vendor/scripts/main.js" in zipfile.ZipFile(tmp_path / wheel).namelist()
    assert old.exists() == (old.name not in earlier)
    assert "already" in sites.run(tmp_path, "pin")


def test_outside_a_book_nothing_is_written(tmp_path):
    assert "no mkdocs.yml here" in sites.run(tmp_path, "pin", status=1)
    assert not list(tmp_path.iterdir())


def test_versions_are_renewed_around_the_authors_lines(starter):
    path = starter / "requirements.txt"
    numpy = f"numpy=={version('numpy')}  # rulepress pin\n"
    sites.edit(path, numpy, "numpy==1.0  # rulepress pin\nmine>=2\ngone==1  # rulepress pin\n")
    sites.write(path, path.read_text(encoding="utf-8") + "MkDocs_Material<11  # my choice")
    sites.run(starter, "pin")
    text = path.read_text(encoding="utf-8")
    assert numpy in text and "\nmine>=2\nMkDocs_Material<11  # my choice\n" in text
    assert not [one for one in ("numpy==1.0", "gone", "mkdocs-material==", "pytest") if one in text]
    assert "already" in sites.run(starter, "pin")


def test_versions_are_for_the_workflow_whatever_system_this_is(starter, tmp_path, monkeypatch):
    needs = [
        "Some_Tool[fast]",
        "windows-only; sys_platform == 'win32'",
        "old-python-only; python_version < '3.13'",
        "new-python-only; python_version >= '3.13'",
        "absent; sys_platform == 'linux'",
        "too-new",
        "unasked; extra == 'dev'",
    ]
    packages = {
        "top": "".join(f"Requires-Dist: {one}\n" for one in needs),
        "some_tool": "Requires-Dist: engine; extra == 'fast'\n",
        "engine": "Requires-Dist: some-tool\n",
        "too_new": "Requires-Python: >=3.14\n",
        **dict.fromkeys(("windows_only", "old_python_only", "new_python_only", "unasked"), ""),
    }
    for name, more in packages.items():
        about = f"Name: {name}\nVersion: 1.2+local\n{more}"
        sites.write(tmp_path / f"{name}-1.2.dist-info" / "METADATA", about)
    monkeypatch.syspath_prepend(tmp_path)
    assert installed_versions("top") == {
        "some-tool": "1.2",
        "engine": "1.2",
        "new-python-only": "1.2",
    }
    workflow = (starter / ".github/workflows/pages.yml").read_text(encoding="utf-8")
    assert f'python-version: "{WORKFLOW_PYTHON}"' in workflow
