"""From the manual's install line to a published book, in environments that start empty."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml
from playwright.sync_api import expect, sync_playwright

from tests.support import chromium, sites
from tests.support.server import Host

# Any use of the network or of a default encoding is an error.
STRICT = """
import socket, sys, warnings
def refuse(*arguments): raise SystemExit("the network was used")
socket.socket.connect = socket.getaddrinfo = refuse
warnings.filterwarnings("error", category=EncodingWarning, module="rulepress")
import rulepress, rulepress_macros.cli
assert rulepress.__file__.startswith(sys.prefix)
rulepress_macros.cli.main()
"""
PINNED = re.compile(r"^\S+==\S+", re.MULTILINE)
CONSTRAINTS = str(sites.ROOT / "constraints.txt")


def call(*command, **options):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def commit(folder):
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        call("git", *author, *arguments, cwd=folder)
    return folder


def install_as_the_manual_says(source, home):
    """Returns the Python of the tool's own environment."""
    manual = (sites.ROOT / "docs" / "authors" / "index.md").read_text(encoding="utf-8")
    _, *arguments, _ = shlex.split(re.search(r"^uv tool install .*", manual, re.MULTILINE)[0])
    settings = {"UV_TOOL_DIR": home, "UV_TOOL_BIN_DIR": home / "bin", "UV_PYTHON": sys.executable}
    environment = os.environ | settings | {"UV_CONSTRAINT": CONSTRAINTS}
    call(sites.BIN / "uv", *arguments, source, env=environment)
    assert "rulepress, version" in call(home / "bin" / "rulepress", "--version")
    return home / "rulepress" / "bin" / "python"


def strictly(python, folder, *arguments):
    """Runs `rulepress` with no network, no other programs and the poorest locale."""
    environment = {
        "PATH": "",
        "HOME": os.environ["HOME"],
        "LC_ALL": "C",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONUTF8": "0",
    }
    command = (python, "-X", "warn_default_encoding", "-c", STRICT, *arguments)
    return call(*command, cwd=folder, env=environment)


def wheel_of(book):
    return next(book.glob("*.whl"))


def package_files(wheel):
    return {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """Made by a Rulepress that came from a Git address. Both are gone by the time it is used."""
    folder = tmp_path_factory.mktemp("author")
    source = folder / "source"
    unbuilt = shutil.ignore_patterns("vendor", "node_modules", "__pycache__")
    for name in ("rules_src", "macros"):
        shutil.copytree(sites.ROOT / name, source / name, ignore=unbuilt)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(sites.ROOT / name, source)
    python = install_as_the_manual_says(f"git+{commit(source).as_uri()}", folder / "tools")
    shutil.rmtree(source)
    strictly(python, folder, "new", "mybook")
    strictly(python, folder / "mybook", "add", sites.FIXTURES / "cutpurse.csv")
    shutil.rmtree(folder / "tools")
    return folder / "mybook"


def run_workflow(checkout, runner):
    """Its own commands, with nothing installed but pip. Returns the folder that it uploads."""
    workflow = (checkout / ".github" / "workflows" / "pages.yml").read_text(encoding="utf-8")
    steps = yaml.safe_load(workflow)["jobs"]["publish"]["steps"]
    call(sys.executable, "-m", "venv", runner)
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {
        "PATH": os.pathsep.join([str(runner / "bin"), os.defpath]),
        "PIP_NO_COMPILE": "0",  # pip's odd way to say: do not compile, which halves the time
    }
    for step in steps:
        if "run" in step:
            call("bash", "-e", "-c", step["run"], cwd=checkout, env=environment)
    upload = next(step for step in steps if "upload-pages-artifact" in step.get("uses", ""))
    return checkout / upload["with"]["path"]


def test_a_new_book_pushed_as_it_is_publishes_and_rolls_under_a_sub_path(book, tmp_path):
    call("git", "clone", commit(book), tmp_path / "checkout")
    site = run_workflow(tmp_path / "checkout", tmp_path / "runner")
    installed = call(tmp_path / "runner" / "bin" / "pip", "freeze").lower().replace("_", "-")
    lines = (book / "requirements.txt").read_text(encoding="utf-8")
    assert sorted(PINNED.findall(installed)) == sorted(PINNED.findall(lines))
    with Host(site, "/mybook/") as host, sync_playwright() as playwright:
        page = chromium.launch(playwright).new_page()
        page.goto(host.url)
        page.get_by_role("link", name="Cutpurse", exact=True).first.click()
        expect(page.get_by_role("article")).to_contain_text("Débutant", timeout=45_000)
        page.get_by_role("button", name=re.compile("^Roll:")).first.click()
        expect(page.get_by_role("log").get_by_role("listitem")).to_have_count(1, timeout=45_000)
        assert sites.fetch(f"{host.url}print/cutpurse-sheet-a4.pdf").startswith(b"%PDF")


def test_a_copy_from_a_wheel_builds_with_no_network_and_hands_on_the_same_wheel(book, tmp_path):
    python = install_as_the_manual_says(wheel_of(book), tmp_path / "tools")
    strictly(python, tmp_path, "new", "second")
    strictly(python, tmp_path / "second", "build", "--strict")
    assert (tmp_path / "second" / "site" / "print" / "scout-sheet-a4.pdf").is_file()
    assert wheel_of(tmp_path / "second").read_bytes() == wheel_of(book).read_bytes()


def test_an_editable_copy_hands_on_the_same_files(book, starter):
    assert package_files(wheel_of(starter)) == package_files(wheel_of(book))
