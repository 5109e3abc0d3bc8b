"""Finds the phrases that a book ties to its mechanics, such as "roll +edge" and "STR save"."""

STAT = "STAT"
