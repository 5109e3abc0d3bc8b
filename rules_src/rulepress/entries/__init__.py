"""Monsters, spells and items as values: their fields, the numbers in those, and filters."""
