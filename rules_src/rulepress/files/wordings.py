"""A rulebook's phrases, in the form that the reading of pages takes."""

from rulepress.characters.moves import Move, stat_names
from rulepress.prose.moves import STAT, Moves, Wording, pieces
from rulepress.rules.rulebook import Rulebook


def moves_of(book: Rulebook) -> Moves:
    names = stat_names(book)
    spellings = {" ".join(name.lower().split()): key for key, name in names.items()}
    wordings = (
        Wording(written, Move(book, key, (STAT,) if STAT in pieces(written) else ()).notation)
        for written, key in book.phrases.items()
    )
    return Moves(tuple(wordings), tuple((spellings | {key: key for key in names}).items()))
