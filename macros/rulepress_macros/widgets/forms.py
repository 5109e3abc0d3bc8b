"""Forms that show the odds as you type and roll when you submit."""

from collections.abc import Iterable, Mapping

from rulepress import requests
from rulepress.characters.allowance import counted_note
from rulepress.characters.character import Character
from rulepress.errors import RulepressError
from rulepress.mechanics.inputs import MOST_MODIFIER, with_defaults
from rulepress.mechanics.situation import Switch
from rulepress.rules.bounds import MOST_LEVELS
from rulepress.rules.rulebook import Rulebook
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
    answer = requests.answer(book, {**request, "values": values})
    if "error" in answer:
        raise RulepressError(answer["error"])
    form = element("form", *children, element("output", answer["text"]), novalidate=True)
    return controls.card("rp-form", form, data_request=request, role="group", aria_label=name)


def option_boxes(switches: Iterable[Switch]) -> list[Html]:
    """One box for each option, however many rules have it."""
    alike: dict[str, list[Switch]] = {}
    for switch in dict.fromkeys(switches):
        alike.setdefault(switch.name, []).append(switch)
    return [
        controls.checkbox(
            " / ".join(one.label for one in same), data_option=name, data_once=same[0].once
        )
        for name, same in alike.items()
    ]


def mechanic_form(book: Rulebook, key: str, given: Mapping[str, object]) -> Html:
    rule = book.mechanic(key)
    inputs = book.inputs(rule)
    values = with_defaults(inputs, given)
    buttons = [controls.submit(value="roll_form", aria_label=f"Roll: {rule.name}")]
    if side := rule.side_roll():
        label = f"Roll a {side.title.lower()}"
        buttons.append(element("button", label, class_="rp-button", value="roll_aside"))
    fields = [controls.control_for(wanted, values[wanted.name]) for wanted in inputs]
    request: dict[str, object] = {"action": "form_odds", "mechanic": key}
    return _form(
        book,
        rule.name,
        request,
        values,
        controls.row(*fields, *option_boxes(rule.switches()), *buttons),
    )


def background_form(book: Rulebook) -> Html:
    fields = controls.row(
        controls.text_area(counted_note(book).name, "text"),
        controls.number_field("Level", "level", 1, 1, MOST_LEVELS),
    )
    return _form(book, "Word count", {"action": "count_words"}, {"text": "", "level": 1}, fields)


def opposed_form(sample: Character) -> Html:
    book, tasks = sample.book, sample.tasks
    choices = {key: task for key, (_, task) in tasks.items() if task.opposed_by}
    if not choices:
        return Html("")
    first = next(iter(choices))
    attribute = book.attribute_choice(tasks[choices[first].opposed_by or ""][0].attributes)
    opponent, scores = tasks[first][0].opposed.opponent, book.scores
    whose = f"{opponent.capitalize()}’s"
    fields = controls.row(
        controls.choice("Attempt", "task", [(key, task.name) for key, task in choices.items()]),
        controls.number_field(
            f"{whose} {attribute}", "score", scores.average, scores.lowest, scores.highest
        ),
        controls.number_field(f"{whose} bonus", "bonus", 0, -MOST_MODIFIER, MOST_MODIFIER),
        controls.submit(value="roll_form", aria_label=f"Roll against the {opponent}"),
    )
    request: dict[str, object] = {"action": "form_odds", "class": sample.class_key}
    return _form(
        book,
        f"Against a {opponent}",
        request,
        {"task": first, "score": scores.average, "bonus": 0},
        fields,
    )


def dice_form(book: Rulebook, notation: str) -> Html:
    fields = controls.row(
        controls.dice_field("Dice", "dice", notation), controls.submit(value="roll_dice")
    )
    return _form(book, "Any roll", {"action": "read_dice"}, {"dice": notation}, fields)
