"""Every kind of mechanic. To add one, write its file in kinds/ and import it here."""

# ruff: noqa: F401
from typing import get_args

from rulepress.mechanics.kinds import (
    challenge,
    handful,
    pool,
    saving_roll,
    target,
    under,
)
from rulepress.mechanics.mechanic import Mechanic

KINDS = {get_args(one.__annotations__["kind"])[0]: one for one in Mechanic.__subclasses__()}
"""Each kind, by its name in a rules file."""
