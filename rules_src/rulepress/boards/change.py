"""What is asked of a board, and what comes of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from rulepress.boards.board import Board
from rulepress.dice.roll import Die
from rulepress.dice.sources import DiceSource
from rulepress.rules.rulebook import Rulebook


@dataclass(frozen=True)
class Operation:
    id: str
    """A thing that it adds takes this for its own."""
    kind: str
    """The name of the function that carries it out."""
    thing: str = ""
    value: Any = None
    burst: str = ""
    """Shared by the keystrokes of one spell of typing, or the taps of one blow: one step."""


@dataclass(frozen=True)
class Occasion:
    """All that an operation may draw on."""

    board: Board
    """As it was before the burst, if the operation continues one."""
    reached: Board
    """As that burst has left it."""
    operation: Operation
    book: Rulebook
    dice: DiceSource


@dataclass(frozen=True)
class Change:
    board: Board
    name: str
    """What Undo would take back, such as "removal of Wolf"."""
    text: str
    """What happened, as a sentence."""
    is_logged: bool = False
    dice: tuple[Die, ...] = ()
    working: str = ""
    """What each roll came to, which follows `text` in the log alone."""
    is_quiet: bool = False
    """Whether the result in the tray stays in view, as it also does where there is `working`."""
    shifted: list[str] = field(default_factory=list)
    """The keys that were moved by an amount, rather than set."""


Handler = Callable[[Occasion], Change]
