"""Tells a brew's pictures from the stains and masks that only dress its pages."""

import re
from collections import Counter
from html import escape

from rulepress_macros.pages.tree import Element
from rulepress_macros.sources.brews.styles import is_placed, style_of
from rulepress_macros.sources.editing.escaping import as_address
from rulepress_macros.sources.hiding.declarations import points
from rulepress_macros.sources.marks import FLOAT, FLOAT_END

_STAIN_CLASS = re.compile(r"inkblot|watercolor\d*")  # as the two programs name them
_ORNAMENT_USES = 3
_PAGE_POINTS = 600


class Pictures:
    def __init__(self, whole: str) -> None:
        self._uses = Counter(re.findall(r"""(?:src *= *["']?|\]\()([^\s"'()<>]+)""", whole))
        self._painted: Element | None = None
        """The page, if the last picture was a JPEG that is placed on it."""
        self.ornaments: list[str] = []

    def written(self, element: Element, words: str, address: str) -> str:
        *_, page = element.lineage()
        is_plain = is_placed(element) and not words
        # GM Binder's authors tear a picture's edge by laying a page with a hole in it on top.
        is_wide = (points(style_of(element).get("width", "")) or 0) >= _PAGE_POINTS
        is_mask = self._painted is page and is_wide and address.lower().endswith(".png")
        is_painting = is_placed(element) and address.lower().endswith((".jpg", ".jpeg"))
        self._painted = page if is_painting else None
        is_stain = any(map(_STAIN_CLASS.fullmatch, element.classes))
        if is_stain or (is_plain and (is_mask or self._uses[address] >= _ORNAMENT_USES)):
            self.ornaments.append(address)
            return ""
        if not (address := as_address(address.strip())):
            return ""
        if any(one.tag in ("td", "th") for one in element.lineage()):
            return f'<img src="{escape(address)}" alt="{escape(words)}">'
        words = re.sub(r"[\[\]]", r"\\\g<0>", words)
        picture = f"![{words}]({address})"
        return f"{FLOAT}{picture}{FLOAT_END}" if is_placed(element) else picture
