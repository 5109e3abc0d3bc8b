"""The “My character” panel of a class page."""

from rulepress.characters.character import Character
from rulepress.characters.records import MOST_HIT_POINTS, TEXT_LIMITS
from rulepress.characters.summary import summary
from rulepress.text.numbers import typeset
from rulepress_macros.markup import Html, element, joined
from rulepress_macros.widgets.controls import (
    button,
    card,
    checkbox,
    choice,
    field,
    number_field,
    row,
    submit,
    text_area,
)


def definitions(lines: list[tuple[str, str]], class_: str, **attributes: object) -> Html:
    pairs = (element("div", element("dt", name), element("dd", value)) for name, value in lines)
    return element("dl", *pairs, class_=class_, **attributes)


def character_panel(sample: Character) -> Html:
    rules = sample.rules
    levels = [("", "My own"), *((level, f"Level {level}") for level in rules.levels)]
    award = element(
        "form",
        field("Award", "award", inputmode="numeric", placeholder="points"),
        submit("Add XP"),
        class_="rp-row",
    )
    return card(
        "rp-character",
        row(
            element("p", f"Odds for a {sample.described()}", class_="rp-whose"),
            button("Edit character", "edit", aria_expanded="false"),
            button("Play view", "play", aria_pressed="false"),
            button("Keep this character", "keep", hidden=True),
        ),
        element("p", class_="rp-warning", role="alert"),
        row(choice("My character", "character", [("", f"Sample {rules.name}")])),
        element("div", *_identity(sample), class_="rp-editing"),
        row(*_condition(sample)),
        definitions(summary(sample), "rp-summary"),
        element("div", class_="rp-play"),
        row(award if rules.xp is not None else "", choice("Look at", "preview", levels)),
        element(
            "div",
            text_area("Background", "background"),
            element("p", class_="rp-note", data_part="allowance"),
            row(
                button("New", "create"),
                button("Copy link", "share"),
                button("Print my character", "print"),
                button("Export", "export"),
                button("Import", "import"),
                button("Delete", "remove"),
                element("input", type="file", accept=".json,application/json", hidden=True),
            ),
            class_="rp-editing",
        ),
        row(
            element("p", role="status", tabindex=-1),
            button("Undo", "undo", hidden=True),
            class_="rp-news",
        ),
        data_class=sample.class_key,
        role="group",
        aria_label="Character panel",
    )


def _identity(sample: Character) -> list[Html]:
    book, rules = sample.book, sample.rules
    scores = joined(
        number_field(name, key, sample.scores[key], book.scores.lowest, book.scores.highest)
        for key, name in book.attributes.items()
    )
    return [
        row(
            field("Name", "name", maxlength=TEXT_LIMITS["name"]),
            number_field("Level", "level", sample.level, 1, rules.highest_level),
            field("XP", "xp", sample.xp, inputmode="numeric") if rules.xp is not None else "",
        ),
        element("div", scores, class_="rp-scores"),
        row(
            button(f"Roll {typeset(book.scores.dice)} in order", "roll_scores") if scores else "",
            button("Roll hit points", "roll_hit_points") if rules.hit_dice else "",
        ),
    ]


def _condition(sample: Character) -> list[str]:
    burdened = any(ability.encumbered for ability in sample.rules.abilities.values())
    return [
        button("−", "wound", aria_label="Lose a hit point"),
        number_field("Hit points", "hp", "", -MOST_HIT_POINTS, MOST_HIT_POINTS),
        button("+", "heal", aria_label="Regain a hit point"),
        number_field("Maximum", "max_hp", "", 0, MOST_HIT_POINTS),
        checkbox("Encumbered", name="encumbered") if burdened else "",
    ]
