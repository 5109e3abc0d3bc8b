"""Labelled form controls."""

from collections.abc import Iterable

from rulepress.mechanics.inputs import Input
from rulepress_macros.markup import Html, element


def field(label: str, name: str, value: object = "", /, **attributes: object) -> Html:
    control = element("input", name=name, value=str(value), autocomplete="off", **attributes)
    return element("label", element("span", label), control, class_=f"rp-field rp-field-{name}")


def number_field(label: str, name: str, value: object, lowest: int, highest: int) -> Html:
    # A phone's numeric keypad has no minus sign.
    keypad = "numeric" if lowest >= 0 else None
    return field(label, name, value, type="number", min=lowest, max=highest, inputmode=keypad)


def dice_field(label: str, name: str, value: str) -> Html:
    return field(
        label, name, value, type="text", autocapitalize="off", spellcheck="false", enterkeyhint="go"
    )


def text_area(label: str, name: str) -> Html:
    control = element("textarea", name=name, rows=3)
    return element("label", element("span", label), control, class_="rp-field rp-wide")


def checkbox(label: str, /, **attributes: object) -> Html:
    return element(
        "label", element("input", type="checkbox", **attributes), label, class_="rp-check"
    )


def choice(
    label: str, name: str, choices: Iterable[tuple[object, str]], chosen: object = None
) -> Html:
    options = (
        element("option", text, value=str(value), selected=value == chosen)
        for value, text in choices
    )
    control = element("select", *options, name=name, aria_label=label)
    return element("label", element("span", label), control, class_=f"rp-field rp-field-{name}")


def button(text: str, action: str, /, **attributes: object) -> Html:
    return element(
        "button", text, type="button", class_="rp-button", data_action=action, **attributes
    )


def submit(text: str = "Roll", /, **attributes: object) -> Html:
    return element("button", text, type="submit", class_="rp-button rp-primary", **attributes)


def row(*children: str, class_: str = "") -> Html:
    return element("div", *children, class_=f"rp-row {class_}".strip())


def control_for(wanted: Input, value: int) -> Html:
    if isinstance(wanted.default, bool):
        return checkbox(wanted.label, name=wanted.name, checked=bool(value))
    if wanted.choices:
        return choice(wanted.label, wanted.name, wanted.choices, value)
    return number_field(wanted.label, wanted.name, value, wanted.lowest, wanted.highest)


def card(tag: str, *children: str, **attributes: object) -> Html:
    """A custom element, left out of search, print and pages without JavaScript."""
    return element(
        tag,
        *children,
        class_="rp-card rp-control screen-only",
        data_search_exclude=True,
        **attributes,
    )
