"""What an import writes in mkdocs.yml."""

import html
import re
from collections.abc import Iterable
from typing import Any

import yaml

from rulepress_macros.authoring.importing.contents import Contents, plain_words
from rulepress_macros.authoring.importing.navigation import Item
from rulepress_macros.authoring.new import STARTER

_REASONS = {
    "exclude_docs": "MkDocs would pass over a folder of this name.",
    "not_in_nav": "Published, though not in the menu.",
}


class _Indented(yaml.SafeDumper):
    """Lists are indented under their key, as people write mkdocs.yml."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow)


def config_of(contents: Contents, nav: list[Item]) -> str:
    starter = (STARTER / "mkdocs.yml").read_text(encoding="utf-8")
    notes = contents.notes
    about = {
        "site_name": contents.title,
        "site_description": plain_words(notes.jekyll.get("description")),
        "copyright": html.escape(plain_words(notes.jekyll.get("footer_content")), quote=False),
    }
    parts = [as_yaml({key: value for key, value in about.items() if value})]
    parts.append(starter[starter.index("theme:") : starter.index("nav:")].rstrip() + "\n")
    if notes.listing.breaks_lines:
        parts.append("# As in Obsidian, a new line stays one.\nmarkdown_extensions:\n  - nl2br\n")
    parts.append(as_yaml({"nav": nav}))
    return with_patterns("\n".join(parts), (*contents.files, *contents.pages), contents.unlisted)[0]


def as_yaml(value: dict[str, Any]) -> str:
    return yaml.dump(value, Dumper=_Indented, allow_unicode=True, sort_keys=False, width=1000)


def with_patterns(
    config: str, names: Iterable[str], unlisted: Iterable[str]
) -> tuple[str, list[str]]:
    """With what MkDocs must be told of these new files, and of the pages that the menu omits.

    Also gives what the author must add, where a setting is not written as a block of lines.
    """
    wanted = {
        "exclude_docs": {"!/templates/" for name in names if name.startswith("templates/")},
        "not_in_nav": {re.sub(r"[\[\]*?\\]", r"\\\g<0>", f"/{page}") for page in unlisted},
    }
    tasks: list[str] = []
    for key, patterns in wanted.items():
        if patterns and not re.search(rf"(?m)^{key}:", config):
            config += f"\n# {_REASONS[key]}\n{key}: |\n"
        block = re.search(rf"(?m)^{key}: *\|-? *\n(?P<lines>(?:(?P<indent> +).*\n)*)", config)
        if not block:
            tasks += (f"Add {one} to {key} in mkdocs.yml, unless it is there." for one in patterns)
            continue
        missing = sorted(patterns.difference(map(str.strip, block["lines"].split("\n"))))
        lines = "".join(f"{block['indent'] or '  '}{one}\n" for one in missing)
        config = config[: block.end()] + lines + config[block.end() :]
    return config, sorted(tasks)
