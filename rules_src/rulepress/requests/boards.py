"""The request that changes a board, and what the log is told of it."""

from dataclasses import asdict

from rulepress.boards import operations
from rulepress.boards.change import Change, Operation
from rulepress.history import MOST_APPLIED
from rulepress.requests.context import MOST_DICE_SHOWN, Request
from rulepress.requests.messages import Message


def change_board(request: Request) -> Message:
    operation = Operation(**request.message["operation"])
    outcome = operations.apply(request.book, request.message["board"], operation, request.dice)
    step, change = outcome.step, outcome.change
    answer = {"record": outcome.record, "remembered": MOST_APPLIED}
    if step and operation.kind == "undo":
        return answer | {"undone": step.id, "message": f"Undone: {step.text}"}
    return answer | {
        "message": change.text if change else "",
        "step": step and step.id,
        "replaced": outcome.replaced and outcome.replaced.id,
        "logged": _log_entry(step.id, change) if step and change and change.is_logged else None,
    }


def _log_entry(step_id: str, change: Change) -> Message:
    note = f"{change.text} {change.working}".rstrip()
    return {
        "id": step_id,
        "title": change.board.name,
        "dice": [asdict(die) for die in change.dice[:MOST_DICE_SHOWN]],
        "note": note,
        "text": f"{change.board.name}: {note}",
        "quiet": change.is_quiet or bool(change.working) or not change.dice,
    }


ACTIONS = (change_board,)
