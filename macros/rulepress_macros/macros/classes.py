"""Macros for a class. One whose part the class lacks gives nothing, so one page fits any class."""

from dataclasses import replace
from functools import partial

from rulepress.characters.attempts import attempt, every_attempt, stated_attempt
from rulepress.characters.character import Character, sample_character
from rulepress.characters.summary import cells_by_key
from rulepress.errors import find
from rulepress.rules.classes.abilities import Ability
from rulepress.text.numbers import listed, number_between, signed, typeset
from rulepress.views import levels, tasks
from rulepress_macros.charts import subjects
from rulepress_macros.level_tables.names import key_from
from rulepress_macros.macros.dice import shown
from rulepress_macros.macros.page_classes import later_block, later_words, mistakes_of
from rulepress_macros.macros.tables import with_index
from rulepress_macros.markup import as_text, element
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.rendering.level_tables import panel_with_tables
from rulepress_macros.pages.rendering.renderer import Renderer
from rulepress_macros.site import Site
from rulepress_macros.widgets import controls, forms, panel
from rulepress_macros.widgets.table import table_html

__all__ = [
    "advancement_table",
    "bonus_chart",
    "bonus_table",
    "character_panel",
    "class_summary",
    "features",
    "heat_map",
    "level_value",
    "modifier_table",
    "opposed_roller",
    "opposed_table",
    "sample",
    "sample_roll",
    "success_chart",
    "success_table",
    "task_chance",
    "task_table",
]


def _sample(site: Site, key: str, level: int | None = None) -> Character:
    character = sample_character(site.book, key)
    if level is None:
        return character
    return character.at_level(number_between("level", level, 1, character.rules.highest_level))


def _ability(character: Character, key: str) -> Ability:
    return find("ability", key, character.abilities)


@later_block
def class_summary(site: Site, key: str) -> str:
    rules, names = site.book.character_class(key), site.book.attributes

    def at_least(scores: dict[str, int], conjunction: str = "and") -> str:
        return listed(
            (f"{names[name]} {score} or more" for name, score in scores.items()), conjunction
        )

    lines = [("Requires", at_least(rules.requires))] if rules.requires else []
    bonuses = [
        at_least(bonus.scores, "and" if bonus.needs == "all" else "or")
        + f" earns {signed(bonus.percent)}% XP"
        for bonus in rules.experience_bonus
    ]
    lines += [("Prime attribute", "; ".join(bonuses))] if bonuses else []
    if (hit_dice := rules.hit_dice) and hit_dice.each_level:
        lines.append(("Hit points", f"{typeset(hit_dice.each_level)} a level"))
    if hit_dice and hit_dice.attribute:
        added, _ = site.book.looked_up((names[hit_dice.attribute], 0), hit_dice.lookup)
        lines.append(("Added to each hit die", added))
    lines += rules.details.items()
    if rules.table_levels is None:
        lines.append(("Highest level", str(rules.highest_level)))
    return site.block(panel.definitions(lines, "rp-facts"))


@later_block
def features(site: Site, key: str) -> str:
    gained = sorted(site.book.character_class(key).features.values(), key=lambda one: one.level)
    return site.block(
        *(
            element("p", element("strong", f"{one.name} (level {one.level})."), f" {one.text}")
            for one in gained
        )
    )


@later_words
def level_value(site: Site, key: str, column: str, level: int) -> str:
    return as_text(find("column", column, cells_by_key(_sample(site, key, level)))[1])


@later_words
def task_chance(
    site: Site,
    key: str,
    task: str,
    level: int | None = None,
    score: int | None = None,
    alternative_dice: bool = False,
    places: int = 0,
    exact: bool = False,
    outcome: str | None = None,
    **inputs: int,
) -> str:
    character, scores = _sample(site, key, level), site.book.scores
    if score is not None:
        character = character.with_every_score(
            number_between("score", score, scores.lowest, scores.highest)
        )
    rolled = stated_attempt(character, task, inputs, ["alternative_dice"] * alternative_dice)
    return shown(rolled.check.chance(outcome), places, exact)


