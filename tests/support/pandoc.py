"""Run as a module, it installs pandoc if the PATH has none that is new enough."""

import sys
from pathlib import Path

from rulepress_macros.sources.pandoc.program import OLDEST, version_of
from tests.support.installing import from_conda_forge, from_debian


def install():
    if version_of("pandoc") < OLDEST:
        from_debian("pandoc")
    if version_of("pandoc") < OLDEST:
        from_conda_forge("pandoc", Path(sys.prefix) / "pandoc")  # the Makefile puts it on the PATH


if __name__ == "__main__":
    install()
