"""Random tables for tests: from a line of shorthand, or as a small book."""

from dataclasses import replace

from rulepress.random_tables.reading import read_table
from rulepress.random_tables.surroundings import Setting
from tests.support import sites

SETTINGS = """site_name: The Fens
theme: material
plugins:
  - search
  - rulepress:
      pdfs: false
      markdown: github
      find_tables: true
      find_dice: true
"""


def readings(rows, heading="", before="", **setting):
    """`rows` has ; between rows and | between cells."""
    grid = [row.split("|") for row in rows.split(";")]
    return read_table(grid, Setting(heading, (before,) if before else (), **setting), {})


def table(rows, name="Test", **setting):
    (reading,) = readings(rows, **setting)
    assert not reading.likely
    return replace(reading.table, name=name, key=name)


def book(folder, pages, rules=""):
    sites.write(folder / "mkdocs.yml", SETTINGS)
    sites.write(folder / "rules" / "rulebook.toml", f"format = 1\n{rules}")
    for name, text in pages.items():
        sites.write(folder / "docs" / name, text)
    return folder
