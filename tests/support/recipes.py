"""The games of the manual's page on characters, as books."""

from tests.support import sites


def write(name, folder):
    """Start the book that the manual calls barrows, lanterns or tides."""
    folder.mkdir(parents=True, exist_ok=True)
    sites.run(folder, "new", ".", "--recipe", name)
    return folder


def built(folder):
    sites.run(sites.without_pdfs(folder), "build", "--strict")
    return folder / "site"
