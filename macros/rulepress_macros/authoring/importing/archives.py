"""A .zip, as the folder that it holds."""

import shutil
from contextlib import suppress
from pathlib import Path, PurePosixPath
from stat import S_ISLNK
from zipfile import ZipInfo

from rulepress.errors import RulepressError
from rulepress_macros.sources.archive import DamagedError, opened

_NAMED_IN_UTF_8 = 0x800


def unpack(archive: Path, place: Path) -> tuple[Path, list[tuple[PurePosixPath, str]]]:
    """The top of the book within `place`, and what was not unpacked, with the reasons."""
    try:
        left_out = _unpack(archive, place / "outer")
        top = _top(place / "outer")
        if top.suffix.lower() == ".zip" and top.is_file():  # as Notion wraps its export
            left_out += _unpack(top, place / "inner")
            top = _top(place / "inner")
    except DamagedError as error:
        raise RulepressError(
            f"{archive} cannot be unpacked ({error.__cause__}). Download it again, or unpack it "
            "yourself and name the folder."
        ) from None
    except RulepressError as error:
        raise RulepressError(f"{archive}: {error}") from None
    return top if top.is_dir() else top.parent, left_out


def _unpack(file: Path, place: Path) -> list[tuple[PurePosixPath, str]]:
    left_out = []
    place.mkdir()
    with opened(file, "Unpack it yourself, and name the folder of the book.") as archive:
        for member in (one for one in archive.infolist() if not one.is_dir()):
            path = _path(member)
            if ".." in path.parts or not (place / path).is_relative_to(place):
                left_out.append((path, "Its name leads outside the archive."))
            elif S_ISLNK(member.external_attr >> 16):
                left_out.append((path, "It is a link to somewhere else."))
            elif (place / path).exists():
                left_out.append((path, "An earlier file in the archive has the same name."))
            else:
                (place / path).parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as packed, (place / path).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
    return left_out


def _path(member: ZipInfo) -> PurePosixPath:
    name = member.filename
    if not member.flag_bits & _NAMED_IN_UTF_8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    return PurePosixPath(name.replace("\\", "/"))


def _top(folder: Path) -> Path:
    """Past the one folder that a download wraps everything in."""
    inside = [one for one in folder.iterdir() if one.name not in ("__MACOSX", ".DS_Store")]
    return inside[0] if len(inside) == 1 and not inside[0].name.startswith(".") else folder
