"""Runs the pandoc that is on the PATH."""

import json
import re
import shutil
import subprocess
import sys
from functools import cache
from typing import Any

from rulepress.errors import RulepressError, excerpt

OLDEST = (2, 17)
MOST_SECONDS = 300
_INSTALLING = {
    "win32": "run “winget install --exact --id JohnMacFarlane.Pandoc”",
    "darwin": "run “brew install pandoc”",
}
_ON_LINUX = "install your system’s package of it, as with “sudo apt install pandoc”"


class PandocMissingError(RulepressError):
    """No file that needs pandoc can be read, so the import stops rather than leave them out."""


def parsed(content: bytes, kind: str, *options: str) -> dict[str, Any]:
    """Pandoc's tree, with its `blocks` and `meta`. `kind` is a format, such as docx."""
    # The sandbox keeps a document from reading any file or address.
    command = [_program(), "--sandbox", "--quiet", f"--from={kind}", "--to=json", *options]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=MOST_SECONDS)
        if done.returncode == 0:
            tree: dict[str, Any] = json.loads(done.stdout)
            return tree
    except subprocess.TimeoutExpired:
        raise RulepressError(
            f"pandoc did not finish reading it in {MOST_SECONDS} seconds. "
            "Save it as several smaller files."
        ) from None
    reason = " ".join(done.stderr.decode(errors="replace").split()) or f"error {done.returncode}"
    raise RulepressError(
        f"pandoc cannot read it, and says {excerpt(reason, 200)}. "
        "Open it in the program that made it, and save it again."
    )


def version_of(program: str) -> tuple[int, ...]:
    """Empty for one that does not run."""
    try:
        said = subprocess.run([program, "--version"], capture_output=True, timeout=60).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ()
    number = re.search(rb"\d+(?:\.\d+)+", said)
    return tuple(map(int, number[0].split(b"."))) if number else ()


def _program() -> str:
    return _checked(shutil.which("pandoc"))


@cache
def _checked(program: str | None) -> str:
    version = version_of(program) if program else ()
    if program and version >= OLDEST:
        return program
    needed, found = (".".join(map(str, one)) for one in (OLDEST, version))
    installer = "Get its installer from https://pandoc.org/installing.html"
    if version:  # the system's own package is what is too old
        raise PandocMissingError(
            f"Reading this source needs pandoc {needed} or later, and this computer has {found}. "
            f"{installer} and try again."
        )
    raise PandocMissingError(
        f"Reading this source needs the free program pandoc, which is not installed. {installer} "
        f"or {_INSTALLING.get(sys.platform, _ON_LINUX)}. Then try again in a new terminal."
    )
