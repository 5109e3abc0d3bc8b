"""The control for each field of a character.

A control carries its key in `data-key` and has no name, so no key can collide with the panel's own.
"""

from rulepress.characters.character import Character
from rulepress.characters.items import MOST_NAME
from rulepress.characters.records import bounds
from rulepress.characters.summary import remarks
from rulepress.rules.sheet.definition import HIT_POINTS
from rulepress.rules.sheet.fields import Choice, Items, Note, Tick, Track, maximum_key
from rulepress_macros.markup import Html, element
from rulepress_macros.widgets.controls import button, checkbox, field, submit


def control(sample: Character, key: str) -> Html:
    match sample.fields.get(key):
        case Track() as rule:
            return _track(sample, key, rule)
        case Tick() as rule:
            return checkbox(rule.name, data_key=key)
        case Choice() as rule:
            names = {"": "–"} | {value: option.name for value, option in rule.options.items()}
            options = (element("option", name, value=value) for value, name in names.items())
            select = element("select", *options, data_key=key, aria_label=rule.name)
            return _labelled(rule.name, select)
        case Note() as rule if rule.is_one_line:
            box = element("input", data_key=key, data_prose=True, autocomplete="off")
            return _labelled(rule.name, box, "rp-broad")
        case Note() as rule:
            area = element("textarea", data_key=key, data_prose=True, rows=3)
            return element("div", _labelled(rule.name, area, "rp-wide"), _remark(sample, key))
        case Items() as rule:
            return _items(sample, key, rule)
        case None if key == "level":
            levels = sample.rules.levels
            box = _number(key, sample.level, (levels[0], levels[-1]))
            return _labelled("Level", box, "rp-narrow")
        case None if key == "xp":
            box = element("input", data_key=key, value=sample.xp, inputmode="numeric")
            return _labelled("XP", box)
    return score_box(sample, key)


def score_box(sample: Character, key: str) -> Html:
    return _labelled(sample.label(key), _number(key, sample.written(key), bounds(sample, key)))


def _labelled(label: str, box: Html, class_: str = "") -> Html:
    return element("label", element("span", label), box, class_=f"rp-field {class_}".strip())


def _number(key: str, value: int | None, allowed: tuple[int, int], **attributes: object) -> Html:
    return element(
        "input",
        type="number",
        data_key=key,
        value=value,
        min=allowed[0],
        max=allowed[1],
        inputmode="numeric" if allowed[0] >= 0 else None,  # that keypad has no minus sign
        autocomplete="off",
        **attributes,
    )


def _remark(sample: Character, key: str, tag: str = "p") -> Html:
    return element(tag, remarks(sample).get(key, ""), class_="rp-remark", data_remark=key)


def _track(sample: Character, key: str, rule: Track) -> Html:
    lower, higher = f"Lower {rule.name}", f"Raise {rule.name}"
    if rule.unit:
        lower, higher = f"Lose a {rule.unit}", f"Regain a {rule.unit}"
    maximum = _remark(sample, key, "span")
    if rule.maximum is None:
        own = maximum_key(key)
        name = None if key == HIT_POINTS else sample.label(own)
        maximum = _labelled("Maximum", _number(own, None, bounds(sample, own), aria_label=name))
    return element(
        "div",
        button("−", "shift", data_key=key, data_by=-1, aria_label=lower),
        score_box(sample, key),
        button("+", "shift", data_key=key, data_by=1, aria_label=higher),
        maximum,
        class_="rp-track",
    )


def _items(sample: Character, key: str, rule: Items) -> Html:
    adding = element(
        "form",
        field(f"Add to {rule.name}", "name", maxlength=MOST_NAME),
        field(rule.unit, "size", inputmode="decimal", placeholder="1"),
        submit("Add", aria_label=f"Add: {rule.name}"),
        class_="rp-row",
        data_key=key,
    )
    items = element("ul", data_list=key, data_unit=rule.unit, aria_label=rule.name)
    return element("div", adding, items, _remark(sample, key), class_="rp-items")
