"""The order of a fight, whose turn it is, and leaving it.

A character's hit points are not on the board, so these operations are told which are `down`.
"""

from collections.abc import Sequence
from dataclasses import replace

from rulepress.boards.board import Board
from rulepress.boards.change import Change, Occasion
from rulepress.boards.fighters import Fighter, named_values, roll_for
from rulepress.dice.roll import Die
from rulepress.errors import RulepressError
from rulepress.text.numbers import counted, first_few, number, number_between, typeset

MOST_INITIATIVE = 9999
ENDING = "end of the fight"


def next_turn(on: Occasion) -> Change:
    if not any(_stands(on, one) for one in on.board.all(Fighter)):
        raise RulepressError("Nobody is left standing.")
    board = _passed_on(on)
    return Change(board, "next turn", _whose_turn(board), is_logged=True)


def roll_order(on: Occasion) -> Change:
    """For all, which starts the round afresh, or `is_for_newcomers`, who have no number yet."""
    given, order = named_values(on), on.board.all(Fighter)
    notation = given.get("dice") or on.book.fight.order
    if not notation:
        raise RulepressError("Type the dice to roll for the order, such as d6 or d20.")
    is_late, is_by_kind = bool(given.get("is_for_newcomers")), bool(given.get("is_by_kind"))
    if not is_late:
        order = [replace(one, initiative="") for one in order]
    rolling = [one for one in order if one.initiative == "" and _stands(on, one)]
    if not rolling:
        raise RulepressError("There is nobody to roll for.")

    def side(one: Fighter) -> str:
        return one.kind.casefold() if is_by_kind and one.kind else one.id

    totals = {side(one): int(one.initiative) for one in order if one.initiative != ""}
    dice: list[Die] = []
    results: dict[str, str] = {}
    for one in rolling:
        name = one.name if side(one) == one.id else one.kind
        if side(one) not in totals:
            roll = roll_for(on, name, notation)
            totals[side(one)] = roll.total
            dice += roll.dice
        results[side(one)] = f"{name}: {number(totals[side(one)])}."
        order.remove(one)
        total = totals[side(one)]
        order.insert(_place_among(on, order, total), replace(one, initiative=total))
    board = on.board.holding(*(replace(one, rank=rank) for rank, one in enumerate(order)))
    # The book's own dice are not kept, so that a corrected book is followed.
    own_dice = None if notation == on.book.fight.order else notation
    board = board.setting(order_dice=own_dice, is_order_by_kind=is_by_kind)
    if is_late and _holder(board):
        board = _after_reordering(on, board)
    else:
        board = _turn_to(board, _first(on, board), max(_round(board), 1))
    return Change(
        board,
        "roll for the order",
        f"Rolled {typeset(notation)} for the order. {_whose_turn(board)}",
        is_logged=True,
        dice=tuple(dice),
        working=" ".join(results.values()),
    )


def write_initiative(on: Occasion) -> Change:
    old, typed = on.board.one(Fighter, on.operation.thing), named_values(on).get("typed", "")
    if typed == "":
        board = on.board.holding(replace(old, initiative=""))
        text = f"{old.name} has no number in the order."
    else:
        total = number_between("A number in the order", typed, -MOST_INITIATIVE, MOST_INITIATIVE)
        board = on.board
        if total != old.initiative:
            others = [one for one in board.all(Fighter) if one != old]
            following = others[_place_among(on, others, total) :]
            board = board.moving(
                replace(old, initiative=total), following[0].id if following else ""
            )
            board = _after_reordering(on, board, may_wait=old.has_turn)
        text = f"{old.name} goes on {number(total)}."
    return Change(board, f"move of {old.name}", text, is_logged=True)


def move_fighter(on: Occasion) -> Change:
    """One place up, or `is_later`, down."""
    old, everyone = on.board.one(Fighter, on.operation.thing), on.board.all(Fighter)
    is_later = bool(named_values(on).get("is_later"))
    place = everyone.index(old) + (1 if is_later else -1)
    if place < 0:
        return Change(on.board, "", f"{old.name} is first already.")
    if place == len(everyone):
        return Change(on.board, "", f"{old.name} is last already.")
    other = everyone[place]
    if is_later:
        board, text = on.board.moving(other, old.id), f"{old.name} now goes after {other.name}."
    else:
        board, text = on.board.moving(old, other.id), f"{old.name} now goes before {other.name}."
    board = _after_reordering(on, board, may_wait=True)
    return Change(board, f"move of {old.name}", text, is_logged=True)


