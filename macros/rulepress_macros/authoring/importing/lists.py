"""An import declares the lists that it finds, and gives each a page in the menu."""

import json
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import yaml

from rulepress.rules.hit_points import counts_dice
from rulepress.text.numbers import counted, first_few, listed, number
from rulepress_macros.authoring.changes import Changes
from rulepress_macros.authoring.importing.adapting import free_name
from rulepress_macros.authoring.importing.book import BACK_PAGES
from rulepress_macros.authoring.importing.config import as_yaml
from rulepress_macros.authoring.list_offers import declaration_lines
from rulepress_macros.authoring.recipes import RULEBOOK
from rulepress_macros.pages.entries.hit_point_fields import as_declared, text_of
from rulepress_macros.pages.entries.lists import Lists
from rulepress_macros.pages.entries.unprinted import withheld_labels

_SECTION = "Lists"
_COMMENT = "# The lists that the pages make. Rename one, choose its columns, or declare another."


def plan_lists(changes: Changes, folder: Path, lists: Lists) -> None:
    """Adds to the plan of a book that has been read, since only that shows its entries."""
    if not lists.declared:
        return
    docs = folder / "docs"
    planned = (path.relative_to(docs) for path in changes.paths if path.is_relative_to(docs))
    addresses = {Path(path.parts[0]).stem.casefold() for path in planned}
    # Under its plain name, a page would draw the links that were meant for the author's own.
    pages = {
        key: free_name(PurePosixPath(f"list-of-{key}.md"), addresses) for key in lists.declared
    }
    for key, path in pages.items():
        name, quoted = (json.dumps(one, ensure_ascii=False) for one in (f"lists.{key}.name", key))
        changes.write(docs / path, f"# {{{{ rule({name}) }}}}\n\n{{{{ entry_list({quoted}) }}}}\n")
    tables = ("\n".join(declaration_lines(*one)) for one in lists.declared.items())
    rules, config = folder / RULEBOOK, folder / "mkdocs.yml"
    changes.write(rules, f"{changes.read(rules)}\n{_COMMENT}\n" + "\n\n".join(tables) + "\n")
    changes.write(config, _with_section(changes.read(config) or "", [*map(str, pages.values())]))


def lists_made(lists: Lists) -> Iterator[str]:
    if sizes := [f"{one.name} ({number(len(one.entries))})" for one in lists.by_key.values()]:
        yield (
            f"Made {counted(len(sizes), 'list')}, under “{_SECTION}” in the menu: "
            f"{first_few(sizes)}. [lists] in {RULEBOOK} says what each holds."
        )


def hit_points_found(lists: Lists) -> Iterator[str]:
    for key, declared in lists.declared.items():
        if not (declared.hit_points or declared.hit_dice):
            continue
        entries = lists.by_key[key].entries
        known = sum(any(as_declared(one, declared)) for one in entries)
        labels = listed([f"“{one}”" for one in (declared.hit_points, declared.hit_dice) if one])
        yield (
            f"For the board’s fight, {number(known)} of the {number(len(entries))} in "
            f"“{declared.name}” take their hit points from {labels}."
        )
        if declared.hit_die:
            yield f"  Their Hit Dice are rolled on a {declared.hit_die}, which fits the averages."
        elif any(counts_dice(text_of(one, declared.hit_dice)) for one in entries):
            yield (
                f"  To roll their Hit Dice, name the die under [lists.{key}] in {RULEBOOK}, "
                'such as hit_die = "d8".'
            )


def fields_withheld(lists: Lists) -> Iterator[str]:
    for key, one in lists.by_key.items():
        if labels := withheld_labels(one.entries):
            yield (
                f"  “{one.name}” leaves out front matter that its pages do not print: "
                f"{first_few(labels)}. To publish a field, add it to columns under "
                f"[lists.{key}] in {RULEBOOK}."
            )


def _with_section(config: str, pages: list[str]) -> str:
    """After the author's pages, where a book has its indexes."""
    nav = yaml.safe_load(config)["nav"]
    at = len(nav) - len(BACK_PAGES)
    longer = [*nav[:at], {_SECTION: pages}, *nav[at:]]
    return config.replace(as_yaml({"nav": nav}), as_yaml({"nav": longer}))
