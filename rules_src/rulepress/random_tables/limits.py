"""How large random tables may be, and how much one tap may set off."""

MOST_ROWS = 1_000
MOST_TABLES = 5_000
MOST_AT_ONCE = 20
MOST_DEPTH = 10
MOST_DRAWS = 100
"""Rows drawn for one tap, counting those that other rows ask for."""
MOST_REPEATS = 2_000
"""Throws spent on finding a row that has not come up."""
