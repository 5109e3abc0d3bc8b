"""A creature as it is typed, in a `statblock` fence or in front matter."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import yaml

from rulepress.diagnostics import Diagnostic
from rulepress_macros.pages.reading.code import CODE
from rulepress_macros.pages.reading.front_matter import line_of
from rulepress_macros.pages.reading.source import WIKI_BAR
from rulepress_macros.pages.stat_blocks import keys

Creature = dict[str, Any]
"""Its values are text as it was typed, or lists and mappings of that."""

LANGUAGE = "statblock"
DEEPEST = 20
# The plugin allows a link without quotes, which YAML would take for a list.
_LINK = re.compile(r"!?(?:\[\[[^\[\]\n\"]+\]\]|\[[^\[\]\n\"]+\]\([^()\n\"]*\))")
_MARKS, _STAND_INS = "[]!,", "\ufde0\ufde1\ufde2\ufde3"
_HIDE, _SHOW = str.maketrans(_MARKS, _STAND_INS), str.maketrans(_STAND_INS, _MARKS)
_NOTE = re.compile(r"\[\[(?:[^|\]]*/)?([^|\]/]+)(?:\|[^\]]*)?\]\]")
_FIGURE = re.compile(r"[-+−d]?\d[-+−\d./d% ]*")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_FIX = 'Write name: value on each line, with "quotes" round a value that holds a colon.'


def from_fence(text: str) -> Creature | Diagnostic:
    """A fault's line counts from the fence's opening."""
    text = _LINK.sub(lambda link: link[0].translate(_HIDE), text.replace(WIKI_BAR, "|"))
    unread = "This stat block cannot be read, so it is shown as code."
    try:
        depth = 0
        for event in yaml.parse(text, _LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > DEEPEST or isinstance(event, yaml.AliasEvent):  # either can be endless
                fix = f'Put "quotes" round a value that begins with *. Nest under {DEEPEST} deep.'
                return Diagnostic(event.start_mark.line + 1 if event.start_mark else 0, unread, fix)
        typed = yaml.load(text, _LOADER) or {}
    except yaml.YAMLError as error:
        return Diagnostic(line_of(error) + 1, unread, _FIX)
    if not isinstance(typed, dict):
        return Diagnostic(0, unread, _FIX)
    creature: Creature = _tidied(typed)
    if link := _NOTE.fullmatch(as_text(creature.get("note", ""))):  # whose creature it shows
        creature["creature"] = link[1]
        del creature["note"]
    return creature


def from_front_matter(typed: Mapping[str, Any], file_name: str) -> Creature | None:
    if str(typed.get(LANGUAGE)).lower() != "true":
        return None
    whole, doubted = _properties(typed), in_doubt(typed)
    shown = {
        key: value
        for key, value in whole.items()
        if keys.is_known(key) or (_may_be_laid_out(key, whole) and key not in doubted)
    }
    return {"name": file_name, **shown}


def in_doubt(typed: Mapping[str, Any]) -> list[str]:
    """We cannot see an author's layout, and words that it leaves out may be the GM's secrets."""
    whole = _properties(typed)
    return [
        key
        for key, value in whole.items()
        if _may_be_laid_out(key, whole) and as_text(value) and not _is_a_figure_or_traits(value)
    ]


def _properties(typed: Mapping[str, Any]) -> Creature:
    whole: Creature = _tidied({key: one for key, one in typed.items() if "file." not in str(key)})
    return whole


def _may_be_laid_out(key: str, whole: Creature) -> bool:
    return "layout" in whole and not keys.is_known(key) and key.lower() not in keys.OF_A_NOTE


def _is_a_figure_or_traits(value: object) -> bool:
    if isinstance(value, list):
        return all(isinstance(one, dict) and "desc" in one for one in value)
    return bool(_FIGURE.fullmatch(as_text(value)))


def default_name(typed: Mapping[str, Any], file_name: str) -> str:
    """With `statblock: inline`, a fence need not repeat the name of its note."""
    is_inline = str(typed.get(LANGUAGE)).lower() == "inline"
    return as_text(typed.get("name") or file_name) if is_inline else ""


@lru_cache(maxsize=4096)  # `serve` asks again at each save
def in_fences(text: str) -> tuple[Creature, ...]:
    read = map(from_fence, _fences(text) if LANGUAGE in text else ())
    return tuple(one for one in read if isinstance(one, dict))


def _fences(text: str) -> Iterator[str]:
    for match in re.finditer(CODE, text, re.M):
        if (match["language"] or "").strip() == LANGUAGE:
            opening, *lines = match[0].split("\n")
            margin = re.compile(rf"[ \t>]{{0,{len(re.split('[`~]', opening)[0])}}}")
            yield "".join(f"{margin.sub('', line, 1)}\n" for line in lines[:-1])


def as_text(value: object) -> str:
    """On one line, in Markdown."""
    match value:
        case [[str(target)]]:  # a link without quotes, in front matter
            return f"[[{target}]]"
        case list():
            return ", ".join(filter(None, map(as_text, value)))
        case {"name": name, **rest}:
            return " ".join(filter(None, map(as_text, (name, *rest.values()))))
        case dict():
            pairs = ((keys.label(key), as_text(one)) for key, one in value.items())
            return ", ".join(f"{label} {text}" for label, text in pairs if text)
    text = " ".join(str(value).split())
    return "" if text in ("null", "~") else text


def _tidied(value: Any) -> Any:
    if isinstance(value, dict):
        return {keys.usual(_tidied(str(key))): _tidied(one) for key, one in value.items()}
    return [*map(_tidied, value)] if isinstance(value, list) else str(value).translate(_SHOW)
