"""A zipped document's parts, so that pandoc can be handed a cleaned copy."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from xml.etree import ElementTree

from rulepress.errors import RulepressError

MOST_UNPACKED_BYTES = 500 * 2**20
MOST_XML_BYTES = 100 * 2**20
DAMAGED = "It is damaged, or not what its name says. Open it, and save a new copy."
_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError)


def unpacked(path: Path) -> dict[str, bytes]:
    """Nothing is written to disk, and zipfile reads no more of a part than its stated size."""
    try:
        with zipfile.ZipFile(path) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            if sum(entry.file_size for entry in entries) > MOST_UNPACKED_BYTES:
                raise RulepressError(
                    f"It is over the limit of {MOST_UNPACKED_BYTES // 2**20} MB once unpacked. "
                    "Make its pictures smaller, or save it as several files."
                )
            if any(entry.flag_bits & 1 for entry in entries):
                raise RulepressError("It has a password. Save a copy without one.")
            return {entry.filename: archive.read(entry) for entry in entries}
    except RulepressError:
        raise
    except (PermissionError, FileNotFoundError) as error:
        raise RulepressError(
            f"It cannot be opened: {error.strerror}. Close any program that has it open."
        ) from None
    except (*_FAULTS, OSError, ValueError):
        raise RulepressError(DAMAGED) from None


def packed(parts: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def xml_of(part: bytes) -> ElementTree.Element:
    if len(part) > MOST_XML_BYTES:
        raise RulepressError(
            f"Its text is over the limit of {MOST_XML_BYTES // 2**20} MB once unpacked. "
            "Save it as several files."
        )
    try:
        return ElementTree.fromstring(part)
    except (ElementTree.ParseError, LookupError, ValueError):
        raise RulepressError(DAMAGED) from None
