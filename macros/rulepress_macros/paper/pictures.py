"""The pictures of a site's PDFs, each read once and no larger than paper can show."""

import io
import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from math import ceil
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps
from typst import TypstError

from rulepress_macros.charts.svg import paper_svg
from rulepress_macros.charts.values import Chart
from rulepress_macros.paper.manuscript import SiteFile
from rulepress_macros.paper.nodes import Picture
from rulepress_macros.paper.source import MILLIMETRE
from rulepress_macros.paper.typesetter import Typesetter

POINTS_IN_A_PIXEL = 0.75
_PIXELS_IN_A_POINT = 260 / 72
_MOST_PIXELS = 1800  # along a side, which is enough to cross a page
_MOST_WEBP_PIXELS = 20_000_000  # Pillow takes 16 bytes for each, and typst a third of that
_MOST_BYTES_KEPT = 300_000
_CHART_WIDTH = 95 * MILLIMETRE


@dataclass
class Pictures:
    typesetter: Typesetter
    _folder: TemporaryDirectory[str] = field(default_factory=TemporaryDirectory)
    """They wait on disk, since a book may have hundreds."""
    _numbers: Iterator[int] = field(default_factory=count)
    _shrinking: threading.Lock = field(default_factory=threading.Lock)
    _read: dict[str, Picture | None] = field(default_factory=dict)

    def from_file(self, file: SiteFile) -> Picture | None:
        """At the size that a browser gives it, or None if it cannot be drawn."""
        if file.path not in self._read:
            is_svg = file.path.lower().endswith(".svg")
            read = self._drawing if is_svg else self._photograph
            self._read[file.path] = read(file.read(), PurePosixPath(file.path).stem)
        return self._read[file.path]

    def from_chart(self, chart: Chart) -> Picture:
        svg = paper_svg(chart)
        box = re.search(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', svg)
        assert box is not None
        name = self._keep(svg.encode(), "svg")
        proportion = float(box[2]) / float(box[1])
        return Picture(name, chart.description, _CHART_WIDTH, proportion, is_chart=True)

    def file(self, name: str, width: float) -> Path:
        """A file of that name, fit to be printed so many points wide.

        typst holds any bare picture unpacked, but copies a JPEG within a PDF as it is.
        """
        kept = Path(self._folder.name, name)
        if kept.suffix != ".pdf":
            return kept
        pixels = max(1, min(ceil(width * _PIXELS_IN_A_POINT), _MOST_PIXELS))
        sized = kept.parent / str(pixels) / name
        with self._shrinking:
            if not sized.exists():
                sized.parent.mkdir(exist_ok=True)
                with Image.open(kept.with_suffix(".jpeg")) as image:
                    image.thumbnail((pixels, _MOST_PIXELS))
                    image.save(sized, quality=85)
        return sized

    def _keep(self, content: bytes, extension: str) -> str:
        name = f"picture-{next(self._numbers)}.{extension}"
        Path(self._folder.name, name).write_bytes(content)
        return name

    def _drawing(self, content: bytes, title: str) -> Picture | None:
        if (size := self.typesetter.size_of_drawing(content)) is None:
            return None
        return Picture(self._keep(content, "svg"), title, size[0], size[1] / size[0])

    def _photograph(self, content: bytes, title: str) -> Picture | None:
        try:
            with Image.open(io.BytesIO(content)) as original:
                kind, longest = original.format, max(original.size)
                is_light = len(content) <= _MOST_BYTES_KEPT and longest <= _MOST_PIXELS
                if kind == "WEBP" and original.width * original.height > _MOST_WEBP_PIXELS:
                    width = original.width * _MOST_PIXELS / longest
                    image: Image.Image = Image.open(io.BytesIO(self.typesetter.png(content, width)))
                else:
                    original.thumbnail((_MOST_PIXELS, _MOST_PIXELS))
                    image = ImageOps.exif_transpose(original)
        except (OSError, SyntaxError, ValueError, Image.DecompressionBombError, TypstError):
            return None
        if is_light and kind == "PNG":
            name = self._keep(content, "png")
        else:
            name = self._keep(_as_jpeg(image), "jpeg").replace(".jpeg", ".pdf")
        width = image.width * longest / max(image.size) * POINTS_IN_A_PIXEL
        return Picture(name, title, width, image.height / image.width)


def _as_jpeg(image: Image.Image) -> bytes:
    """Of high quality, since it is packed again at each size."""
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    output = io.BytesIO()
    image.convert("RGB").save(output, "JPEG", quality=95, subsampling=0)
    return output.getvalue()