@later_words
def sample(site: Site, key: str = "") -> str:
    character = _sample(site, key)
    return element(
        "span", as_text(character.described()), data_class=character.class_key, data_described=True
    )


def character_panel(site: Site, key: str = "") -> str:
    """Drawn last, since it names every class of the book."""
    site.panels.add((site.page.path, key_from(key)))

    def draw(renderer: Renderer, page: Page) -> str:
        shelf = partial(renderer.shelf, page)
        with mistakes_of(character_panel):
            sample = _sample(site, key)
        return panel_with_tables(sample, renderer.index.tables, shelf)

    return with_index(site, draw)


@later_block
def sample_roll(site: Site, key: str, task: str) -> str:
    character = _sample(site, key)
    chosen = attempt(character, task)
    request = {"action": "roll_check", "class": character.class_key, "check": task}
    who = character.described(chosen.ability)
    odds = element(
        "p",
        element("strong", chosen.check.in_brief(), data_live="chance"),
        element(
            "span", " Needs ", element("span", chosen.figures["needs_on"], data_live="needs_on")
        ),
    )
    button = element(
        "button",
        "Roll it",
        type="button",
        class_="rp-button rp-primary rp-control screen-only",
        data_roll=request,
    )
    title = element("p", element("strong", f"{chosen.name}."), f" You are a {who}.")
    return site.block(
        element(
            "div",
            title,
            controls.row(odds, button),
            class_="rp-card rp-try",
            data_class=character.class_key,
            data_check=task,
        )
    )


@later_block
def advancement_table(
    site: Site, key: str, *columns: str, caption: str | None = None, split: bool = True
) -> str:
    character = _sample(site, key)
    tables = levels.advancement_tables(
        character.class_key, character.rules, columns, caption=caption, split=split
    )
    return site.block(*(table_html(table) for table in tables))


def _with_bonuses_only(site: Site, key: str) -> Character:
    """The sample of a class without those abilities that roll on a column and add nothing."""
    sample = _sample(site, key)
    abilities = sample.rules.abilities.items()
    kept = {name: one for name, one in abilities if one.column is None or one.bonus != 0}
    classes = {sample.class_key: replace(sample.rules, abilities=kept)}
    return replace(sample, book=replace(site.book, classes=classes))


@later_block
def bonus_table(site: Site, key: str) -> str:
    character = _with_bonuses_only(site, key)
    rules = character.rules
    return site.table(levels.bonuses(character.class_key, rules)) if rules.abilities else ""


@later_block
def task_table(site: Site, key: str = "", ability: str | None = None) -> str:
    character = _sample(site, key)
    if not every_attempt(character):
        return ""
    table = tasks.with_chances(character, _ability(character, ability) if ability else None)
    return site.block(table_html(table, show_caption=False), panel.whose_note(character))


@later_block
def modifier_table(site: Site, key: str) -> str:
    character = _sample(site, key)
    return site.table(tasks.modifiers(character)) if character.rules.abilities else ""


@later_block
def success_table(site: Site, key: str, ability: str) -> str:
    character = _sample(site, key)
    return site.table(tasks.success(character, _ability(character, ability)))


@later_block
def opposed_table(site: Site, key: str) -> str:
    return site.table(tasks.opposed(_sample(site, key)))


@later_block
def opposed_roller(site: Site, key: str) -> str:
    return site.block(forms.opposed_form(_sample(site, key)))


@later_block
def bonus_chart(site: Site, key: str) -> str:
    character = _with_bonuses_only(site, key)
    return site.chart(subjects.bonuses(character) if character.rules.abilities else None)


@later_block
def success_chart(site: Site, key: str, ability: str | None = None) -> str:
    character = _sample(site, key)
    if ability is None and not any(
        one.kind in ("chance", "under") for one in character.rules.columns.values()
    ):
        ability = next(iter(character.rules.abilities), None)
    if ability is None:
        return site.chart(subjects.skills_by_level(character))
    return site.chart(subjects.ability_by_level(character, _ability(character, ability)))


@later_block
def heat_map(site: Site, key: str, task: str) -> str:
    return site.chart(subjects.heat(_sample(site, key), task))
