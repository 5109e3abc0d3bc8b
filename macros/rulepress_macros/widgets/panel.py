"""The character panel: a line that says whose odds the page shows, and the form that it unfolds."""

from rulepress.characters import creation
from rulepress.characters.character import Character
from rulepress.characters.records import to_record
from rulepress.characters.summary import panel_summary, whose_odds
from rulepress.rules.sheet.definition import HIT_POINTS
from rulepress.rules.sheet.fields import Choice, Items, Note, Number, Tick, Track
from rulepress.text.numbers import typeset
from rulepress_macros.markup import Html, element
from rulepress_macros.widgets.character_fields import control, score_box
from rulepress_macros.widgets.controls import button, card, choice, field, row, submit

_EDITING = "rp-editing"
"""The class of what only the unfolded form shows."""
_IN_USE = "rp-in-use"
"""The class of what the play view shows too."""


def definitions(lines: list[tuple[str, str]], class_: str, **attributes: object) -> Html:
    pairs = (element("div", element("dt", name), element("dd", value)) for name, value in lines)
    return element("dl", *pairs, class_=class_, **attributes)


def whose_note(sample: Character) -> Html:
    """With this, a page that has no panel follows the reader's character."""
    return element(
        "p",
        whose_odds(sample, is_sample=True),
        class_="rp-note rp-control screen-only",
        data_class=sample.class_key,
        data_whose=True,
        data_search_exclude=True,
    )


def character_panel(sample: Character, **attributes: object) -> Html:
    notes = {key: rule for key, rule in sample.fields.items() if isinstance(rule, Note)}
    short = [key for key, rule in notes.items() if rule.is_one_line and key != "name"]
    prose = [key for key, rule in notes.items() if not rule.is_one_line and key != "name"]
    return card(
        "rp-character",
        row(
            element("p", whose_odds(sample, is_sample=True), class_="rp-whose"),
            button("Edit character", "edit", aria_expanded="false"),
            button("Play view", "play", aria_pressed="false"),
            button("Keep this character", "keep", hidden=True),
        ),
        row(
            choice("My character", "character", [("", f"Sample {sample.rules.name}")]),
            class_=_IN_USE,
        ),
        element(
            "div",
            element("p", class_="rp-warning"),
            button("Restore", "restore"),
            button("Erase for good", "erase"),
            class_="rp-row rp-deleted",
            hidden=True,
        ),
        element("div", *_identity(sample, short), class_=_EDITING),
        *_condition(sample),
        element("p", class_="rp-warning", role="alert"),
        definitions(panel_summary(sample), f"rp-summary {_IN_USE}"),
        element("div", class_="rp-play"),
        element("div", *_controls(sample, Items), class_=_IN_USE),
        row(*_advancement(sample), class_=_IN_USE),
        element("div", *(control(sample, key) for key in prose), class_=_EDITING),
        element("div", _actions(), class_=f"rp-actions {_EDITING}"),
        element(
            "details",
            element("summary", "History"),
            element("ol"),
            class_=f"rp-history {_IN_USE}",
            hidden=True,
        ),
        row(
            element("p", role="status", tabindex=-1),
            button("Undo", "undo", hidden=True),
            class_="rp-news",
        ),
        data_class=sample.class_key,
        data_classes={key: rules.name for key, rules in sample.book.classes.items()},
        data_sample=to_record(sample),
        role="group",
        aria_label="Character panel",
        **attributes,
    )


def _controls(sample: Character, kind: type) -> list[Html]:
    return [control(sample, key) for key, rule in sample.fields.items() if isinstance(rule, kind)]


def _identity(sample: Character, short_notes: list[str]) -> list[Html]:
    rules, dice = sample.rules, typeset(sample.book.scores.dice)
    scores = [score_box(sample, key) for key in sample.scores if key not in sample.fields]
    parts = creation.parts(sample)
    return [
        row(
            control(sample, "name"),
            control(sample, "level") if sample.has_levels else "",
            control(sample, "xp") if rules.xp is not None else "",
        ),
        row(*_controls(sample, Choice), *(control(sample, key) for key in short_notes)),
        element("div", *scores, class_="rp-scores"),
        row(
            button("Roll a character", "roll_character") if parts else "",
            button(f"Roll {dice} in order", "roll_scores") if sample.scores.keys() & parts else "",
            button("Roll hit points", "roll_hit_points") if rules.hit_dice else "",
        ),
        element(
            "details",
            element("summary", "How it was rolled"),
            element("ul", *(_rolled_part(sample.label(key), key) for key in parts)),
            class_="rp-rolled",
            hidden=True,
        ),
    ]


def _rolled_part(label: str, key: str) -> Html:
    return element(
        "li",
        element("p", element("strong", label), " ", element("span", data_working=key)),
        button("Roll again", "roll_part", data_key=key, aria_label=f"Roll again: {label}"),
        class_="rp-row",
    )


def _condition(sample: Character) -> list[Html]:
    """What changes in play. The first track stays in reach even when the panel is folded."""
    tracks = [key for key, rule in sample.fields.items() if isinstance(rule, Track)]
    tracks.sort(key=lambda key: key != HIT_POINTS)
    return [
        element("div", *(control(sample, key) for key in tracks[:1]), class_="rp-vital"),
        element(
            "div", *(control(sample, key) for key in tracks[1:]), class_=f"rp-tracks {_IN_USE}"
        ),
        row(*_controls(sample, Number), *_controls(sample, Tick), class_=_IN_USE),
    ]


def _advancement(sample: Character) -> list[str]:
    award = element(
        "form",
        field("Award", "award", inputmode="numeric", placeholder="points"),
        submit("Add XP"),
        class_="rp-row",
    )
    levels = [("", "My own"), *((level, f"Level {level}") for level in sample.rules.levels)]
    return [
        award if sample.rules.xp is not None else "",
        choice("Look at", "preview", levels) if sample.has_levels else "",
    ]


def _actions() -> Html:
    return row(
        button("New", "create"),
        button("Copy link", "share"),
        button("Print my character", "print"),
        button("Export", "export"),
        button("Import", "import"),
        button("Delete", "remove"),
        element("input", type="file", accept=".json,application/json", hidden=True),
    )
