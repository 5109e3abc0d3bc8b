"""Whether an element's own declarations or class names hide it."""

import re
from collections.abc import Iterable

Style = dict[str, str]

# What the common frameworks hide, for when their sheets are elsewhere.
_HIDING_CLASSES = {
    *("hidden", "hide", "d-none", "is-hidden", "invisible", "sr-only", "visually-hidden"),
}
COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->|<!\[CDATA\[|\]\]>", re.S)
_LENGTH = re.compile(r"(-?(?:\d*+\.)?\d++)([a-z%]*)")
_POINTS = {"pt": 1, "px": 0.75, "rem": 12, "in": 72, "cm": 28.35, "mm": 2.835, "vw": 9.6, "": 0.75}
_CLEAR = re.compile(r"transparent|#\w{3}0|#\w{6}00|\w+\((?:(?:[^,]*,){3}|[^/]*/) *[0.]+%? *\)")
_FLATTENED = re.compile(r"scale[xy]?\(0\)|inset\((?:50|100)%\)|circle\(0\w*\)")
_FAR_OFF = -700


def hides(style: str = "", classes: Iterable[str] = ()) -> bool:
    """`style` is as in the attribute of that name."""
    is_named = any(name.lower() in _HIDING_CLASSES for name in classes)
    return is_named or is_hiding(settled(declarations(style)))


def declarations(text: str) -> list[tuple[str, str]]:
    plain = COMMENT.sub("", text).lower().replace("-webkit-", "")
    pairs = (one.partition(":") for one in plain.split(";"))
    return [(name.strip(), setting.strip()) for name, colon, setting in pairs if colon]


def settled(pairs: Iterable[tuple[str, str]]) -> Style:
    """The last of each name holds, unless an earlier one is `!important`."""
    ordered = sorted(pairs, key=lambda pair: "!" in pair[1])
    return {name: setting.partition("!")[0].strip() for name, setting in ordered}


def is_hiding(style: Style) -> bool:
    return is_hiding_box(style) or has_no_size(style)


def has_no_size(style: Style) -> bool:
    """Of its letters. What is within it may set a size of its own."""
    return points(style.get("font-size") or re.split("[/ ]", style.get("font", ""))[0]) == 0


def is_hiding_box(style: Style) -> bool:
    def said(*names: str) -> str:
        return " ".join(style[name] for name in names if name in style)

    def lengths(*names: str) -> list[float]:
        return [one for name in names if (one := points(said(name))) is not None]

    # Any offset is taken to apply, since another rule may give the position.
    offsets = lengths("text-indent", "left", "top", "right", "margin-left")
    size = max(lengths("width", "height"), default=0)
    is_painted = "text" in said("background-clip") or said("text-stroke", "text-stroke-width")
    return bool(
        re.search(r"none|var\(", said("display"))
        or re.search(r"hidden|collapse|var\(", said("visibility", "content-visibility"))
        or 0 in lengths("opacity")
        or (_CLEAR.fullmatch(said("color")) and not is_painted)
        or any(offset + size < _FAR_OFF for offset in offsets)
        or re.fullmatch(r"rect\((?:[01](?:px)?[ ,]*){4}\)", said("clip"))
        or _FLATTENED.search(said("transform", "clip-path"))
        or (
            re.search("hidden|clip", said("overflow", "overflow-x", "overflow-y"))
            and 0 in lengths("height", "max-height", "width", "max-width")
        )
        or said("mso-hide") == "all"
        or said("mso-element").startswith("comment")
    )


def points(length: str, inherited: float = 12) -> float | None:
    if not (parts := _LENGTH.fullmatch(length)):
        return None
    unit = {**_POINTS, "em": inherited, "%": inherited / 100}.get(parts[2])
    return None if unit is None else float(parts[1]) * unit
