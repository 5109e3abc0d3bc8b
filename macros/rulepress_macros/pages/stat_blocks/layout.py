"""Sorts a creature's values into the parts of a stat block, each in the order that it was typed."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from rulepress_macros.pages.stat_blocks import keys
from rulepress_macros.pages.stat_blocks.creatures import Creature, as_text
from rulepress_macros.pages.stat_blocks.inheritance import are_traits

_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,4}")


class Field(NamedTuple):
    key: str
    label: str
    text: str
    """In Markdown, as all the words here are."""
    form: Literal["line", "kind", "score"] = "line"


class Trait(NamedTuple):
    name: str
    text: str


class Part(NamedTuple):
    heading: str
    traits: list[Trait]


class Layout(NamedTuple):
    name: str
    picture: str
    fields: list[Field]
    parts: list[Part]

    @property
    def markdown(self) -> str:
        """All of it that could link to a file."""
        traits = [trait for part in self.parts for trait in part.traits]
        return "\n".join(
            [self.picture, *(one.text for one in self.fields), *(one.text for one in traits)]
        )


def lay_out(creature: Creature) -> Layout:
    values = _said_once(creature)
    name, picture = as_text(values.pop("name", "")), as_text(values.pop("image", ""))
    fields: dict[str, Field] = {}
    parts: dict[str, Part] = {}
    for key, value in values.items():
        if key in keys.PROSE:
            parts[key] = Part("", [*_traits(value)])
        elif key in keys.OPENINGS:
            part = _part(parts, keys.OPENINGS[key])
            part.traits[:0] = _traits(value)
        elif key == "spells" or (
            are_traits(value) and key not in (*keys.FIELD_LISTS, *keys.BONUSES)
        ):
            _part(parts, key).traits.extend(_traits(value))
        else:
            for field in _fields(key, value, as_text(creature.get("layout", ""))):
                known = fields.get(field.label)
                fields[field.label] = _joined(known, field) if known else field
    ordered = sorted(fields.values(), key=lambda field: field.form != "kind")
    return Layout(name, picture and _picture(picture), ordered, _with_headings([*parts.items()]))


def _said_once(creature: Creature) -> Creature:
    """Without the plugin's settings, empty values, and what only repeats or qualifies another."""
    values: Creature = {}
    for key, value in creature.items():
        if key in keys.SETTINGS or not as_text(value):
            continue
        if restated := keys.RESTATEMENT.fullmatch(key):
            values[restated[1]] = value
        else:
            values.setdefault(key, value)
    if "ac" in values and "ac_class" in values:
        values["ac"] = f"{as_text(values['ac'])} ({as_text(values.pop('ac_class'))})"
    if values.keys() & {"stats", "perception"}:
        values.pop("modifier", None)  # for the initiative tracker
    return values


def _joined(first: Field, second: Field) -> Field:
    """Two with one label. `ac: 15` may only repeat the figure that a fuller line begins with."""
    shorter, longer = sorted((first, second), key=lambda field: len(field.text))
    if re.match(rf"{re.escape(shorter.text)}(?![\w-])", longer.text):
        return longer
    return first._replace(text=f"{first.text}, {second.text}")


def _part(parts: dict[str, Part], key: str) -> Part:
    return parts.setdefault(key, Part(keys.label(key), []))


def _with_headings(parts: list[tuple[str, Part]]) -> list[Part]:
    """Traits need no heading, unless they would seem to come under the one before."""
    shown: list[Part] = []
    for key, part in parts:
        is_first = not any(one.heading for one in shown)
        has_none = key in keys.WITHOUT_HEADING and (is_first or key.startswith("abilities_"))
        shown.append(part._replace(heading="") if has_none else part)
    return shown


def _fields(key: str, value: Any, layout: str) -> Iterator[Field]:
    if numbered := keys.NUMBERED.fullmatch(key):
        key = "trait" if numbered[1] == "trait" else "rarity"
    if are_traits(value) and key not in keys.BONUSES:
        for name, text in _traits(value):
            yield Field(key, name or keys.label(key), as_text(text).removeprefix(f"{name} "))
    elif key in keys.SCORES and (scores := _scores(key, value, layout)):
        yield from (Field(key, label, text, "score") for label, text in scores)
    elif key in keys.BONUSES and (pairs := _pairs(value)):
        bonuses = (f"{label} {_signed(text)}" for label, text in pairs if text)
        yield Field(key, keys.label(key), ", ".join(bonuses))
    else:
        yield Field(key, keys.label(key), as_text(value), "kind" if key in keys.KINDS else "line")


def _scores(key: str, value: Any, layout: str) -> list[tuple[str, str]]:
    """A layout of the author's own names its `stats` in settings that the book does not have."""
    if pairs := _pairs(value):
        return [(label.upper() if len(label) <= 3 else label, text) for label, text in pairs]
    labels, is_usual = keys.SCORES[key], key != "stats" or not layout or "5e" in layout.lower()
    if not (isinstance(value, list) and len(value) == len(labels) and is_usual):
        return []
    shown = {"stats": _with_modifier, "abilityMods": _signed}.get(key, str)
    return [(label, shown(as_text(one))) for label, one in zip(labels, value, strict=True)]


def _with_modifier(score: str) -> str:
    """The plugin works this out, so its authors do not type it."""
    is_a_score = score.isdecimal() and _WHOLE_NUMBER.fullmatch(score)
    return f"{score} ({_signed(str(int(score) // 2 - 5))})" if is_a_score else score


def _signed(text: str) -> str:
    return f"{int(text):+}".replace("-", "−") if _WHOLE_NUMBER.fullmatch(text) else text


def _pairs(value: Any) -> list[tuple[str, str]]:
    if are_traits(value):
        return [(name, as_text(text)) for name, text in _traits(value)]
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(one, dict) for one in items):
        return []
    return [(keys.label(key), as_text(one)) for item in items for key, one in item.items()]


def _traits(value: Any) -> Iterator[Trait]:
    for item in value if isinstance(value, list) else [value]:
        if not as_text(item):
            continue
        if not isinstance(item, dict):
            yield Trait("", _paragraphs(item))
        elif not are_traits([item]):  # a level, and its spells
            yield from (Trait(f"{key}:", _paragraphs(one)) for key, one in item.items())
        else:
            yield from _trait(dict(item))


def _trait(item: Creature) -> Iterator[Trait]:
    name, text = as_text(item.pop("name", "")), _paragraphs(item.pop("desc", item.pop("text", "")))
    within = [item.pop(key) for key in [*item] if are_traits(item[key])]
    has_figures = any(map(str.isdigit, text))
    others = {
        key: one
        for key, one in item.items()
        if key not in keys.FOR_THE_ROLLER or not (has_figures or one == "0")
    }
    yield Trait(name, " ".join(filter(None, (text, as_text(others)))))
    for traits in within:
        yield from _traits(traits)


def _paragraphs(value: object) -> str:
    return value.strip() if isinstance(value, str) and as_text(value) else as_text(value)


def _picture(typed: str) -> str:
    typed = typed.removeprefix("!")
    if typed.startswith("["):
        return f"!{typed}"
    return f"![](<{typed}>)" if "://" in typed or "%" in typed else f"![[{typed}]]"
