"""The calls to typst."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

TEMPLATES = Path(__file__).parent / "templates"
_APART = Path(__file__).with_name("typst_process.py")
_LONG_SOURCE = 250_000  # bytes
_HEAVY_FILES = 4_000_000  # bytes
_THRIFTY_MALLOC = {"MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_THRESHOLD_": "65536"}
"""glibc then reuses what other threads have freed, and gives large blocks back at once."""
_PREVIEW_PIXELS_PER_INCH = 50
_PAGE_TO_FIT = "#set page(width: auto, height: auto, margin: 0pt)\n"
_MOST_MISSING_NAMED = 5
_SURELY_PRESENT = set("–—‘’“”…−×≥≤\u200b")
_ONE_LONG_BOOK_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Document:
    template: str
    data: Mapping[str, Any]
    """What the template reads as `data`."""
    body: str = ""
    """Source, which may call whatever the template defines."""
    pictures: Sequence[Path] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)
    tagged: bool = True
    """For screen readers. A PDF that is only ever printed is quicker to make without."""


class Typesetter:
    def __init__(self, extra_fonts: Path) -> None:
        self._extra_fonts = [extra_fonts] if extra_fonts.is_dir() else []
        self._present = set(_SURELY_PRESENT)

    @cached_property
    def _fonts(self) -> typst.Fonts:
        """typst's own fonts and the author's. The machine's would make builds differ."""
        return typst.Fonts(include_system_fonts=False, font_paths=self._extra_fonts)

    def _compile(
        self,
        files: Mapping[str, bytes],
        pictures: Iterable[Path] = (),
        *,
        apart: bool = False,
        **options: Any,
    ) -> bytes:
        # A folder, because typst takes only text from memory. It can read nothing outside it.
        with TemporaryDirectory() as folder:
            for name, content in files.items():
                Path(folder, name).write_bytes(content)
            for picture in pictures:
                shutil.copy(picture, folder)
            options |= {"input": str(Path(folder, "main.typ")), "root": folder}
            weight = sum(path.stat().st_size for path in Path(folder).iterdir())
            if apart or len(files["main.typ"]) > _LONG_SOURCE or weight > _HEAVY_FILES:
                output = Path(folder, "output")
                self._compile_apart({"format": "pdf", **options, "output": str(output)})
                return output.read_bytes()
            return bytes(typst.compile(font_paths=self._fonts, **options))

    def _compile_apart(self, options: Mapping[str, Any]) -> None:
        """typst keeps what it has set for ten more runs, and a long book is hundreds of MB."""
        fonts = map(str, self._extra_fonts)
        command = [sys.executable, "-P", str(_APART), json.dumps(options), *fonts]
        with _ONE_LONG_BOOK_AT_A_TIME:
            result = subprocess.run(
                command, env=_THRIFTY_MALLOC | dict(os.environ), capture_output=True, check=False
            )
        if result.returncode:
            reason = result.stderr.decode(errors="replace").strip() or "typst ran out of memory"
            raise typst.TypstError(reason, reason)

    def pdf(self, document: Document) -> bytes:
        opening = f'#import "{document.template}.typ": *\n#show: publication\n'
        files = {
            **{path.name: path.read_bytes() for path in TEMPLATES.glob("*.typ")},
            **document.files,
            "main.typ": (opening + document.body).encode(),
            "data.json": json.dumps(document.data).encode(),
        }
        return self._compile(files, document.pictures, pdf_tags=document.tagged)

    def preview(self, pdf: bytes, page: int) -> bytes:
        source = f'{_PAGE_TO_FIT}#image("a.pdf", page: {page})'
        files = {"main.typ": source.encode(), "a.pdf": pdf}
        return self._compile(files, format="png", ppi=_PREVIEW_PIXELS_PER_INCH)

    def png(self, webp: bytes, pixels_wide: float) -> bytes:
        source = f'{_PAGE_TO_FIT}#image("a.webp", width: {pixels_wide}pt)'
        files = {"main.typ": source.encode(), "a.webp": webp}
        return self._compile(files, apart=True, format="png", ppi=72)

    def size_of_drawing(self, svg: bytes) -> tuple[float, float] | None:
        """In points, or None if typst cannot draw it."""
        source = f'{_PAGE_TO_FIT}#image("a.svg")'.encode()
        try:
            page = self._compile({"main.typ": source, "a.svg": svg}, format="svg")
        except typst.TypstError:
            return None
        box = re.search(rb'viewBox="0 0 ([\d.]+) ([\d.]+)"', page)
        assert box is not None
        return float(box[1]), float(box[2])

    def missing_glyphs(self, text: Iterable[str]) -> list[str]:
        """typst draws a missing glyph as an empty box in silence, unless asked for PDF/UA."""
        unusual = sorted(letter for letter in set(text) - self._present if letter > "ÿ")
        return list(islice(self._missing(unusual), _MOST_MISSING_NAMED))

    def _missing(self, letters: list[str]) -> Iterator[str]:
        if not letters or self._can_show(letters):
            self._present.update(letters)
        elif half := len(letters) // 2:
            yield from chain(self._missing(letters[:half]), self._missing(letters[half:]))
        else:
            yield from letters

    def _can_show(self, letters: Iterable[str]) -> bool:
        source = b'#set document(title: "x")\n#read("text")'
        try:
            self._compile(
                {"main.typ": source, "text": " ".join(letters).encode()}, pdf_standards="ua-1"
            )
        except typst.TypstError:
            return False
        return True


def page_count(pdf: bytes) -> int:
    match = re.search(rb"/Type\s*/Pages\s*/Count (\d+)", pdf)
    assert match is not None
    return int(match[1])
