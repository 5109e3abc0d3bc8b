"""Disks that take two spellings for one name, and commands that stop at any line."""

import io
import os
import sys
import unicodedata
from contextlib import contextmanager
from pathlib import Path

from rulepress_macros import authoring

_LIST = os.listdir
_TAKING_A_PATH = (
    "stat",
    "lstat",
    "unlink",
    "mkdir",
    "rmdir",
    "listdir",
    "scandir",
    "access",
    "chmod",
)


def ignore_spelling(monkeypatch, root, *, decomposes=False):
    """Below `root`, case and the form of accents do not count, as on a Mac.

    Its older disks also store every accent decomposed.
    """

    def decomposed(name):
        return unicodedata.normalize("NFD", name)

    def as_stored(name):
        return decomposed(name) if decomposes else name

    def is_ours(path):
        return isinstance(path, str | Path) and Path(path).is_relative_to(root)

    def real(path):
        if not is_ours(path):
            return path
        found = root
        for part in Path(path).relative_to(root).parts:
            try:
                names = {decomposed(name).lower(): name for name in _LIST(found)}
            except OSError:
                names = {}
            found /= names.get(decomposed(part).lower(), as_stored(part))
        return found

    def redirect(owner, name):
        usual = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda path, *a, **k: usual(real(path), *a, **k))

    def replace(source, target, usual=os.replace):
        source, taken = real(source), real(target)
        usual(source, taken.with_name(as_stored(target.name)) if source == taken else taken)

    for name in _TAKING_A_PATH:
        redirect(os, name)
    for owner in (io, sys.modules["builtins"]):
        redirect(owner, "open")
    monkeypatch.setattr(os, "replace", replace)


@contextmanager
def at_each_line(act):
    """Calls `act` with a running count before each line that runs in `authoring`."""
    folder, count, usual = str(Path(authoring.__file__).parent), 0, sys.gettrace()

    def trace(frame, event, _):
        nonlocal count
        if not frame.f_code.co_filename.startswith(folder):
            return None
        if event == "line":
            count += 1
            act(count)
        return trace

    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(usual)
