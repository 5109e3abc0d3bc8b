"""The things in a character's lists."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from rulepress.errors import RulepressError, excerpt
from rulepress.rules.sheet.fields import MOST_ITEMS, MOST_POINTS, Items
from rulepress.text.numbers import decimal, number

MOST_NAME = 200
_SIZE = re.compile(r"[0-9]{1,5}([.,][0-9]{1,2})?|[.,][0-9]{1,2}")


@dataclass(frozen=True)
class Item:
    id: int
    """Tells it from the others in its list, however another tab has changed that."""
    name: str
    size: Fraction
    rolled: bool = False
    """It is as a table gave it, so rolling the list again replaces it."""

    def to_record(self) -> dict[str, object]:
        size = int(self.size) if self.size.denominator == 1 else float(self.size)
        record: dict[str, object] = {"id": self.id, "name": self.name, "size": size}
        return record | {"rolled": True} if self.rolled else record


Carried = tuple[Item, ...]


def load(items: Carried) -> Fraction:
    return sum((item.size for item in items), Fraction(0))


def load_in_words(rule: Items, items: Carried, capacity: int | None) -> str:
    limit = "" if capacity is None else f" of {number(capacity)}"
    return f"{rule.unit}: {decimal(load(items))}{limit}"


def with_item(rule: Items, items: Carried, name: object, size: object = "") -> Carried:
    """One more item. With no size given, the words of its name decide."""
    if len(items) >= MOST_ITEMS:
        raise RulepressError(f"{rule.name} holds {MOST_ITEMS} items at most. Remove one first.")
    text = read_name(name)
    if not text.strip():
        raise RulepressError("Type the item’s name first.")
    if size == "":
        named = (
            taken
            for word, taken in rule.sizes.items()
            if re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text, re.IGNORECASE)
        )
        size = next(named, 1)
    free = max((item.id for item in items), default=0) + 1
    return (*items, Item(free, text, read_size(rule, size)))


def starting_items(rule: Items) -> Carried:
    items: Carried = ()
    for name in rule.start:
        items = with_item(rule, items, name)
    return items


def read_name(typed: object) -> str:
    if not isinstance(typed, str) or len(typed) > MOST_NAME:
        raise RulepressError(f"An item’s name must be text of at most {MOST_NAME} characters.")
    return typed


def read_size(rule: Items, typed: object) -> Fraction:
    text = str(typed).strip()
    if not _SIZE.fullmatch(text):
        raise RulepressError(
            f"{rule.unit} must be a number from 0 to {number(MOST_POINTS)}, such as 2 or 0.5, "
            f"not {excerpt(typed, 20)}."
        )
    return Fraction(text.replace(",", "."))


def read_items(rule: Items, kept: object) -> Carried:
    """A record holds a list, and a link holds that list as JSON."""
    if isinstance(kept, str):
        with suppress(ValueError, RecursionError):
            kept = json.loads(kept)
    if (
        not isinstance(kept, list)
        or len(kept) > MOST_ITEMS
        or not all(isinstance(one, dict) and isinstance(one.get("id"), int) for one in kept)
        or len({one["id"] for one in kept}) < len(kept)
    ):
        raise RulepressError(f"{rule.name} must be a list of at most {MOST_ITEMS} items.")
    return tuple(
        Item(
            one["id"], read_name(one.get("name")), read_size(rule, one.get("size")), "rolled" in one
        )
        for one in kept
    )
