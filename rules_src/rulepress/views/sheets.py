"""What goes on a character sheet and a party roster."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulepress.characters.attempts import Attempt, attempts, every_attempt
from rulepress.characters.character import Character
from rulepress.characters.summary import summary
from rulepress.rules.classes.progression import value_at
from rulepress.text.numbers import chance_in_words, number, signed, typeset
from rulepress.views.table import Heading, Row, Table

Field = tuple[str, str]


@dataclass(frozen=True)
class Sheet:
    title: str
    identity: list[Field]
    scores: list[Field]
    figures: list[Field]
    rolls: Table
    background: str


def sheet(character: Character, *, blank: bool = False) -> Sheet:
    """A filled sheet, or the same labels with room to write."""
    rules = character.rules
    identity = [("Name", character.name), ("Level", str(character.level))]
    identity += [("XP", number(character.xp))] if rules.xp is not None else []
    for label, points in (("Hit points", character.hp), ("Maximum", character.max_hp)):
        identity.append((label, "" if points is None else number(points)))
    scores = [(name, str(character.scores[key])) for key, name in character.book.attributes.items()]
    figures = summary(character.at_level(rules.highest_level) if blank else character)
    if any(ability.encumbered for ability in rules.abilities.values()):
        figures.append(("Encumbered", "yes" if character.encumbered else "no"))
    fields = [identity, scores, figures]
    if blank:
        fields = [[(label, "") for label, _ in group] for group in fields]
    rolls = _rolls(character, blank=blank)
    return Sheet(rules.name, fields[0], fields[1], fields[2], rolls, character.background)


def _rolls(character: Character, *, blank: bool) -> Table:
    rules = character.rules
    rows: list[Row] = []
    group = None
    tasks = rules.tasks
    for key, item in (every_attempt(character) if blank else attempts(character)).items():
        if item.group != group:
            group = item.group
            rows.append(Row((_group_title(character, item, blank=blank),)))
        modifier = (signed(tasks[key][1].modifier) if key in tasks else "",) if tasks else ()
        odds = ("", "") if blank else (item.check.needs, chance_in_words(item.check.odds()))
        rows.append(Row((item.name, *modifier, typeset(item.check.dice), *odds)))
    names = (*(("Modifier",) if tasks else ()), "Dice", "Needs", "Chance")
    return Table("", (Heading("Roll", prose=True), *map(Heading, names)), tuple(rows))


def _group_title(character: Character, item: Attempt, *, blank: bool) -> str:
    if item.ability is None:
        return item.group
    bonus = "____" if blank else signed(value_at(item.ability.bonus, character.level))
    title = (
        f"{item.group}: {character.book.attribute_choice(item.ability.attributes)}, bonus {bonus}"
    )
    load = item.ability.encumbered
    return f"{title}; {signed(load)} if encumbered" if load else title


def roster(characters: Sequence[Character]) -> list[Table]:
    """One table for each class, with a column for each character."""
    parties: dict[str, list[Character]] = {}
    for character in characters:
        parties.setdefault(character.class_key, []).append(character)
    return [_party_table(party) for party in parties.values()]


def _party_table(party: Sequence[Character]) -> Table:
    rows = [
        Row(("Level", *(str(member.level) for member in party))),
        Row(("Maximum hit points", *(str(member.max_hp or "") for member in party))),
    ]
    if any(member.encumbered for member in party):
        rows.append(Row(("Encumbered", *("yes" if one.encumbered else "no" for one in party))))
    own = [attempts(member) for member in party]
    group = None
    for key, item in every_attempt(party[0]).items():
        if group != (group := f"{item.group} ({typeset(item.check.dice)})"):
            rows.append(Row((group,)))
        rows.append(Row((item.name, *(one[key].check.needs if key in one else "–" for one in own))))
    headings = (Heading("Number needed", prose=True), *(Heading(one.title) for one in party))
    return Table(party[0].rules.name, headings, tuple(rows))
