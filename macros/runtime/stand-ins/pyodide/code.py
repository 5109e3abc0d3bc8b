"""Imported at start-up for `runPython`, which the page never calls."""
