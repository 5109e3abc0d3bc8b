"""The manual's recipes for core rolls, as one folder of rules."""

import re

from tests.support import sites


def write_rules(book):
    """Blocks with one title make one file."""
    page = (sites.ROOT / "docs" / "authors" / "recipes.md").read_text(encoding="utf-8")
    files = {}
    for name, text in re.findall(r'```toml title="(.*?)"\n(.*?)```', page, re.DOTALL):
        start = "" if text.startswith("format") else "format = 1\n"
        files[name] = files.get(name, start) + text
    for name, text in files.items():
        sites.write(book / name, text)
    return book / "rules"
