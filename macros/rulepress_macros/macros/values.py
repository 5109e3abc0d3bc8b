"""A value from the rules files, for use in a sentence."""

from dataclasses import fields, is_dataclass

from rulepress.errors import RulepressError, excerpt, find, suggestion
from rulepress.text import numbers
from rulepress.text.numbers import listed, number, typeset
from rulepress_macros.markup import as_text
from rulepress_macros.site import Site

__all__ = ["rule", "signed"]


class Number(int):
    """Prints as a book would, and still does arithmetic."""

    def __str__(self) -> str:
        return number(int(self))


def rule(site: Site, key: str, conjunction: str = "and") -> Number | str:
    book = site.book
    settings = {
        "attributes": book.attributes,
        "scores": book.scores,
        "figures": book.figures,
        "lookups": book.lookups,
        "character": book.character,
        "rolls": book.rolls,
        "lists": {name: one.named(name) for name, one in book.lists.items()},
    }
    value: object = {**settings, **book.mechanics, **book.classes}
    if (first := key.split(".")[0]).casefold() not in map(str.casefold, _children(value)):
        raise RulepressError(
            f"There is no key in {excerpt(key)} called {excerpt(first)}. "
            f"{suggestion(first, _children(value))} For a class that a page makes, use level_value."
        )
    for step in key.split("."):
        value = find(f"key in {excerpt(key)} called", step, _children(value))
    if isinstance(value, int):
        return Number(value)
    if isinstance(value, str):
        return as_text(typeset(value) if step.endswith(("dice", "each_level")) else value)
    if isinstance(value, tuple) and not any(map(is_dataclass, value)):
        return as_text(
            listed((number(one) if isinstance(one, int) else one for one in value), conjunction)
        )
    if value is None:
        raise RulepressError(f"{excerpt(key)} is not set. Add it to the rules file.")
    raise RulepressError(
        f"{excerpt(key)} is a table. Add one of its keys: {', '.join(_children(value))}."
    )


def signed(site: Site, value: int) -> str:
    return numbers.signed(int(value))


def _children(value: object) -> dict[str, object]:
    if is_dataclass(value):
        return {field.name.rstrip("_"): getattr(value, field.name) for field in fields(value)}
    if isinstance(value, tuple):
        return {str(position): item for position, item in enumerate(value, 1)}
    return value if isinstance(value, dict) else {}
