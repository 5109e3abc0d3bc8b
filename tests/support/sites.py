"""Making, editing, building and serving sites through the real command line."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from urllib.request import urlopen

from click.testing import CliRunner

from rulepress.files import BUNDLED_RULES
from rulepress_macros.cli import main

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
BIN = Path(sys.executable).parent
AWKWARD = "<b>Thief</b> | {{ 7*7 }} *x* $5"
QUIET = os.environ | {"NO_MKDOCS_2_WARNING": "1"}


def run(folder, *arguments, status=0):
    """Run `rulepress` in this process and return all that it printed."""
    with chdir(folder):
        result = CliRunner().invoke(main, [str(one) for one in arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    assert "Traceback" not in result.output
    return result.output


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def without_pdfs(folder):
    config = folder / "mkdocs.yml"
    if "- rulepress:\n" not in config.read_text(encoding="utf-8"):
        edit(config, "- rulepress\n", "- rulepress:\n")
    edit(config, "- rulepress:\n", "- rulepress:\n      pdfs: false\n")
    return folder


def bundled_copy(folder):
    shutil.copytree(ROOT / "docs", folder / "docs")
    shutil.copytree(BUNDLED_RULES, folder / "rules")
    shutil.copy(ROOT / "mkdocs.yml", folder)
    edit(folder / "mkdocs.yml", "rules_src/rulepress/data", "rules")
    return folder


def starter(folder):
    run(folder.parent, "new", folder.name)
    return folder


def without_bestiary(folder):
    """For tests that need the starter to be of a certain length."""
    (folder / "docs/bestiary.md").unlink()
    edit(folder / "mkdocs.yml", "  - bestiary.md\n", "")
    rules = folder / "rules/rulebook.toml"
    write(rules, rules.read_text(encoding="utf-8").partition("[lists.")[0])
    return folder


def fetch(address):
    with urlopen(address, timeout=60) as response:
        return response.read()


def wait_for(address, text, seconds=90):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError):
            if text.encode() in (content := fetch(address)):
                return content.decode()
        time.sleep(0.03)
    raise AssertionError(f"{address} never showed {text!r}")


@contextmanager
def serving(folder, program="rulepress"):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with (folder / "serve.log").open("wb") as log:
        place = ["--port", str(port)] if program == "rulepress" else ["-a", f"127.0.0.1:{port}"]
        command = [BIN / program, "serve", *place]
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        try:
            address = f"http://127.0.0.1:{port}/"
            wait_for(address, "<html")
            yield address
        finally:
            process.terminate()
            process.wait()


def word_file(markdown):
    command = ["pandoc", "--to=docx", "--output=-"]
    return subprocess.run(command, input=markdown.encode(), capture_output=True, check=True).stdout
