"""The games of the manual's page on characters, as books."""

import re

from tests.support import sites

CONFIG = """site_name: {name}
theme:
  name: material
plugins:
  - search
  - rulepress:
      find_tables: true
"""


def write(name, folder):
    """Write the book that the manual calls barrows, lanterns or tides."""
    manual = (sites.ROOT / "docs/authors/characters.md").read_text(encoding="utf-8")
    for path, text in re.findall(rf'```\w+ title="{name}/(.*?)"\n(.*?)```', manual, re.DOTALL):
        sites.write(folder / path, text)
    sites.write(folder / "mkdocs.yml", CONFIG.format(name=name))
    return folder


def built(folder):
    sites.run(sites.without_pdfs(folder), "build", "--strict")
    return folder / "site"
