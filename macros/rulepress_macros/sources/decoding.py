"""Text, in whatever encoding it was saved."""

import codecs
from contextlib import suppress
from pathlib import Path

import charset_normalizer

from rulepress.errors import RulepressError

MOST_TEXT_BYTES = 20 * 2**20
_BYTE_ORDER_MARKS = {
    "UTF-32LE": codecs.BOM_UTF32_LE,  # first, since it begins with UTF-16's
    "UTF-32BE": codecs.BOM_UTF32_BE,
    "UTF-16LE": codecs.BOM_UTF16_LE,
    "UTF-16BE": codecs.BOM_UTF16_BE,
}


def text_in(path: Path) -> str:
    return text_and_encoding(path)[0]


def text_and_encoding(path: Path) -> tuple[str, str]:
    try:
        if path.stat().st_size > MOST_TEXT_BYTES:
            raise RulepressError(
                f"The file is over the limit of {MOST_TEXT_BYTES // 2**20} MB. Split it."
            )
        text, encoding = decoded(path.read_bytes())
    except OSError as error:
        raise RulepressError(f"The file cannot be read: {error.strerror}.") from None
    if "\0" in text:
        raise RulepressError("This is not a text file. Save it again as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n"), encoding


def decoded(content: bytes) -> tuple[str, str]:
    """The text and the name of its encoding, which is guessed only if no usual one fits."""
    marked = [name for name, mark in _BYTE_ORDER_MARKS.items() if content.startswith(mark)]
    for encoding in (*marked, "UTF-8", "Windows-1252"):
        with suppress(UnicodeDecodeError):
            return content.decode(encoding).removeprefix("\ufeff"), encoding
    encoding = charset_normalizer.detect(content)["encoding"] or "UTF-8"
    return content.decode(encoding, errors="replace"), encoding
