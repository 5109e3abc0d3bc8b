"""A character class and its parts, as a rules file describes them."""
