"""All that start-up asks of Pyodide's package installer, which the page never uses."""

from collections import UserString

# Objects, not plain strings, since JavaScript calls their __str__.
SITE_PACKAGES = UserString("/lib/site-packages")
DSO_DIR = UserString("/usr/lib")


def init_loaded_packages() -> None:
    """No package is preinstalled."""
