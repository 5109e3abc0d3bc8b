"""One file for each kind of check.

A mechanic is a rule from a rules file. Given the `inputs()` that it declares, its `check()`
returns one particular attempt, which gives `odds()` and can `resolve(dice)`.
"""

from rulepress.mechanics.kinds.pool import Pool
from rulepress.mechanics.kinds.saving_roll import SavingRoll
from rulepress.mechanics.kinds.target import TargetRoll
from rulepress.mechanics.kinds.under import RollUnder

Mechanic = TargetRoll | RollUnder | Pool | SavingRoll
