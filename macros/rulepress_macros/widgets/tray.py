"""The tray at the foot of every page: results, the log, options and the roller's state."""

from rulepress.mechanics.inputs import MOST_MODIFIER
from rulepress.mechanics.situation import ADVANTAGE, DISADVANTAGE
from rulepress.requests.context import MOST_TARGET
from rulepress.rules.rulebook import Rulebook
from rulepress_macros.markup import Html, element
from rulepress_macros.widgets.controls import button, checkbox, dice_field, field, row, submit
from rulepress_macros.widgets.forms import option_boxes


def tray(book: Rulebook) -> Html:
    return element(
        "aside",
        element("div", element("ol"), role="log", aria_label="Results", tabindex=0),
        button("×", "dismiss", aria_label="Hide the result", hidden=True),
        element(
            "form",
            element("p", role="status"),
            row(
                field("Faces", "faces", inputmode="decimal"),
                submit("Use"),
                button("Cancel", "cancel"),
            ),
            hidden=True,
        ),
        element("div", class_="rp-notices", role="status"),
        element("progress", aria_label="Loading the roller", hidden=True),
        element(
            "div",
            element("p", class_="rp-log-limit"),
            row(
                *option_boxes(one for one in book.switches() if not one.once),
                checkbox("Type in real rolls", data_option="typed"),
            ),
            row(button("Copy log", "copy"), button("Clear log", "clear")),
            id="rp-more",
            hidden=True,
        ),
        element("p", class_="rp-chosen"),
        _next_roll(book),
        row(
            element("p", role="status"),
            button("Clear", "reset", aria_label="Clear the modifier"),
            class_="rp-modifier-set",
        ),
        element("div", class_="rp-row rp-recent"),
        _bar(),
        class_="rp-tray screen-only",
        aria_label="Roller",
        hidden=True,
    )


def _bar() -> Html:
    modifier = element(
        "input",
        name="situation",
        value="0",
        type="number",
        min=-MOST_MODIFIER,
        max=MOST_MODIFIER,
        aria_label="Situational modifier",
    )
    return row(
        dice_field("Any dice", "any-dice", ""),
        button("Roll", "roll-typed", aria_label="Roll what is typed"),
        button("−", "lower", aria_label="Harder by one"),
        element(
            "div", element("span", "Modifier", aria_hidden="true"), modifier, class_="rp-field"
        ),
        button("+", "raise", aria_label="Easier by one"),
        button("Log & options", "expand", aria_expanded="false", aria_controls="rp-more"),
        class_="rp-bar",
    )


def _next_roll(book: Rulebook) -> Html:
    """What changes from roll to roll, and so must be at hand without opening the tray."""
    asked_by = {
        key: {one.label for one in book.questions(rules)} for key, rules in book.classes.items()
    }
    questions = (
        field(
            wanted.label,
            "answer",
            wanted.default,
            type="number",
            min=wanted.lowest,
            max=wanted.highest,
            data_question=wanted.label,
            data_not_for=" ".join(key for key in asked_by if wanted.label not in asked_by[key]),
        )
        for wanted in book.questions()
    )
    target = field(
        "Target number",
        "target",
        type="number",
        min=-MOST_TARGET,
        max=MOST_TARGET,
        data_for="attacks",
    )
    switches = [one for one in book.switches() if one.once]
    for_attacks = (
        checkbox(one.label, data_option=one.name, data_once=True, data_for="attacks")
        for one in (ADVANTAGE, DISADVANTAGE)
        if one not in switches
    )
    return row(*questions, target, *option_boxes(switches), *for_attacks, class_="rp-next-roll")
