"""A board: what a reader has pinned, and the count that they keep in a fight."""
