"""Plain data into dataclasses, with pydantic's findings reworded for authors.

A faulty key is mended or dropped and the rest is validated again, so that one run can also
report what is wrong with the meaning of the parts that remain.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, Generic, TypeVar, cast, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rulepress.diagnostics import Diagnostic
from rulepress.errors import excerpt, nearest
from rulepress.files.shapes import adapter
from rulepress.mechanics.registry import KINDS
from rulepress.text.numbers import listed

Shape = TypeVar("Shape")
Location = tuple[str | int, ...]

MISPLACED = "This key is under a [heading] that it is no part of."
MOVE_IT = "Move it above the first one."
_MOST_PASSES = 12
_TYPES = {
    "int_type": "a whole number, with no quotes, point or commas",
    "string_type": 'text in "quotes"',
    "bool_type": "true or false",
    "tuple_type": "a list in [square brackets]",
    "dict_type": "a table of keys",
    "dataclass_type": 'a table of keys, as in { name = "…" }',
}
_BOUNDS = {
    "greater_than_equal": "Use {ge} or more.",
    "less_than_equal": "Use {le} or less.",
    "string_too_short": "Write something here.",
    "string_too_long": "Use at most {max_length} characters.",
    "too_short": "Give at least {min_length}.",
    "too_long": "Give at most {max_length}.",
    "literal_error": "Use {expected}.",
    "union_tag_invalid": "Set kind to one of {expected_tags}.",
    "union_tag_not_found": f"Add a kind: {listed(map(json.dumps, KINDS), 'or')}.",
}


@dataclass
class Validated(Generic[Shape]):
    value: Shape | None = None
    faults: list[Diagnostic] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    """Keys left out of `value`. Whatever depends on them cannot be judged yet."""


def validate(shape: type[Shape], document: dict[str, Any]) -> Validated[Shape]:
    result = Validated[Shape]()
    reader = adapter(cast(type, shape))
    for _ in range(_MOST_PASSES):
        try:
            # Strict JSON mode, because lax mode reads "1.000" as 1. A date is wrong everywhere.
            text = json.dumps([document], default=lambda _: 0.5)
            (result.value,) = reader.validate_json(text, strict=True)
            break
        except ValidationError as error:
            found = _by_location(error.errors(), document)
        if _rename_misspelt(shape, document, found, result.faults):
            continue
        for location, errors in found.items():
            key = dotted(location)
            is_echo = errors[0]["type"] in ("missing", "too_short") and any(
                f"{name}.".startswith(f"{key}.") for name in result.dropped
            )
            if not is_echo:
                result.faults.append(Diagnostic(key, *_advice(shape, location, errors, document)))
        if not _drop(document, found, result.dropped):
            break
    return result


def dotted(location: Location) -> str:
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in location)
    return "".join(parts).removeprefix(".")


def _by_location(errors: list[ErrorDetails], document: Any) -> dict[Location, list[ErrorDetails]]:
    """Group errors by their place in the file, keeping for a union the branch that was meant."""
    found: dict[Location, list[ErrorDetails]] = {}
    for error in errors:
        location: list[str | int] = []
        value, steps = document, error["loc"][1:]
        for position, step in enumerate(steps, 1):
            # pydantic also names union branches, which are not places in the file.
            is_tag = isinstance(value, dict) and value.get("kind") == step and position < len(steps)
            if not is_tag and (
                isinstance(step, int) or (isinstance(value, dict) and step in value)
            ):
                location.append(step)
                value = value[step]
            elif position == len(steps) and error["type"] == "missing":
                location.append(step)
        found.setdefault(tuple(location), []).append(error)
    parents = {location[:depth] for location in found for depth in range(len(location))}
    return {location: errors for location, errors in found.items() if location not in parents}


def _at(document: Any, location: Location) -> Any:
    for step in location:
        document = document[step]
    return document


def _dataclasses(annotation: Any) -> Iterator[Any]:
    if is_dataclass(annotation):
        yield annotation
    for argument in get_args(annotation):
        yield from _dataclasses(argument)


def _known_keys(shape: Any, document: Any, location: Location) -> list[str]:
    """The keys that the table at this place may have."""
    in_collection = False
    for step in location:
        document = document[step]
        if not in_collection:
            annotation = next(item.type for item in fields(shape) if item.name.rstrip("_") == step)
        in_collection = isinstance(document, list) or (
            not in_collection and getattr(annotation, "__origin__", None) is dict
        )
        if not in_collection:
            shape = next(
                option
                for option in _dataclasses(annotation)
                if get_args(option.__annotations__.get("kind")) in ((), (document.get("kind"),))
                or len(list(_dataclasses(annotation))) == 1
            )
    return [item.name.rstrip("_") for item in fields(shape)]


def _rename_misspelt(
    shape: type, document: Any, found: dict[Location, list[ErrorDetails]], faults: list[Diagnostic]
) -> bool:
    before = len(faults)
    for location, errors in found.items():
        if errors[0]["type"] == "unexpected_keyword_argument":
            table = _at(document, location[:-1])
            unused = [
                key for key in _known_keys(shape, document, location[:-1]) if key not in table
            ]
            if meant := nearest(str(location[-1]), unused):
                table[meant] = table.pop(location[-1])
                fix = f"Did you mean “{meant}”?"
                faults.append(Diagnostic(dotted(location), "Unknown key.", fix))
    return len(faults) > before


def _advice(
    shape: type, location: Location, errors: list[ErrorDetails], document: Any
) -> tuple[str, str]:
    """What is wrong, and its fix."""
    for error in errors:
        if error["type"] == "missing":
            example = " = 1 at the top of the file" if location == ("format",) else " = …"
            return "This key is missing.", f"Add {location[-1]}{example}."
        if error["type"] == "unexpected_keyword_argument":
            if location[-1] in _known_keys(shape, document, ()):
                return MISPLACED, MOVE_IT
            known = ", ".join(_known_keys(shape, document, location[:-1]))
            return "Unknown key.", f"Remove it, or use one of: {known}."
    value = _at(document, location)
    found = "This" if isinstance(value, dict | list) else excerpt(value)
    for error in errors:
        if error["type"] in _BOUNDS:
            return f"{found} is not allowed.", _BOUNDS[error["type"]].format(**error.get("ctx", {}))
    expected = dict.fromkeys(_TYPES.get(error["type"], error["msg"]) for error in errors)
    return f"{found} is the wrong kind of value.", f"Write {listed(expected, 'or')}."


def _drop(document: Any, found: dict[Location, list[ErrorDetails]], dropped: list[str]) -> bool:
    """Remove what is faulty, or the table that lacks a key. False if that is the whole file."""
    for location, errors in found.items():
        doomed = location[:-1] if errors[0]["type"] == "missing" else location
        if not doomed:
            return False
        if isinstance(doomed[-1], int):
            doomed = doomed[:-1]  # the whole list, since its other items would shift
        if not any(f"{dotted(doomed)}.".startswith((f"{key}.", f"{key}[")) for key in dropped):
            _at(document, doomed[:-1]).pop(doomed[-1], None)
            dropped.append(dotted(doomed))
    return True
