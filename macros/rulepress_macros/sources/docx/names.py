"""The names in Word's XML."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
VML = "{urn:schemas-microsoft-com:vml}"
PARAGRAPH, RUN, TEXT, TABLE, ROW, CELL = (W + name for name in ("p", "r", "t", "tbl", "tr", "tc"))
TEXT_BOX, BOOKMARK, VALUE = f"{W}txbxContent", f"{W}bookmarkStart", f"{W}val"
NOTES = {f"{W}footnoteReference": "footnote", f"{W}endnoteReference": "endnote"}
OFF = ("0", "false", "off")


def child(element: Element | None, *names: str) -> Element | None:
    for name in names:
        element = None if element is None else element.find(W + name)
    return element


def value(element: Element | None, *names: str) -> str | None:
    """Empty for a setting that is there with no value."""
    found = child(element, *names)
    return None if found is None else found.get(VALUE, "")


def is_on(setting: str | None) -> bool:
    return setting is not None and setting not in OFF


def parts_of(holder: Element, *tags: str) -> Iterator[Element]:
    """Through whatever wraps them, such as a content control or a tracked insertion."""
    for part in holder:
        if part.tag in tags:
            yield part
        elif len(part) and not part.tag.endswith("Pr"):
            yield from parts_of(part, *tags)


def within(element: Element, tag: str) -> list[Element]:
    """The nearest of a kind, which may be wrapped in a content control or the like."""
    return [one for part in element for one in ([part] if part.tag == tag else within(part, tag))]
