"""Rulepress works away from its checkout, installed from a wheel and from a Git address."""

import os
import shutil
import site
import subprocess
import sys

import pytest

from tests.support import sites

# Any use of the network or of a default encoding is an error.
STRICT = """
import socket, sys, warnings
def refuse(*arguments): raise SystemExit("the network was used")
socket.socket.connect = socket.getaddrinfo = refuse
warnings.filterwarnings("error", category=EncodingWarning, module="rulepress")
import rulepress, rulepress_macros.cli
assert "installed" in rulepress.__file__ and "installed" in rulepress_macros.__file__
rulepress_macros.cli.main()
"""


def call(*command, **options):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_builds_a_site_with_no_network_or_tools(origin, tmp_path):
    source = tmp_path / "source"
    for name in ("rules_src", "macros"):
        shutil.copytree(
            sites.ROOT / name,
            source / name,
            ignore=shutil.ignore_patterns("vendor", "node_modules", "__pycache__"),
        )
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(sites.ROOT / name, source)
    pip = [sys.executable, "-m", "pip"]
    if origin == "wheel":
        call(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, source)
        package = next(tmp_path.glob("*.whl"))
    else:
        for arguments in (["init"], ["add", "."], ["commit", "-m", "Source"]):
            call(
                "git",
                "-c",
                "user.name=Test",
                "-c",
                "user.email=test@example.invalid",
                *arguments,
                cwd=source,
            )
        package = f"git+{source.as_uri()}"
    call(*pip, "install", "--no-deps", "--target", tmp_path / "installed", package)
    shutil.rmtree(source)

    # -S skips the editable install's path hook; the dependencies are still borrowed from here.
    paths = os.pathsep.join([str(tmp_path / "installed"), *site.getsitepackages()])
    environment = {
        "PYTHONPATH": paths,
        "PATH": "",
        "HOME": os.environ["HOME"],
        "LC_ALL": "C",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONUTF8": "0",
    }
    rulepress = [sys.executable, "-S", "-X", "warn_default_encoding", "-c", STRICT]
    call(*rulepress, "new", "mybook", cwd=tmp_path, env=environment)
    folder = tmp_path / "mybook"
    call(*rulepress, "add", sites.FIXTURES / "cutpurse.csv", cwd=folder, env=environment)
    call(*rulepress, "build", "--strict", cwd=folder, env=environment)
    assert "Débutant" in (folder / "site" / "cutpurse" / "index.html").read_text(encoding="utf-8")
    assert (folder / ".github" / "workflows" / "pages.yml").is_file()
    built = {path.name for path in (folder / "site").rglob("*")}
    assert {"stdlib.bin", "module.bin", "python.bin", "cutpurse-sheet-a4.pdf"} <= built
