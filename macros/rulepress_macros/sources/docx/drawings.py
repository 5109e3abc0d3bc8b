"""The pictures and text boxes in a drawing, of either of Word's two kinds."""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from PIL import Image

from rulepress_macros.sources.docx.names import DRAWING, TEXT_BOX, VML, R
from rulepress_macros.sources.docx.package import Package, Relation
from rulepress_macros.sources.pandoc.tree import Node, node, text

PICTURE_TAGS = (f"{DRAWING}blip", f"{VML}imagedata")
WORD_ART = f"{VML}textpath"
_UNITS_IN_A_POINT = 12700
# Unless the author says otherwise, Word describes a picture by the place that it came from, or by
# a guess, with a notice of that after an empty line.
_NOT_THE_AUTHORS = re.compile(
    r"(?<!\w)[a-z]:\\|\\.*\\|://|\.(?:png|jpe?g|gif|bmp|tiff?|webp|svg|[ew]mf|psd|pdf)$"
    r"|\A.+\n\n.{20,70}\Z",
    re.I,
)


def pieces(element: Element) -> Iterator[tuple[Element, Element]]:
    """Each picture, text box and piece of WordArt, with what holds it."""
    for part in element:
        if part.tag in (*PICTURE_TAGS, TEXT_BOX, WORD_ART):
            yield part, element
        else:
            yield from pieces(part)


class Gallery:
    def __init__(self, package: Package) -> None:
        self._package = package
        self.contents: dict[str, bytes] = {}
        self.missing = 0

    def image(
        self, picture: Element, holder: Element, drawing: Element, relations: dict[str, Relation]
    ) -> Node | None:
        names = (picture.get(R + name, "") for name in ("embed", "id", "link"))
        relation = next((relations[name] for name in names if name in relations), None)
        if relation and relation.is_outside and re.match("https?://", relation.target):
            address = relation.target
        elif relation and (content := self._package.content(relation.target)):
            address = f"{len(self.contents)}{relation.target}"
            self.contents[address] = _cropped(content, _margins(picture, holder))
        else:
            self.missing += 1
            return None
        settings = drawing.find("*/{*}docPr")
        described = holder.get("alt", "") if settings is None else settings.get("descr", "")
        words = [] if _NOT_THE_AUTHORS.search(described) else [text(described)]
        return node("Image", [["", [], [["width", _width(holder, drawing)]]], words, [address, ""]])


def _width(holder: Element, drawing: Element) -> str:
    extent = drawing.find("*/{*}extent")
    if extent is not None and (width := extent.get("cx", "")).isdecimal():
        return f"{int(width[:12]) / _UNITS_IN_A_POINT:.1f}pt"
    stated = re.search(r"(?<![\w-])width:([\w.]+)", holder.get("style", ""))
    return stated[1] if stated else ""


def _margins(picture: Element, holder: Element) -> list[float]:
    """The shares that are cut from its left, top, right and bottom."""
    crop = holder.find(f"{DRAWING}srcRect")
    if crop is None:
        stated = [picture.get(f"crop{side}", "") for side in ("left", "top", "right", "bottom")]
    else:
        stated = [crop.get(side, "") for side in "ltrb"]
    wholes = {"f": 65536, "%": 100, "": 1 if crop is None else 100_000}
    found = (re.fullmatch(r"(\d*\.?\d+)([f%]?)", one) for one in stated)
    return [float(one[1]) / wholes[one[2]] if one else 0 for one in found]


def _cropped(content: bytes, margins: list[float]) -> bytes:
    """Word keeps what was cut off, which may be the secret half of a map. Empty if it cannot go."""
    if not any(margins):
        return content
    left, top, right, bottom = margins
    try:
        with Image.open(
            io.BytesIO(content), formats=("PNG", "JPEG", "GIF", "BMP", "WEBP")
        ) as whole:
            width, height = whole.size
            box = (left * width, top * height, (1 - right) * width, (1 - bottom) * height)
            whole.crop(box).save(kept := io.BytesIO(), whole.format, quality=90)
    except (OSError, ValueError, SystemError, Image.DecompressionBombError):
        return b""
    return kept.getvalue()
