"""`rulepress update`."""

from collections.abc import Callable
from contextlib import chdir, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from rulepress.errors import RulepressError
from rulepress_macros.cli.new import SPLITS
from rulepress_macros.cli.rulebook import dry_run_option

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig

    from rulepress_macros.authoring.importing.contents import Contents
    from rulepress_macros.authoring.importing.left_behind import LeftBehind


@click.command()
@click.argument("pages", metavar="[PAGE]...", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--from",
    "source",
    metavar="SOURCE",
    type=click.Path(exists=True, path_type=Path),
    help="Where the source is now, if it has moved or has a new name. This is remembered.",
)
@click.option(
    "--replace",
    is_flag=True,
    help="Overwrite pages that you edited by hand: those named, or all that the source changed.",
)
@click.option("--keep", is_flag=True, help="Keep your own copy of the pages named.")
@click.option(
    "--split", metavar="LEVEL|none|auto", type=SPLITS, help="Split a long file anew, as `new` does."
)
@dry_run_option
def update(
    pages: tuple[Path, ...],
    source: Path | None,
    replace: bool,
    keep: bool,
    split: str | None,
    dry_run: bool,
) -> None:
    """Bring in what has changed in the file or folder that the book was made from.

    Your settings, rules, declarations and menu are kept, and so is any page that you edited by
    hand. A page that has become private in the source leaves the site.

    \b
    Examples:
      rulepress update --dry-run
      rulepress update
      rulepress update --from "../House rules (1).docx"
      rulepress update --replace combat.md
    """
    from rulepress_macros.authoring.importing.left_behind import REPORT
    from rulepress_macros.authoring.updating import report
    from rulepress_macros.authoring.updating.choices import Choices
    from rulepress_macros.authoring.updating.planning import plan_update
    from rulepress_macros.build.report import Progress
    from rulepress_macros.cli.reporting import Report
    from rulepress_macros.cli.running import load_site, project_of

    if (keep and not pages) or (pages and keep == replace):
        raise click.UsageError(
            "Give either --keep or --replace with a page’s name. To name the source, use --from."
        )
    config = load_site(Report())
    project = project_of(config)
    names = (one.relative_to(project.docs) if project.docs in one.parents else one for one in pages)
    choices = Choices(replace, keep, frozenset(name.as_posix() for name in names))
    with project.locked():
        plan = plan_update(project, source, split, choices, _exclusion(config), Progress())
        lines = [*report.changed_files(plan, project.config, dry_run=dry_run)]
        is_changed, source = bool(lines), Path(plan.after.source)
        left_behind = _leavings(plan.contents)
        if whole := left_behind.in_full():
            plan.changes.write(REPORT, whole)
        elif REPORT.exists():
            plan.changes.delete(REPORT)
        if not dry_run:
            plan.changes.apply()
            for name in plan.deleted:
                _remove_empty_folders(project.docs, Path(name))
    lines.insert(0, f"Read {source}." if is_changed else f"Read {source}. Nothing has changed.")
    lines += [*left_behind.in_brief(), *report.notices(plan), *report.later_download(source)]
    if dry_run:
        lines.append("\nThis was a dry run, so nothing was changed.")
    elif is_changed:
        lines.append("\nNext: rulepress check. Readers see the changes once you build and publish.")
    click.echo("\n".join(lines))


def _exclusion(config: "MkDocsConfig") -> Callable[[str], bool]:
    from rulepress_macros.pages.privacy import in_private_folder

    def text_of(name: str) -> str:
        path = Path(config.docs_dir, name)
        return path.read_text("utf-8-sig", "replace") if path.is_file() else ""

    patterns = [one for one in (config.draft_docs, config.exclude_docs) if one]
    return lambda name: (
        any(one.match_file(name) for one in patterns) or in_private_folder(name, text_of)
    )


def _leavings(contents: "Contents") -> "LeftBehind":
    """What was converted is compared with a scratch book, which has none of the author's edits."""
    from rulepress_macros.authoring.changes import Changes
    from rulepress_macros.authoring.importing.book import plan_site
    from rulepress_macros.authoring.importing.left_behind import LeftBehind
    from rulepress_macros.cli.reading import read_book

    if not contents.notes.book.originals:
        return LeftBehind(contents.notes, {})
    with TemporaryDirectory() as scratch:
        plan_site(changes := Changes(durable=False), Path(scratch), contents, {})
        changes.apply()
        with chdir(scratch):
            try:
                return LeftBehind(contents.notes, read_book().pages)
            except RulepressError as error:
                raise RulepressError(
                    f"Nothing was changed, since the source’s pages would not build:\n{error}"
                ) from None


def _remove_empty_folders(docs: Path, file: Path) -> None:
    for one in file.parents[:-1]:
        with suppress(OSError):
            (docs / one).rmdir()
