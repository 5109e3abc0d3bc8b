"""Reading a book's pages as a build does, without drawing or writing anything."""

import logging

from mkdocs.exceptions import BuildError

from rulepress.errors import RulepressError
from rulepress_macros.build.draft import Draft
from rulepress_macros.cli.running import load_site, plugin_of
from rulepress_macros.pages.tables.book import Rolls


def read_book(listener: logging.Handler | None = None) -> Rolls:
    """Warnings go to `listener`. Without one they are left for `check` to report."""
    config = load_site(listener)
    if listener is None:
        logging.getLogger("mkdocs").setLevel(logging.ERROR)
    plugin = plugin_of(config)
    plugin.config.pdfs = False
    config.plugins.on_startup(command="build", dirty=False)
    try:
        Draft(config)
    except BuildError as error:
        raise RulepressError(error.message) from None
    finally:
        config.plugins.on_shutdown()
    return plugin.rolls
