"""What a table is called, and the keys and file names that follow from it."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from rulepress_macros.level_tables import vocabulary
from rulepress_macros.level_tables.names import names_a_part
from rulepress_macros.level_tables.vocabulary import folded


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
    # A page is named for its class, above whichever of its tables.
    is_page = path.suffix.lower() not in (".xlsx", ".xlsm")
    title = sheet if not names_a_part(sheet) else stem if is_page else f"{stem} {sheet}"
    return Origin(source, title, False, stem != typed)


def name_from(title: str) -> str:
    name = " ".join(title.replace("_", " ").split())
    return name.title() if name.islower() or name.isupper() else name


def _is_unnamed(title: str) -> bool:
    return title.isdigit() or bool(vocabulary.UNNAMED.fullmatch(folded(title)))
