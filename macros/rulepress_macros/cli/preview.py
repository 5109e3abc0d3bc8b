"""The server behind `rulepress serve`: MkDocs's own, and never stuck on a mistake."""

import posixpath
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer

from rulepress.diagnostics import Diagnostic, Weight
from rulepress.errors import RulepressError
from rulepress_macros.authoring.project import find_config
from rulepress_macros.build.lazy_site import LazySite
from rulepress_macros.cli.reporting import Report, grouped
from rulepress_macros.cli.running import load_site
from rulepress_macros.markup import element

_USUAL_ADDRESS = ("127.0.0.1", 8000)
_SECONDS_BETWEEN_LOOKS = 0.25
_MOST_WARNINGS_TOLD = 10
_WRAPPED = "white-space: pre-wrap; overflow-wrap: anywhere"
_STYLE = "font: 1.1rem/1.5 system-ui; max-width: 45rem; margin: 2rem auto; padding: 0 1rem"


def serve_site(port: int | None) -> None:
    path, config, report = find_config(), None, Report()
    try:
        config = load_site(report)
    except RulepressError:
        if not report.found.errors:
            raise  # it is no rulebook at all, rather than one with a slip
    address = (_USUAL_ADDRESS[0], port) if port else config.dev_addr if config else _USUAL_ADDRESS
    mount_path = urlsplit((config and config.site_url) or "/").path
    with tempfile.TemporaryDirectory(prefix="rulepress-", ignore_cleanup_errors=True) as scratch:
        server = _Preview(*address, Path(scratch), mount_path)
        try:
            server.watch(str(path))
            server.reread()
            with suppress(KeyboardInterrupt):
                server.serve()  # type: ignore[no-untyped-call]
        finally:
            server.shutdown()


class _Preview(LiveReloadServer):
    def __init__(self, host: str, port: int, scratch: Path, mount_path: str) -> None:
        super().__init__(self.reread, host, port, str(scratch), mount_path, _SECONDS_BETWEEN_LOOKS)
        self.error_handler = self._error_page
        self._scratch = scratch
        self._started: MkDocsConfig | None = None
        self._serving = False
        self._site: LazySite | None = None
        self._told: set[tuple[Path | None, str]] = set()

    def server_activate(self) -> None:
        super().server_activate()
        click.echo(f"Serving on {self.url}", err=True)

    def shutdown(self, wait: bool = False) -> None:
        super().shutdown(wait)
        if self._started:
            self._started.plugins.on_shutdown()

    def reread(self) -> None:
        """Each site has a folder of its own, so nothing of an earlier one can be served."""
        if self._site:
            self._site.abandon()
        if Path(self.root) != self._scratch:
            shutil.rmtree(self.root, ignore_errors=True)
        self.root = tempfile.mkdtemp(dir=self._scratch)
        report = Report()
        try:
            self._site = self._read(report)
        except (Exception, SystemExit) as error:  # settings and hooks can raise anything
            self._site = None
            if not report.found.errors:
                report.found.add(Diagnostic(None, _explained(error), "", Weight.ERROR))
            mistakes = [*map(str, report.found.errors)]
            Path(self.root, "index.html").write_text(_mistakes_page(mistakes), encoding="utf-8")
        self._tell(report)

    def _read(self, report: Report) -> LazySite:
        config = load_site(report, site_dir=self.root)
        config.site_url = self.url
        report.docs = Path(config.docs_dir)
        for path in {config.docs_dir, *config.watch} - set(self._watched_paths):
            self.watch(path)
        if not self._started:
            self._started = config
            config.plugins.on_startup(command="serve", dirty=False)
        site = LazySite(config)
        if not self._serving:
            self._serving = True
            config.plugins.on_serve(self, config=config, builder=self.builder)
        return site

    def _tell(self, report: Report) -> None:
        """A warning is told once, even if the lines above it move."""
        new = [one for one in report.found.warnings if (one.file, one.what) not in self._told]
        self._told = {(one.file, one.what) for one in report.found.warnings}
        for line in grouped(report.found.errors + (new if len(new) <= _MOST_WARNINGS_TOLD else [])):
            click.echo(line, err=True)
        if report.found.errors or new:
            click.echo(f"{report.counts()} For the whole list: rulepress check", err=True)
        else:
            click.echo("The site is up to date.", err=True)

    def _serve_request(self, environ: Any, start_response: Any) -> Iterable[bytes] | None:
        path = environ["PATH_INFO"].encode("latin-1").decode(errors="ignore")
        name = path.removeprefix(self.mount_path) + ("index.html" if path.endswith("/") else "")
        tried = None
        while (answer := super()._serve_request(environ, start_response)) is None:
            site = self._site
            if site is None and name.endswith(".html"):
                home = environ | {"PATH_INFO": self.mount_path}  # which tells of the mistake
                return super()._serve_request(home, start_response)
            if site is None or site is tried:
                break
            tried = site  # a save may replace it meanwhile, and then the new one is asked
            try:
                site.write(posixpath.normpath(name))
            except Exception as error:
                return self._failure(error, start_response)
        return answer

    def _failure(self, error: Exception, start_response: Any) -> list[bytes]:
        start_response("200 OK", [("Content-Type", "text/html")])
        page = _mistakes_page([_explained(error)]).encode()
        return [self._inject_js_into_html(page, self._visible_epoch)]  # type: ignore[no-untyped-call]

    def _error_page(self, code: int) -> bytes | None:
        page = Path(self.root, f"{code}.html")
        return page.read_bytes() if page.is_file() else None


def _explained(error: BaseException) -> str:
    if isinstance(error, RulepressError | click.ClickException | SystemExit):
        return str(error)
    return f"{type(error).__name__}: {error}"


def _mistakes_page(mistakes: list[str]) -> str:
    title = "Fix this, save, and the page will return"
    items = (element("li", mistake, style=_WRAPPED) for mistake in mistakes)
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", name="viewport", content="width=device-width"),
        element("meta", name="color-scheme", content="light dark"),
        element("title", title),
    )
    body = element("main", element("h1", title), element("ul", *items))
    return f"<!doctype html>{element('html', head, element('body', body, style=_STYLE), lang='en')}"