def remove_fighter(on: Occasion) -> Change:
    old = on.board.one(Fighter, on.operation.thing)
    return _removed(on, [old], f"removal of {old.name}")


def clear_fallen(on: Occasion) -> Change:
    """Characters stay: they are seldom done with."""
    if not (fallen := [one for one in on.board.all(Fighter) if one.is_fallen]):
        return Change(on.board, "", "There are no fallen to clear.")
    return _removed(on, fallen, "clearing of the fallen")


def end_fight(on: Occasion) -> Change:
    rounds = _round(on.board)
    text = f"The fight ended after {counted(rounds, 'round')}." if rounds else "The fight ended."
    board = on.board.without(*on.board.all(Fighter)).setting(round=None)
    return Change(board, ENDING, text, is_logged=True)


def _removed(on: Occasion, gone: Sequence[Fighter], name: str) -> Change:
    text = f"{first_few([one.name for one in gone])} left the fight."
    had_turn = any(one.has_turn for one in gone)
    board = (_passed_on(on, gone) if had_turn else on.board).without(*gone)
    if not board.all(Fighter):
        board = board.setting(round=None)
    elif had_turn and _holder(board):
        text += f" {_whose_turn(board)}"
    return Change(board, name, text, is_logged=True)


def _passed_on(on: Occasion, leaving: Sequence[Fighter] = ()) -> Board:
    """To the next who stands, in a new round if none is left in this one."""
    board, holder = on.board, _holder(on.board)
    able = [one for one in board.all(Fighter) if _stands(on, one) and one not in leaving]
    later = [one for one in able if not holder or (one.rank, one.id) > (holder.rank, holder.id)]
    if later:
        return _turn_to(board, later[0], max(_round(board), 1))
    return _turn_to(board, able[0], _round(board) + 1) if able else board


def _after_reordering(on: Occasion, board: Board, *, may_wait: bool = False) -> Board:
    """The turn stays where it is. If its holder `may_wait`, it goes to whoever is let by."""
    if not (holder := _holder(on.board)):
        return board
    if _round(board) == 1 and holder == _first(on, on.board):  # nobody has acted yet
        return _turn_to(board, _first(on, board), 1)
    before, after = ([one.id for one in each.all(Fighter)] for each in (on.board, board))
    if may_wait:
        for passed in after[before.index(holder.id) : after.index(holder.id)]:
            if _stands(on, one := board.one(Fighter, passed)):
                return _turn_to(board, one, _round(board))
    return board


def _place_among(on: Occasion, others: Sequence[Fighter], total: int) -> int:
    """Ahead of the first whom it beats, or else after the last with a number: a tie goes after."""
    sign = -1 if on.book.fight.lowest_first else 1
    totals = {at: int(one.initiative) for at, one in enumerate(others) if one.initiative != ""}
    beaten = (at for at, theirs in totals.items() if sign * theirs < sign * total)
    return next(beaten, max(totals, default=-1) + 1)


def _turn_to(board: Board, chosen: Fighter | None, round_number: int) -> Board:
    marks = {one.key("has_turn"): one == chosen for one in board.all(Fighter)}
    return board.setting(**marks, round=round_number)


def _stands(on: Occasion, one: Fighter) -> bool:
    down = named_values(on).get("down")
    return not (one.is_fallen or (isinstance(down, list) and one.character in down))


def _first(on: Occasion, board: Board) -> Fighter | None:
    return next((one for one in board.all(Fighter) if _stands(on, one)), None)


def _holder(board: Board) -> Fighter | None:
    return next((one for one in board.all(Fighter) if one.has_turn), None)


def _round(board: Board) -> int:
    stored = board.fields.get("round")
    return stored if isinstance(stored, int) else 0


def _whose_turn(board: Board) -> str:
    holder = _holder(board)
    return f"Round {number(_round(board))}: it is the turn of {holder.name}." if holder else ""


HANDLERS = (
    clear_fallen,
    end_fight,
    move_fighter,
    next_turn,
    remove_fighter,
    roll_order,
    write_initiative,
)
