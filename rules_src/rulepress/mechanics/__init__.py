"""One file for each kind of check.

A mechanic is a rule from a rules file. Given the `inputs()` that it declares, its `check()`
returns one particular attempt, which gives `odds()` and can `resolve(dice)`.
"""

from rulepress.mechanics.pool import Pool
from rulepress.mechanics.saving_roll import SavingRoll
from rulepress.mechanics.target import TargetRoll
from rulepress.mechanics.under import RollUnder

Mechanic = TargetRoll | RollUnder | Pool | SavingRoll
