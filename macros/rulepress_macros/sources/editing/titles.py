"""What a page or a folder is called."""

import re
from pathlib import PurePosixPath

from rulepress_macros.pages.reading.code import without_code
from rulepress_macros.pages.reading.raw_html import words_of
from rulepress_macros.pages.reading.source import Source


def name_as_title(name: str) -> str:
    words = name.replace("_", " ").strip()
    words = words if " " in name else words.replace("-", " ")
    return words.capitalize() if words.islower() else words


def title_of(markdown: str, path: PurePosixPath) -> str:
    """A heading is the whole document's only if no other is of its rank."""
    source = Source.read(markdown)
    text = without_code(source.public_text)
    headings = re.findall(r"(?m)^# +([^\n{]+)", text)
    is_title = len(headings) == 1 and re.match(r"(?:\s|!\[.*)*# ", text)
    heading = is_title and re.sub(r"\\(?=\W)", "", words_of(headings[0]).strip("#*_ "))
    name = re.sub(r"(?<=\S) ?\(\d+\)$", "", path.stem)  # a browser numbers each further download
    return str(source.front_matter.settings.get("title") or heading or name_as_title(name))
