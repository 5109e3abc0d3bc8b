"""Running MkDocs from our own command."""

import logging
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, ConfigurationError
from yaml import MarkedYAMLError

from rulepress.diagnostics import Diagnostic, Weight
from rulepress.errors import RulepressError
from rulepress_macros.authoring.project import Project, find_config
from rulepress_macros.build.report import tell

if TYPE_CHECKING:
    from rulepress_macros.plugin import RulepressPlugin

_ROUTINE = (
    "Cleaning site directory",
    "Building documentation to directory",
    "Documentation built",
)
_A_DRAFT_IN_THE_MENU = "this file is excluded from the built site."


class _Echo(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if record.levelno >= logging.WARNING:
            click.echo(f"{record.levelname.title()}: {message}", err=True)
        elif not (message.startswith(_ROUTINE) or message.endswith(_A_DRAFT_IN_THE_MENU)):
            click.echo(message, err=True)


def listen(listener: logging.Handler | None = None) -> None:
    """From here on a build's messages are printed, or else given to `listener`."""
    logger = logging.getLogger("mkdocs")
    logger.setLevel(logging.INFO)
    logger.handlers = [listener or _Echo()]


def load_site(listener: logging.Handler | None = None, **overrides: Any) -> MkDocsConfig:
    listen(listener)
    try:
        config = load_config(str(find_config()), **overrides)
    except (Abort, ConfigurationError) as error:
        slip = error.__context__
        if isinstance(slip, MarkedYAMLError) and slip.problem_mark:
            advice = "Check the indentation, and put quotes round any text that holds a colon."
            line = slip.problem_mark.line + 1
            tell(Diagnostic(line, f"{slip.problem}.", advice, Weight.ERROR, find_config()))
        elif isinstance(error, ConfigurationError):
            tell(Diagnostic(None, str(error), "", Weight.ERROR, find_config()))
        raise RulepressError("Correct mkdocs.yml as shown above.") from None
    if "rulepress" not in config.plugins:
        raise RulepressError(
            "This site does not use Rulepress yet. Add rulepress to plugins in mkdocs.yml."
        )
    return config


def plugin_of(config: MkDocsConfig) -> "RulepressPlugin":
    return cast("RulepressPlugin", config.plugins["rulepress"])


def open_project() -> Project:
    return project_of(load_site())


def project_of(config: MkDocsConfig) -> Project:
    rules = Path(config.plugins["rulepress"].config["rules"])
    docs, site = (Path(os.path.relpath(folder)) for folder in (config.docs_dir, config.site_dir))
    return Project(find_config(), docs, rules, site)


def build_site(listener: logging.Handler | None = None, **overrides: Any) -> Path:
    return run_build(load_site(listener, **overrides))


def run_build(config: MkDocsConfig) -> Path:
    config.plugins.on_startup(command="build", dirty=False)
    try:
        build(config)
    except Abort as abort:
        if "strict mode" in abort.message:
            raise RulepressError(
                "The warnings above count as problems. Fix them and run this again."
            ) from None
        if abort.__context__ is None:  # ours, which counts the problems
            raise RulepressError(abort.message) from None
        raise click.exceptions.Exit(1) from None  # MkDocs has told the problem
    finally:
        config.plugins.on_shutdown()
    return Path(config.site_dir)
