"""The YAML of Obsidian's Fantasy Statblocks plugin, as paragraphs that anyone can read."""

import re
from collections.abc import Iterator

import yaml
from markdown_it.token import Token

_LAYOUT = {"bestiary", "columnheight", "columns", "columnwidth", "dice", "forcecolumns", "layout"}


def paragraphs(fence: Token) -> list[str]:
    """In Markdown. There are none for other code, or for a monster that is kept elsewhere."""
    if fence.info.strip() != "statblock":
        return []
    text = fence.content
    try:
        if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(text)):
            return []  # aliases can repeat without end
        block = yaml.load(text, yaml.BaseLoader)  # every value stays as it was typed
    except (yaml.YAMLError, RecursionError):
        return []
    if not isinstance(block, dict) or block.keys() & {"monster", "creature", "extends"}:
        return []
    shown = {key: value for key, value in block.items() if key.lower() not in _LAYOUT and value}
    name = [f"**{shown.pop('name')}**"] if "name" in shown else []
    lists = {key: value for key, value in shown.items() if _is_of_entries(value)}
    figures = "; ".join(
        f"**{_label(key)}** {_words(value)}" for key, value in shown.items() if key not in lists
    )
    entries = (line for key, value in lists.items() for line in _section(key, value))
    return [line for line in (*name, figures, *entries) if line]


def _is_of_entries(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(one, dict) and "name" in one for one in value)


def _section(key: str, entries: list[object]) -> Iterator[str]:
    yield f"**{_label(key)}**"
    yield from map(_words, entries)


def _label(key: str) -> str:
    return key.upper() if len(key) <= 2 else re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", key).capitalize()


def _words(value: object) -> str:
    if isinstance(value, list):
        return (" " if _is_of_entries(value) else ", ").join(map(_words, value))
    if isinstance(value, dict) and "name" in value:
        rest = (_words(one) for key, one in value.items() if key != "name")
        return " ".join([f"*{_words(value['name']).rstrip('.')}:*", *rest])
    if isinstance(value, dict):
        return ", ".join(f"{_label(key)} {_words(one)}" for key, one in value.items())
    return " ".join(str(value).split())
