"""Giving tables to `rulepress add`, and seeing what it did."""

from rulepress.files import load_rulebook
from tests.support import sites


def add(folder, content, *flags, name="cutpurse.csv", status=0):
    """A refusal must leave every file as it was."""
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    before = contents(folder)
    output = sites.run(folder, "add", name, *flags, status=status)
    assert not status or contents(folder) == before
    return output


def added(folder, key="cutpurse"):
    return load_rulebook(folder / "rules").classes[key]


def contents(folder):
    """Each file's bytes, and False for each folder."""
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }
