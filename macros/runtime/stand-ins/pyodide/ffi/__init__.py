"""Imported at start-up for JavaScript objects in Python. The page passes only strings."""
