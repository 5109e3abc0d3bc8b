"""A book's random tables: their names, lines and errata, and the links between them."""
