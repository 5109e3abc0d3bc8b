"""Takes out what a browser would not show, and turns the looks of the rest into tags."""

import re
from dataclasses import dataclass, replace

from bs4 import Tag
from bs4.element import NavigableString

from rulepress.errors import excerpt
from rulepress_macros.pages.tree import HEADINGS
from rulepress_macros.sources.colours import WHITE, Colours, six_figures
from rulepress_macros.sources.hiding.declarations import (
    Style,
    has_no_size,
    hides,
    is_hiding_box,
    points,
)
from rulepress_macros.sources.web.addresses import parts_of
from rulepress_macros.sources.web.parsing import CELLS, is_empty, new, value
from rulepress_macros.sources.web.styles import Cascade

HIDDEN = "Hidden text, comments and deleted text were left out."
_UNSHOWN = "Hidden text was left out, even any that a click would show (words: {count:,})."
_UNREAD = (
    "The style sheet {name} is not in the folder, so text that it hides may have come in. "
    "Read the text before you publish it."
)
_MACHINERY = {
    *("head", "title", "script", "style", "link", "meta", "noscript", "noframes", "xml"),
    *("input", "select", "datalist", "rp", "map"),
}
_PRIVATE = {"template", "del"}
_WORD_COMMENTS = {"msocomanchor", "msocomtxt", "msocomoff", "msocommenttext", "msodel"}
_NAMED_SIZES = ("x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large")
_SIZES = dict(zip(_NAMED_SIZES, (7.5, 10, 12, 13.5, 18, 24, 36), strict=True))
_BY_TAG: dict[str, Style] = {
    **{name: {"font-weight": "bold"} for name in ("b", "strong")},
    **{name: {"font-style": "italic"} for name in ("i", "em", "cite", "dfn", "var")},
    **{name: {"text-decoration": "line-through"} for name in ("s", "strike")},
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
    "big": {"font-size": "120%"},
    "small": {"font-size": "83%"},
}


@dataclass(frozen=True)
class _Look:
    marks: tuple[str, ...] = ()
    """The tags for its letters, from the outside in."""
    size: float = 12
    is_heading: bool = False
    is_code: bool = False
    ink: str = ""
    ground: str | None = None
    """None where it is not known."""

    def marked(self, mark: str, is_on: bool) -> "_Look":
        if is_on == (mark in self.marks):
            return self
        others = (one for one in self.marks if one != mark)
        return replace(self, marks=(*others, *[mark] * is_on))


def show(page: Tag, styles: Cascade) -> list[str]:
    """Each run of text ends in a `font` that has its size. Gives the remarks."""
    # Every rule is matched before anything moves, since a selector may count neighbours.
    found = {id(tag): styles.of(tag) for tag in page.find_all(True)}
    unread = [parts_of(one).path.rpartition("/")[2] for one in styles.unread if "font" not in one]
    is_in_doubt = bool(unread)
    remarks = {_UNREAD.format(name=excerpt(name)) for name in unread[:1]}
    colours, unshown = Colours(), list[str]()

    def visit(parent: Tag, look: _Look, display: str = "") -> None:
        kept: list[Tag | NavigableString] = []
        children = list(parent.contents)
        parent.clear()
        for child in children:
            if isinstance(child, NavigableString):
                if not look.size:
                    unshown.extend(child.split())
                elif not colours.hide(child, look.ink, look.ground):
                    kept.append(_dressed(child, look))
            elif isinstance(child, Tag) and child.name not in _MACHINERY:
                style = _own_style(child) | found[id(child)]
                if _is_hidden(child, style, is_in_doubt):
                    if child.name in _PRIVATE:
                        remarks.add(HIDDEN)
                    elif not is_empty(child):
                        unshown.append(child.get_text(" "))
                    if child.name not in CELLS or style.get("display") == "none":
                        continue
                    child.clear()
                inner = _changed(_coloured(look, child, style), child, style)
                visit(child, inner, style.get("display", ""))
                if child.name in _BY_TAG or child.name == "font":
                    child.name = "span"
                child["style"] = style.get("mso-list", "")
                kept += _parted(child, style.get("display", ""), display)
        parent.extend(kept)

    for head in page.find_all("head"):  # one that is never closed holds the whole page
        head.name = "div"
    visit(page, _Look(ground=None if is_in_doubt else WHITE))
    count = sum(len(text.split()) for text in unshown)
    return sorted([*remarks, *colours.remarks()]) + [_UNSHOWN.format(count=count)] * bool(unshown)


