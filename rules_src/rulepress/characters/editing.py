"""The changes that a player makes by hand."""

from collections.abc import Mapping
from dataclasses import replace

from rulepress.characters.advancement import level_news
from rulepress.characters.change import Change
from rulepress.characters.character import Character
from rulepress.characters.items import Item, read_name, read_size, with_item
from rulepress.characters.records import bounds, edited
from rulepress.errors import RulepressError, excerpt
from rulepress.rules.sheet.definition import HIT_POINTS
from rulepress.rules.sheet.fields import Items, Track, maximum_key
from rulepress.text.numbers import number


def write(character: Character, key: str, typed: object) -> Change:
    after = edited(character, key, typed)
    # Until it has a maximum, a score that is typed is being set, and not damaged.
    is_being_set = key in character.scores and character.written(maximum_key(key)) is None
    if isinstance(character.fields.get(key), Track) and not is_being_set:
        return _track_moved(character, after, key)
    return Change(after, _level_news(character, after))


def write_level(character: Character, typed: object, left_with: Mapping[int, int]) -> Change:
    """XP follows the level: to what that level was `left_with`, or else to its least."""
    after = edited(character, "level", typed)
    if after.level != character.level and after.level in left_with:
        after = replace(after, xp=left_with[after.level])
    elif after.rules.level_for(after.xp) != after.level:
        after = replace(after, xp=after.rules.xp_for(after.level))
    news = _level_news(character, after)
    if after.xp != character.xp:
        news += f" XP {number(character.xp)} → {number(after.xp)}."
    return Change(after, news.strip())


def _level_news(before: Character, after: Character) -> str:
    news = level_news(before, after)
    if news and HIT_POINTS in after.fields and after.current(HIT_POINTS) is not None:
        news += f" {after.label(HIT_POINTS)} are as they were."
    return news


def _track_moved(before: Character, after: Character, key: str) -> Change:
    """Typed or tapped, it is a move by an amount, unless the track is blank at either end."""
    old, new = before.current(key), after.current(key)
    if old is None or new is None or old == new:
        return Change(after)
    return Change(after, f"{after.label(key)} {number(old)} → {number(new)}.", shifted=(key,))


def shift(character: Character, key: str, by: int, *, stops_at_ends: bool = False) -> Change:
    """Move a track. One that the rules bound stops there."""
    name, before = character.label(key), character.current(key)
    if before is None:
        raise RulepressError(f"Roll or type the {name.lower()} first.")
    lowest, highest = bounds(character, key)
    if stops_at_ends:
        if (full := character.maximum(key)) is not None:
            highest = max(full, before)
        by = min(max(before + by, lowest), highest) - before or by
    if not lowest <= before + by <= highest:
        end = f"below {number(lowest)}" if by < 0 else f"above {number(highest)}"
        raise RulepressError(f"{name} cannot go {end}.")
    after = character.with_value(key, before + by)
    own_maximum = maximum_key(key)
    if key in character.scores and character.written(own_maximum) is None:
        after = after.with_value(own_maximum, max(before, character.book.scores.lowest))
    return _track_moved(character, after, key)


def add_item(character: Character, key: str, name: object, size: object) -> Change:
    items = with_item(_list(character, key), character.items(key), name, size)
    return Change(character.with_value(key, items), f"Added {excerpt(items[-1].name)}.")


def remove_item(character: Character, key: str, item_id: int) -> Change:
    gone = _item(character, key, item_id)
    rest = tuple(item for item in character.items(key) if item != gone)
    return Change(character.with_value(key, rest), f"Removed {excerpt(gone.name)}.")


def write_item(character: Character, key: str, item_id: int, part: str, typed: object) -> Change:
    old = _item(character, key, item_id)
    if part == "name":
        new = replace(old, name=read_name(typed), rolled=False)
    else:
        new = replace(old, size=read_size(_list(character, key), typed))
    items = tuple(new if item == old else item for item in character.items(key))
    return Change(character.with_value(key, items))


def _list(character: Character, key: str) -> Items:
    rule = character.fields.get(key)
    if not isinstance(rule, Items):
        raise RulepressError(f"A character has no list {excerpt(key, 20)}.")
    return rule


def _item(character: Character, key: str, item_id: int) -> Item:
    for item in character.items(key):
        if item.id == item_id:
            return item
    raise RulepressError("That item has been removed.")
