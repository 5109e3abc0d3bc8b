"""Text, in whatever encoding it was saved."""

import logging
import re
from pathlib import Path

from bs4.dammit import EncodingDetector, UnicodeDammit

from rulepress.errors import RulepressError
from rulepress_macros.sources.marks import unmarked

MOST_TEXT_BYTES = 20 * 2**20
# A browser, too, takes these for one of the usual two.
_MISDECLARED = re.compile(r"utf.*|iso.?8859.1|latin.?1")
logging.getLogger("bs4.dammit").disabled = True  # it warns of every empty file


def text_in(path: Path) -> str:
    return text_and_encoding(path)[0]


def text_and_encoding(path: Path, *, declared: bool = False) -> tuple[str, str]:
    try:
        if path.stat().st_size > MOST_TEXT_BYTES:
            raise RulepressError(
                f"The file is over the limit of {MOST_TEXT_BYTES // 2**20} MB. Split it."
            )
        text, encoding = decoded(path.read_bytes(), declared=declared)
    except OSError as error:
        raise RulepressError(f"The file cannot be read: {error.strerror}.") from None
    if "\0" in text:
        raise RulepressError("This is not a text file. Save it again as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n"), encoding


def decoded(content: bytes, *, declared: bool = False) -> tuple[str, str]:
    """The text and the name of its encoding, which is guessed only if no usual one fits.

    With `declared`, the one that its HTML names is tried first.
    """
    own = declared and EncodingDetector.find_declared_encoding(content, is_html=True)
    first = [own] if own and not _MISDECLARED.fullmatch(own) else []
    read = UnicodeDammit(content, user_encodings=[*first, "utf-8", "windows-1252"])
    name = read.original_encoding or ""
    return unmarked(read.unicode_markup or ""), name.upper().replace("WINDOWS", "Windows")
