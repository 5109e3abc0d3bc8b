"""Naming, deleting and restoring a board."""

from rulepress.boards.board import LONGEST_NAME, text_within
from rulepress.boards.change import Change, Occasion
from rulepress.errors import RulepressError
from rulepress.history import DELETED

FIRST_NAME = "Tonight"


def name_board(on: Occasion) -> Change:
    name = text_within("A board’s name", on.operation.value, LONGEST_NAME).strip()
    if not name:
        raise RulepressError("A board needs a name.")
    return Change(on.board.setting(name=name), "naming of the board", f"Named the board “{name}”.")


def delete_board(on: Occasion) -> Change:
    board = on.board.setting(**{DELETED: True})
    return Change(board, "deletion of the board", f"Deleted the board “{board.name}”.")


def restore_board(on: Occasion) -> Change:
    board = on.board.setting(**{DELETED: None})
    return Change(board, "return of the board", f"Restored the board “{board.name}”.")


HANDLERS = (delete_board, name_board, restore_board)
