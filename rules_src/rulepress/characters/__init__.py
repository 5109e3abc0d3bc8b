"""A player's character: what it can roll, how it advances, and how it is kept."""
