"""Notation becomes an expression, and an expression an exact distribution or a roll."""
