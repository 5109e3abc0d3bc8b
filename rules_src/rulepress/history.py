"""A stored record, with the steps that made it and the way back from each.

A record's own bookkeeping is under keys that begin with _, which no author's key can.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rulepress.errors import RulepressError

MOST_STEPS = 200
MOST_HISTORY_CHARACTERS = 100_000
MOST_APPLIED = 100
DELETED = "_deleted"

Record = dict[str, Any]


@dataclass(frozen=True)
class Step:
    id: str
    name: str
    """What Undo would take back, such as "XP award"."""
    text: str
    changes: dict[str, list[Any]]
    """Each key's value before and after."""
    shifted: list[str]
    """The keys that it moved by an amount, rather than set. Moves can be undone in any order."""
    burst: str = ""
    """Shared by the keystrokes of one spell of typing, or the taps of one blow: one step."""


@dataclass(frozen=True)
class Ledger:
    fields: Record
    steps: tuple[Step, ...] = ()
    applied: tuple[str, ...] = ()
    """The latest operations, so that one which is sent twice counts once."""

    @classmethod
    def read(cls, record: Mapping[str, Any]) -> "Ledger":
        fields = dict(record)
        steps, applied = fields.pop("_history", ()), fields.pop("_applied", ())
        try:
            return cls(fields, tuple(Step(**step) for step in steps), tuple(applied))
        except TypeError:
            return cls(fields)  # a damaged history must not cost the record

    def to_record(self) -> Record:
        kept = [dict(vars(step)) for step in self.steps[-MOST_STEPS:]]
        # Measured whole, since this runs at every keystroke and the history is seldom too long.
        while len(kept) > 1 and len(json.dumps(kept, ensure_ascii=False)) > MOST_HISTORY_CHARACTERS:
            del kept[: len(kept) // 8 + 1]
        return self.fields | {"_history": kept, "_applied": list(self.applied[-MOST_APPLIED:])}

    def after(self, step: Step) -> "Ledger":
        if not step.changes:
            return self
        written = {key: new for key, (_, new) in step.changes.items()}
        return replace(self, fields=self.fields | written, steps=(*self.steps, step))

    def noting(self, key: str, value: object) -> "Ledger":
        """Bookkeeping that is no step, and that no Undo takes back."""
        return replace(self, fields=self.fields | {key: value})

    def begun(self, burst: str) -> Step | None:
        """The step that a burst has made so far, if nothing has come after it."""
        return self.steps[-1] if burst and self.steps and self.steps[-1].burst == burst else None

    def step(self, step_id: str) -> Step:
        for step in self.steps:
            if step.id == step_id:
                return step
        raise RulepressError("That has been undone already.")

    def without(self, step: Step) -> "Ledger":
        """As if this step alone had not happened. Refused where later work rests on it."""
        position = self.steps.index(step)
        later = list(self.steps[position + 1 :])
        fields = dict(self.fields)
        for other in reversed(later):
            if _rests_on(other, step):
                raise RulepressError(
                    f"That can no longer be undone: the {other.name} came after it. "
                    "Undo that first."
                )
        for key, (old, new) in step.changes.items():
            moved = [other for other in later if key in other.changes]
            if fields.get(key) != (moved[-1].changes[key][1] if moved else new):
                raise RulepressError("That can no longer be undone: it has changed since.")
            fields[key] = fields[key] + old - new if moved else old
            later = [_moved(one, key, old - new) if one in moved else one for one in later]
        return replace(self, fields=fields, steps=(*self.steps[:position], *later))


def _rests_on(later: Step, earlier: Step) -> bool:
    if earlier.changes.get(DELETED) == [True, False]:
        return True  # undoing an arrival would take the whole record away
    shared = later.changes.keys() & earlier.changes.keys()
    return not shared <= set(later.shifted) & set(earlier.shifted)


def _moved(step: Step, key: str, amount: int) -> Step:
    return replace(step, changes=step.changes | {key: [one + amount for one in step.changes[key]]})