def _parted(tag: Tag, display: str, outer_display: str) -> list[Tag | NavigableString]:
    """Styles may set words apart that have no space between them."""
    if tag.name in ("span", "a", "label") and display in ("block", "flex", "grid"):
        return [new("br"), tag, new("br")]
    return [tag, NavigableString(" ")] if outer_display.endswith(("flex", "grid")) else [tag]


def _own_style(tag: Tag) -> Style:
    if tag.name == "font" and re.fullmatch(r"[-+]?\d", size := value(tag, "size")):
        step = int(size) + (0 if size.isdecimal() else 3)
        return {"font-size": _NAMED_SIZES[min(max(step, 1), 7) - 1]}
    return _BY_TAG.get(tag.name, {})


def _is_hidden(tag: Tag, style: Style, is_in_doubt: bool) -> bool:
    if tag.name in ("html", "body"):  # hidden only until a script has run
        return False
    classes = set(value(tag, "class").lower().split())
    return (
        tag.name in _PRIVATE
        or tag.has_attr("hidden")
        or (tag.name == "dialog" and not tag.has_attr("open"))
        or is_hiding_box(style)
        or bool(classes & _WORD_COMMENTS)
        or (is_in_doubt and hides(classes=classes))
    )


def _coloured(look: _Look, tag: Tag, style: Style) -> _Look:
    ink = six_figures(style.get("color", value(tag, "color")).replace("inherit", "")) or look.ink
    grounds = {style.get(f"background{end}", "") for end in ("", "-color", "-image")}
    grounds |= {value(tag, name) for name in ("bgcolor", "background")}
    own = " ".join({six_figures(one) for one in grounds - {"", "none", "transparent"}})
    # It may lie over a picture. A page whose letters are all white has a dark ground somehow.
    is_unknown = style.get("position") in ("absolute", "fixed")
    is_unknown |= ink == WHITE and tag.name in ("html", "body")
    return replace(look, ink=ink, ground=own or (None if is_unknown else look.ground))


def _changed(look: _Look, tag: Tag, style: Style) -> _Look:
    if tag.name in (*HEADINGS, "th"):
        look = replace(look, is_heading=True)
    if tag.name in ("pre", "code", "kbd", "samp", "tt", "textarea", "svg", "math"):
        look = replace(look, is_code=True)
    if not style:
        return look
    font = style.get("font", "").replace("/", " ").split()
    if slant := style.get("font-style", "italic" if "italic" in font else ""):
        look = look.marked("em", slant in ("italic", "oblique"))
    if weight := style.get("font-weight", "bold" if "bold" in font else ""):
        look = look.marked("strong", weight.startswith(("bold", "6", "7", "8", "9")))
    if "line-through" in style.get("text-decoration", style.get("text-decoration-line", "")):
        look = look.marked("s", True)
    if style.get("vertical-align") in ("super", "sub") and tag.name not in CELLS:
        look = look.marked(style["vertical-align"][:3], True)
    typed = "0" if has_no_size(style) else style.get("font-size", "")
    size = _SIZES.get(typed, points(typed, look.size))
    return look if size is None else replace(look, size=size)


def _dressed(text: NavigableString, look: _Look) -> Tag | NavigableString:
    if look.is_code or (text.isspace() and "\n" in text):
        return text
    marks = (one for one in look.marks if not (look.is_heading and one in ("em", "strong")))
    dressed = new("font", size=f"{look.size:.1f}", marks=" ".join(marks))
    dressed.append(text)
    return dressed
