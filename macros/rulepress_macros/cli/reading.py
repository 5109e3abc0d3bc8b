"""Reading a book's pages as a build does, and stopping before anything is drawn or written."""

import logging
import tempfile
from contextlib import suppress
from typing import Any

from mkdocs.commands.build import build
from mkdocs.config.base import LegacyConfig
from mkdocs.exceptions import Abort
from mkdocs.plugins import BasePlugin, event_priority

from rulepress.errors import RulepressError
from rulepress_macros.cli.running import load_site
from rulepress_macros.pages.rolls.book import Rolls
from rulepress_macros.plugin import RulepressPlugin


class _PagesAreReadError(Exception):
    """MkDocs has no other way to end a build early."""


class _Stop(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    @event_priority(-100)
    def on_env(self, env: Any, /, **_: Any) -> None:
        raise _PagesAreReadError


def read_book() -> Rolls:
    """Errors are printed. Warnings are left to `check`."""
    with tempfile.TemporaryDirectory() as scratch:
        config = load_site(site_dir=scratch, strict=False)
        logging.getLogger("mkdocs").setLevel(logging.ERROR)
        plugin = config.plugins["rulepress"]
        assert isinstance(plugin, RulepressPlugin)
        plugin.config.pdfs = False
        config.plugins["rulepress/stop"] = _Stop()
        config.plugins.on_startup(command="build", dirty=False)
        try:
            with suppress(_PagesAreReadError):
                build(config)
        except Abort:
            raise RulepressError("Fix the problems above, and run this again.") from None
        finally:
            config.plugins.on_shutdown()
    return plugin.rolls
