"""Limits on what a rules file may hold. The reader of the files enforces each field's metadata."""

MOST_LEVELS = 200
MOST_XP = 10**12

LEVEL = {"ge": 1, "le": MOST_LEVELS}
SMALL = {"ge": -1_000, "le": 1_000}
POSITIVE = {"ge": 1, "le": 1_000}
NOT_NEGATIVE = {"ge": 0, "le": 1_000}
FEW_DICE = {"ge": 0, "le": 10}
LARGE = {"ge": -MOST_XP, "le": MOST_XP}
NAME = {"min_length": 1, "max_length": 120}
