"""Reading a book's pages as a build does, without drawing or writing anything."""

from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.exceptions import MkDocsException

from rulepress.errors import RulepressError
from rulepress_macros.authoring.changes import Changes
from rulepress_macros.build.lazy_site import LazySite
from rulepress_macros.cli.reporting import Report, grouped
from rulepress_macros.cli.running import load_site, plugin_of
from rulepress_macros.pages.index import Index


@contextmanager
def read_planned(changes: Changes, folder: Path, report: Report | None = None) -> Iterator[Index]:
    """A book that is not yet written, from within a scratch copy of its folder."""
    with TemporaryDirectory() as copy:
        changes.rehearse(folder, Path(copy))
        with chdir(copy):
            yield read_book(report)


def read_book(report: Report | None = None) -> Index:
    """Without a `report`, warnings are left for `check` to tell."""
    report = report or Report()
    try:
        config = load_site(report)
        plugin = plugin_of(config)
        plugin.config.pdfs = False
        config.plugins.on_startup(command="build", dirty=False)
        try:
            LazySite(config)
        finally:
            config.plugins.on_shutdown()
    except (MkDocsException, RulepressError) as error:
        raise RulepressError("\n".join([*grouped(report.found.errors), str(error)])) from None
    return plugin.site.renderer.index
