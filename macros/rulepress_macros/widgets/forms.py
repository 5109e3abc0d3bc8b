"""Forms that show the odds as you type and roll when you submit."""

from collections.abc import Iterable, Mapping

from rulepress import page
from rulepress.characters.character import Character
from rulepress.errors import RulepressError
from rulepress.mechanics import Mechanic
from rulepress.mechanics.check import MOST_MODIFIER
from rulepress.mechanics.inputs import read_inputs
from rulepress.mechanics.kinds.saving_roll import SavingRoll
from rulepress.mechanics.kinds.target import TargetRoll
from rulepress.rules.bounds import MOST_LEVELS
from rulepress.rules.rulebook import Rulebook
from rulepress.text.numbers import listed, typeset
from rulepress_macros.markup import Html, element
from rulepress_macros.widgets import controls


def _form(
    book: Rulebook,
    name: str,
    request: dict[str, object],
    values: Mapping[str, object],
    *children: str,
) -> Html:
    """The first odds are worked out now, by the very call that the page will make."""
    answer = page.answer(book, {**request, "values": values})
    if "error" in answer:
        raise RulepressError(answer["error"])
    form = element("form", *children, element("output", answer["text"]), novalidate=True)
    return controls.card("rp-form", form, data_request=request, role="group", aria_label=name)


def option_boxes(mechanics: Iterable[Mechanic]) -> list[Html]:
    rules = [rule for rule in mechanics if isinstance(rule, TargetRoll)]
    swaps = dict.fromkeys(typeset(rule.alternative_dice) for rule in rules if rule.alternative_dice)
    boxes = (
        [controls.checkbox(f"Use {listed(swaps, 'or')}", data_option="alternative_dice")]
        if swaps
        else []
    )
    if any(rule.has_criticals for rule in rules):
        boxes.append(controls.checkbox("Criticals", data_option="criticals"))
    return boxes


def mechanic_form(book: Rulebook, key: str, given: Mapping[str, object]) -> Html:
    rule = book.mechanic(key)
    inputs = rule.inputs(book.scores)
    values = read_inputs(inputs, given)
    buttons = [controls.submit(value="roll_form", aria_label=f"Roll: {rule.name}")]
    if isinstance(rule, SavingRoll) and rule.talent_dice:
        buttons.append(
            element("button", "Roll a new talent", class_="rp-button", value="roll_talent")
        )
    fields = [controls.control_for(wanted, values[wanted.name]) for wanted in inputs]
    request: dict[str, object] = {"action": "form_odds", "mechanic": key}
    return _form(
        book, rule.name, request, values, controls.row(*fields, *option_boxes([rule]), *buttons)
    )


def background_form(book: Rulebook) -> Html:
    fields = controls.row(
        controls.text_area("Background", "background"),
        controls.number_field("Level", "level", 1, 1, MOST_LEVELS),
    )
    return _form(
        book, "Word count", {"action": "count_background"}, {"background": "", "level": 1}, fields
    )


def opposed_form(sample: Character) -> Html:
    book, tasks = sample.book, sample.rules.tasks
    choices = {key: task for key, (_, task) in tasks.items() if task.opposed_by}
    if not choices:
        return Html("")
    first = next(iter(choices))
    attribute = book.attribute_choice(tasks[choices[first].opposed_by or ""][0].attributes)
    scores = book.scores
    fields = controls.row(
        controls.choice("Attempt", "task", [(key, task.name) for key, task in choices.items()]),
        controls.number_field(
            f"Watcher’s {attribute}", "score", scores.average, scores.lowest, scores.highest
        ),
        controls.number_field("Watcher’s bonus", "bonus", 0, -MOST_MODIFIER, MOST_MODIFIER),
        controls.submit(value="roll_form", aria_label="Roll against the watcher"),
    )
    request: dict[str, object] = {"action": "form_odds", "class": sample.class_key}
    return _form(
        book,
        "Against a watcher",
        request,
        {"task": first, "score": scores.average, "bonus": 0},
        fields,
    )


def dice_form(book: Rulebook, notation: str) -> Html:
    fields = controls.row(
        controls.dice_field("Dice", "dice", notation), controls.submit(value="roll_dice")
    )
    return _form(book, "Any roll", {"action": "read_dice"}, {"dice": notation}, fields)
