"""The calls to typst."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

TEMPLATES = Path(__file__).parent / "templates"
_PREVIEW_PIXELS_PER_INCH = 50
_MOST_MISSING_NAMED = 5
_SURELY_PRESENT = set("–—‘’“”…−×≥≤\u200b")


class Typesetter:
    def __init__(self, extra_fonts: Path) -> None:
        self._extra_fonts = [extra_fonts] if extra_fonts.is_dir() else []

    @cached_property
    def _fonts(self) -> typst.Fonts:
        """typst's own fonts and the author's. The machine's would make builds differ."""
        return typst.Fonts(include_system_fonts=False, font_paths=self._extra_fonts)

    def _compile(self, files: Mapping[str, bytes], **options: Any) -> Any:
        # A folder, because typst takes only text from memory. It can read nothing outside it.
        with TemporaryDirectory() as folder:
            for name, content in files.items():
                Path(folder, name).write_bytes(content)
            main = str(Path(folder, "main.typ"))
            return typst.compile(main, root=folder, font_paths=self._fonts, **options)

    def _project(
        self, template: str, content: Mapping[str, Any], pictures: Mapping[str, bytes]
    ) -> dict[str, bytes]:
        sources = {path.name: path.read_bytes() for path in TEMPLATES.glob("*.typ")}
        return {
            **sources,
            **pictures,
            "main.typ": sources[f"{template}.typ"],
            "content.json": json.dumps(content).encode(),
        }

    def pdf(
        self, template: str, content: Mapping[str, Any], pictures: Mapping[str, bytes]
    ) -> bytes:
        return bytes(self._compile(self._project(template, content, pictures)))

    def preview(
        self, template: str, content: Mapping[str, Any], pictures: Mapping[str, bytes]
    ) -> bytes:
        """The first page that shows the publication's matter: the one after a title page."""
        content = {**content, "chapters": content.get("chapters", [])[:1]}
        pages = self._compile(
            self._project(template, content, pictures), format="png", ppi=_PREVIEW_PIXELS_PER_INCH
        )
        return bytes(
            pages if isinstance(pages, bytes) else pages[template == "booklet" and len(pages) > 1]
        )

    def can_draw(self, name: str, picture: bytes) -> bool:
        return self._succeeds({"main.typ": f"#image({json.dumps(name)})".encode(), name: picture})

    def missing_glyphs(self, text: Iterable[str]) -> list[str]:
        """typst draws a missing glyph as an empty box in silence, unless asked for PDF/UA."""

        def can_show(letters: Iterable[str]) -> bool:
            files = {
                "main.typ": b'#set document(title: "x")\n#read("text")',
                "text": " ".join(letters).encode(),
            }
            return self._succeeds(files, pdf_standards="ua-1")

        def missing(letters: list[str]) -> Iterator[str]:
            if letters and not can_show(letters):
                half = len(letters) // 2
                yield from (
                    chain(missing(letters[:half]), missing(letters[half:])) if half else letters
                )

        unusual = sorted({letter for letter in text if letter > "ÿ"} - _SURELY_PRESENT)
        return list(islice(missing(unusual), _MOST_MISSING_NAMED))

    def _succeeds(self, files: Mapping[str, bytes], **options: Any) -> bool:
        try:
            self._compile(files, **options)
        except typst.TypstError:
            return False
        return True


def page_count(pdf: bytes) -> int:
    match = re.search(rb"/Type\s*/Pages\s*/Count (\d+)", pdf)
    assert match is not None
    return int(match[1])
