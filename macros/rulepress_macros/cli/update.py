"""`rulepress update`."""

from pathlib import Path

import click

from rulepress_macros.cli.new import SPLITS
from rulepress_macros.cli.rulebook import dry_run_option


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
    from rulepress_macros.authoring.updating.choices import Choices
    from rulepress_macros.authoring.updating.planning import compare_with_source, plan_update
    from rulepress_macros.authoring.updating.report import report
    from rulepress_macros.build.report import Progress
    from rulepress_macros.cli.reading import read_planned
    from rulepress_macros.cli.reporting import Report
    from rulepress_macros.cli.running import load_site, project_of

    if keep and not pages:
        raise click.UsageError("Name the pages to keep, as in: rulepress update --keep combat.md")
    if pages and keep == replace:
        raise click.UsageError(
            "Give either --keep or --replace with a page’s name. To name the source, use --from."
        )
    config = load_site(Report())
    project = project_of(config)
    names = (one.relative_to(project.docs) if project.docs in one.parents else one for one in pages)
    choices = Choices(replace, keep, frozenset(name.as_posix() for name in names))
    patterns = [one for one in (config.draft_docs, config.exclude_docs) if one]

    def is_excluded(page: str) -> bool:
        return any(one.match_file(page) for one in patterns)

    with project.locked():
        plan = plan_update(project, source, split, choices, is_excluded, Progress())
        left_behind = compare_with_source(plan, read_planned)
        plan.changes.require_writable()
        if not dry_run:
            plan.apply()
    click.echo("\n".join(report(plan, left_behind, dry_run=dry_run)))
