"""Reading a table of levels as a class, for `add` and for pages alike."""
