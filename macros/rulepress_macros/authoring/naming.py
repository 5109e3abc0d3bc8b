"""What a table is called, and the keys and file names that follow from it."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from rulepress_macros.authoring.sheets import vocabulary
from rulepress_macros.authoring.sheets.vocabulary import folded

_LONGEST_KEY = 60


@dataclass(frozen=True)
class Origin:
    source: str
    """The file and sheet, as a mark names them."""
    title: str
    is_unnamed: bool
    """The title is one that a program gave, so the next such file may hold anything."""
    is_second_download: bool

    @property
    def name(self) -> str:
        return name_from(self.title)


def origin_of(path: Path, sheet: str | None) -> Origin:
    typed = " ".join(unicodedata.normalize("NFC", path.stem).split())
    stem = re.sub(r" ?\(\d\d?\)$", "", typed)  # as a browser saves thief.csv a second time
    if sheet is None:
        # Google Sheets saves the first sheet of Thief as Thief - Sheet1.csv.
        book, _, tab = stem.rpartition(" - ")
        title = book if book and _is_unnamed(tab) else stem
        return Origin(stem, title, _is_unnamed(title), stem != typed)
    source = f"{stem}, sheet {sheet}"
    if _is_unnamed(sheet):
        return Origin(source, stem, True, stem != typed)
    title = f"{stem} {sheet}" if names_a_part(sheet) else sheet
    return Origin(source, title, False, stem != typed)


def name_from(title: str) -> str:
    name = " ".join(title.replace("_", " ").split())
    return name.title() if name.islower() or name.isupper() else name


def names_a_part(words: str) -> bool:
    """Such as saves or spells per day, as against knight."""
    return bool(folded(words)) and not vocabulary.PART_OF_A_CLASS.sub("", folded(words)).strip()


def key_from(text: str, separator: str = "-") -> str:
    return folded(text)[:_LONGEST_KEY].strip().replace(" ", separator)


def unused(key: str, taken: Iterable[str], separator: str = "-") -> str:
    """Letter case is no difference, since it is none to the files of Windows and macOS."""
    known = {one.casefold() for one in taken}
    numbered = (f"{key}{separator}{number}" for number in count(2))
    return key if key not in known else next(one for one in numbered if one not in known)


def _is_unnamed(title: str) -> bool:
    return title.isdigit() or bool(vocabulary.UNNAMED.fullmatch(folded(title)))
