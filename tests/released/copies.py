"""The frozen books, copied to where a test may build them."""

import shutil
from pathlib import Path

from tests.support import sites

BOOKS = Path(__file__).parent / "books"


def copy_of(name, folder):
    return shutil.copytree(BOOKS / name, folder / name)


def configure(folder, options, rest=""):
    """Write mkdocs.yml with these plugin options, which are YAML on one line."""
    plugins = f"plugins:\n  - search\n  - rulepress: {{{options}}}\n"
    sites.write(folder / "mkdocs.yml", f"site_name: Old\ntheme:\n  name: material\n{plugins}{rest}")


def burglar_site(folder, page):
    """The released rules, built with one page of the test's own, called burglar."""
    book = copy_of("burglar", folder)
    configure(book, "pdfs: false")
    sites.write(book / "docs" / "index.md", "# Home")
    sites.write(book / "docs" / "burglar.md", page)
    sites.run(book, "build", "--strict")
    return book / "site"
