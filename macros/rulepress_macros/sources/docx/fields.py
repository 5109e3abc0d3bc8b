"""Leaves of each field what it shows. A table of contents leaves only a mark."""

import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement

from rulepress_macros.sources.archive import DamagedError
from rulepress_macros.sources.docx.names import PARAGRAPH, RUN, TEXT, R, W
from rulepress_macros.sources.docx.package import Relation

LINK, CONTENTS = "link", "contents"
"""The attributes that a linked run gains, and the paragraph where a table of contents began."""
_HYPERLINK = re.compile(
    r'\s*HYPERLINK\s+(?:"(?P<quoted>[^"]*)"|(?P<bare>[^\s\\]\S*))?(?:.*?\\l\s+"?(?P<place>[^"\s]+))?',
    re.I,
)
_REFERENCE = re.compile(r"\s*(?:PAGE)?REF\s+(\S+).*\\h", re.I)
_CONTENTS = re.compile(r"\s*TOC\b", re.I)
# An address on the author's own computer is of no use to readers, and may hold a name.
_LOCAL = re.compile(r"[a-z]:|[\\/]", re.I)


@dataclass
class _Field:
    code: str = ""
    is_showing: bool = False

    @property
    def hides(self) -> bool:
        return not self.is_showing or bool(_CONTENTS.match(self.code))

    @property
    def link(self) -> str:
        if link := _HYPERLINK.match(self.code):
            return _address(link["quoted"] or link["bare"] or "", link["place"])
        return f"#{place[1]}" if (place := _REFERENCE.match(self.code)) else ""


def settle_fields(story: Element, relations: dict[str, Relation]) -> None:
    fields: list[_Field] = []

    def visit(element: Element, paragraph: Element, link: str) -> None:
        for part in element:
            if part.tag == RUN:
                run(part, paragraph, link)
            elif part.tag == f"{W}hyperlink":
                relation = relations.get(part.get(f"{R}id", ""))
                target = relation.target if relation and relation.is_outside else ""
                visit(part, paragraph, _address(target, part.get(f"{W}anchor")))
            elif part.tag == f"{W}fldSimple":
                field = _Field(part.get(f"{W}instr", ""), is_showing=True)
                if field.hides:
                    paragraph.set(CONTENTS, "")
                    part.clear()
                visit(part, paragraph, field.link or link)
            elif len(part) and not part.tag.endswith("Pr"):
                visit(part, part if part.tag == PARAGRAPH else paragraph, link)

    def run(element: Element, paragraph: Element, link: str) -> None:
        for part in [*element]:
            if part.tag == f"{W}fldChar":
                step = part.get(f"{W}fldCharType")
                if step == "begin":
                    fields.append(_Field())
                    _show_box(element, part)
                elif step == "separate" and fields:
                    fields[-1].is_showing = True
                    if fields[-1].hides:
                        paragraph.set(CONTENTS, "")
                elif fields:
                    fields.pop()
            elif part.tag == f"{W}instrText" and fields:
                fields[-1].code += part.text or ""
            elif part.tag == f"{W}rPr":
                continue
            elif fields and any(field.hides for field in fields):
                element.remove(part)
            else:
                if target := next(filter(None, (one.link for one in fields)), link):
                    element.set(LINK, target)
                visit(part, paragraph, "")

    visit(story, story, "")
    if any(field.hides for field in fields):
        raise DamagedError


def _show_box(run: Element, start: Element) -> None:
    """A form's box to tick has no text of its own."""
    if (box := start.find(f"{W}ffData/{W}checkBox")) is not None:
        states = [one for name in ("checked", "default") for one in box.findall(W + name)]
        SubElement(run, TEXT).text = "☒" if states and states[0].get(f"{W}val") != "0" else "☐"


def _address(target: str, place: str | None) -> str:
    return "" if _LOCAL.match(target) else target + (f"#{place}" if place else "")
