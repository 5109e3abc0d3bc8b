"""Text, in whatever encoding it was saved."""

import codecs
from contextlib import suppress

import charset_normalizer

_BYTE_ORDER_MARKS = {
    "UTF-32LE": codecs.BOM_UTF32_LE,  # first, since it begins with UTF-16's
    "UTF-32BE": codecs.BOM_UTF32_BE,
    "UTF-16LE": codecs.BOM_UTF16_LE,
    "UTF-16BE": codecs.BOM_UTF16_BE,
}


def decoded(content: bytes) -> tuple[str, str]:
    """The text and the name of its encoding, which is guessed only if no usual one fits."""
    marked = [name for name, mark in _BYTE_ORDER_MARKS.items() if content.startswith(mark)]
    for encoding in (*marked, "UTF-8", "Windows-1252"):
        with suppress(UnicodeDecodeError):
            return content.decode(encoding).removeprefix("\ufeff"), encoding
    encoding = charset_normalizer.detect(content)["encoding"] or "UTF-8"
    return content.decode(encoding, errors="replace"), encoding
