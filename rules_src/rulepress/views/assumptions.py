"""What a printed number takes for granted. Paper has no tray to show it."""

from collections.abc import Iterator, Sequence

from rulepress.characters.attempts import attempts
from rulepress.characters.character import Character
from rulepress.mechanics.inputs import Input
from rulepress.mechanics.situation import Options, Situation
from rulepress.text.numbers import listed, number, signed


def assumptions(party: Sequence[Character], options: Options) -> tuple[str, ...]:
    """Sentences to go under a table of these characters' rolls."""
    switches = party[0].book.switches()
    chosen = list(dict.fromkeys(one.label for one in switches if one.name in options.switches))
    chosen += [f"Modifier {signed(options.modifier)}"] if options.modifier else []
    notes = [f"These options are on: {', '.join(chosen)}."] if chosen else []
    rolls: dict[tuple[str, int], dict[str, None]] = {}
    for member in party:
        for name, wanted in _questions(member):
            answer = Situation(options=options).value(wanted)
            rolls.setdefault((wanted.label, answer), {})[name] = None
    notes += (
        f"The numbers for {listed(names, 'and')} are against {label} {number(answer)}."
        for (label, answer), names in rolls.items()
    )
    return tuple(notes)


def _questions(character: Character) -> Iterator[tuple[str, Input]]:
    """Each roll's name, with each number that it leaves to the reader."""
    book = character.book
    for key, item in attempts(character).items():
        if item.ability and item.ability.mechanic:
            inputs = book.inputs(book.mechanic(item.ability.mechanic))
        else:
            inputs = character.rules.columns[(item.ability and item.ability.column) or key].inputs()
        fixed = item.task.inputs if item.task else {}
        yield from ((item.name, one) for one in inputs if one.asked and one.name not in fixed)
