"""Takes out a brew's own list of contents, and its links to numbered pages."""

import re

from rulepress_macros.pages.anchors import loose
from rulepress_macros.sources.marks import BREAK, CONTENTS, FLOAT, PARAGRAPH

_PAGE_LINK = r"\[((?:[^\[\]\n]|\[[^\[\]\n]*\])*)\]\(#p\d+[\w-]*\)"
_CONTENTS = "Its contents page gave way to the menu."
_UNLINKED = "Its links to numbered pages are now plain words. Link them to headings."
_LIST = re.compile(rf"(?m)^(?:[ \d.*#-]*{_PAGE_LINK}[ \d.*]*\n[\s{BREAK}]*?){{3,}}")


def without_contents(text: str) -> tuple[str, list[str]]:
    """With the remarks. A list of some headings, such as a class's spells, stays."""
    headings = re.findall(r"(?m)^(#+) *(.*)", _LIST.sub("", f"{text}\n"))
    levels = [level for level, _ in headings]
    top = min((level for level in set(levels) if levels.count(level) > 1), default="")
    chapters = {_key(title) for level, title in headings if level == top}

    def taken(found: re.Match[str]) -> str:
        named = chapters & set(map(_key, re.findall(_PAGE_LINK, found[0])))
        return f"{CONTENTS}\n" if len(named) > len(chapters) / 2 else found[0]

    text = _LIST.sub(taken, f"{text}\n")
    remarks = [_CONTENTS] * (CONTENTS in text)
    # A heading that has only the contents under it goes too, unless it opens the brew.
    gap, end = rf"[\s{PARAGRAPH}]*", rf"[#{BREAK}{CONTENTS}{FLOAT}]|\Z"
    text = re.sub(rf"(?<=\n)#+ .*\n{gap}{CONTENTS}(?={gap}(?:{end}))", "", text)
    text, links = re.subn(_PAGE_LINK, r"\1", text.replace(CONTENTS, ""))
    return text, remarks + [_UNLINKED] * bool(links)


def _key(title: str) -> str:
    """Without the number of its chapter or its page."""
    return re.sub(r"\d", "", loose(title))
