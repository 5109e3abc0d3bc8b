"""Requests about a book's own random tables.

A request carries the records of the tables that it may need, so Python starts without any.
"""

from collections.abc import Iterator
from functools import cache

from rulepress.dice.roll import Term, added
from rulepress.errors import RulepressError
from rulepress.mechanics.inputs import MOST_MODIFIER
from rulepress.random_tables.draws import Draw, Shelf, draw
from rulepress.random_tables.limits import MOST_AT_ONCE
from rulepress.random_tables.records import from_record
from rulepress.random_tables.table import RandomTable
from rulepress.requests.context import Request, log_entry
from rulepress.requests.messages import Message
from rulepress.text.draws import Account, Piece, account
from rulepress.text.numbers import chance_with_fraction, number_between, signed, typeset


def roll_table(request: Request) -> Message:
    shelf = shelf_of(request)
    table = _table(request, shelf)
    count = number_between("How many", request.message.get("count") or 1, 1, MOST_AT_ONCE)
    columns = request.message.get("columns")
    if _lacks_its_modifier(table, request):
        raise RulepressError(
            f"“{table.name}” adds something to its {typeset(table.dice)}. "
            "Type that number as the table’s Modifier, then roll."
        )
    results = draw(table, request.dice, shelf, terms=_terms(request), columns=columns, count=count)
    marks = [mark for result in results for one in result for mark in _marks(one)]
    return {"entry": account_entry(account(table, results, count)), "marks": marks}


def table_chances(request: Request) -> Message:
    table = _table(request, shelf_of(request))
    if _lacks_its_modifier(table, request):
        return {"rows": [], "note": "Type the modifier to see the chances."}
    modifier = added(_terms(request))
    chances = table.chances(modifier)
    words = {
        index: f"{chance * 100}%" if chance in (0, 1) else chance_with_fraction(chance)
        for index, chance in chances.items()
    }
    notes = [f"Chances on {typeset(table.dice)} at {signed(modifier)}."] if modifier else []
    notes += [f"No row: {words[None]}."] if None in words else []
    rows = [{"place": row.place, "chance": words[index]} for index, row in enumerate(table.rows)]
    return {"rows": rows, "note": " ".join(notes)}


def shelf_of(request: Request) -> Shelf:
    """The tables that came with a request, each read when it is first wanted."""
    records = request.message.get("tables", {})
    return cache(lambda key: from_record(records[key]) if key in records else None)


def account_entry(told: Account) -> Message:
    entry: Message = log_entry(told.title, told.roll) if told.roll else {"title": told.title}
    if any(piece.address is not None for piece in told.pieces):
        entry["pieces"] = [_piece(piece) for piece in told.pieces if piece.text]
    return entry | {
        "verdict": told.result,
        "wordy": True,
        "chance": told.chance,
        "note": told.note,
        "steps": [account_entry(step) for step in told.steps],
        "text": " ".join(line.strip() for line in told.lines()),
    }


def _piece(piece: Piece) -> Message:
    return {key: value for key, value in piece._asdict().items() if value != ""}


def _table(request: Request, shelf: Shelf) -> RandomTable:
    if (table := shelf(request.message["table"])) is None:
        raise RulepressError("This table could not be loaded. Check your connection and try again.")
    return table


def _lacks_its_modifier(table: RandomTable, request: Request) -> bool:
    is_given = request.message.get("modifier") not in (None, "") or request.options.terms
    return table.needs_modifier and not is_given


def _terms(request: Request) -> tuple[Term, ...]:
    typed = request.message.get("modifier") or 0
    modifier = number_between("Modifier", typed, -MOST_MODIFIER, MOST_MODIFIER)
    own: tuple[Term, ...] = (("modifier", modifier),) if modifier else ()
    return own + request.options.terms


def _marks(one: Draw) -> Iterator[Message]:
    """The cells to light up, in this table and in those that it led to."""
    if one.row is not None:
        places = [one.table.rows[one.row].place, *(result.cell.place for result in one.results)]
        yield {"table": one.table.key, "places": places}
    for result in one.results:
        for further in result.further:
            yield from _marks(further)
