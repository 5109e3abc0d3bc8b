"""Opens whatever is zipped: a document, a workbook, or a folder."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

from rulepress.errors import RulepressError

MOST_FILES, MOST_UNPACKED_BYTES, MOST_XML_BYTES = 100_000, 500 * 2**20, 100 * 2**20
_ENCRYPTED = 0x1
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError)


class DamagedError(RulepressError):
    def __init__(self) -> None:
        super().__init__("It is damaged, or not what its name says. Open it, and save a new copy.")


@contextmanager
def opened(path: Path, if_large: str, most_bytes: int = 0) -> Iterator[zipfile.ZipFile]:
    """`if_large` is advice. zipfile reads no more of a file than the size that it states."""
    most_bytes = most_bytes or MOST_UNPACKED_BYTES
    try:
        with zipfile.ZipFile(path) as archive:
            files = archive.infolist()
            if len(files) > MOST_FILES or sum(one.file_size for one in files) > most_bytes:
                raise RulepressError(
                    f"It is over the limit of {most_bytes // 2**20} MB once unpacked, or of "
                    f"{MOST_FILES:,} files. {if_large}"
                )
            if any(one.flag_bits & _ENCRYPTED for one in files):
                raise RulepressError("It has a password. Save a copy without one.")
            yield archive
    except RulepressError:
        raise
    except (PermissionError, FileNotFoundError) as error:
        raise RulepressError(
            f"It cannot be opened: {error.strerror}. Close any program that has it open."
        ) from None
    except (*_DAMAGE, OSError, ValueError) as error:
        raise DamagedError from error


def unpacked(path: Path) -> dict[str, bytes]:
    """A document's parts. Nothing is written to disk."""
    with opened(path, "Make its pictures smaller, or save it as several files.") as archive:
        return {one.filename: archive.read(one) for one in archive.infolist() if not one.is_dir()}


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
        raise DamagedError from None
