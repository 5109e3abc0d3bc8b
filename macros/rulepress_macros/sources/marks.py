"""Characters, reserved by Unicode for a program's own use, by which one pass tells the next."""

import re

MASK = "\ufdd0"
"""In place of each character of code or of a comment."""
ELEMENT = "\ufdd1"
"""Where an element stands among a line's words."""
CONTENTS = "\ufdd2"
"""Where a list of contents was to be made."""
TAB = "\ufdd3"
SIZE, SIZE_END = "\ufdd4", "\ufdd5"
"""Around how large a line's letters are."""
BREAK = "\ufde0"
"""A line where a page or a column ended."""
PARAGRAPH = "\ufde1"
"""Where one ends, even within a line."""
FLOAT, FLOAT_END = "\ufde2", "\ufde3"
"""Around what was placed on the page, apart from the flow of its text."""
MONSTER, MONSTER_END = "\ufde4", "\ufde5"
COMMENT = "\ufde6"
"""Where one stood."""
CODE = "\ufde7"
"""On either side of the number of some code that was set aside."""
ANY = "[\ufdd0-\ufdef]"


def unmarked(text: str) -> str:
    """For what an author wrote, which may not pass for a mark, and for a finished page."""
    return re.sub(ANY, "", text)
