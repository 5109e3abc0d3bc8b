"""Text in the colour of what is behind it, which is how Google Docs' authors hide things."""

import re
from collections.abc import Iterator

from rulepress.errors import excerpt

WHITE, BLACK = "ffffff", "000000"
_NAMED = {"white": WHITE, "black": BLACK}
_COLOUR = re.compile(r"#?([0-9a-f]{6})", re.I)
_LEAST_SEEN = 8  # as a difference in red, green or blue, of 255


class Colours:
    def __init__(self) -> None:
        self._has_hidden = False
        self._doubtful: list[str] = []

    def hide(self, words: str, ink: str | None, ground: str | None) -> bool:
        """`ground` is None where a picture, a shape or a table's style may be behind the words."""
        if not words.strip() or not _are_alike(ink, ground or WHITE):
            return False
        if ground:
            self._has_hidden = True
        else:
            self._doubtful.append(words.strip())
        return bool(ground)

    def remarks(self) -> Iterator[str]:
        if self._has_hidden:
            yield (
                "Text in the colour of the paper or shading behind it is taken to be hidden, and "
                "is left out. Give it another colour if readers are to see it."
            )
        if self._doubtful:
            yield (
                f"White text, {excerpt(' / '.join(self._doubtful))}, is kept, since something "
                "dark may be behind it. Delete any that is meant to be hidden."
            )


def six_figures(css: str) -> str:
    """A colour that is not understood stays as it was typed, and is like no other."""
    css = css.lower().removeprefix("#")
    if parts := re.fullmatch(r"rgb\((\d{1,3})\W+(\d{1,3})\W+(\d{1,3})\)", css):
        return "".join(f"{int(part):02x}" for part in parts.groups())
    return re.sub(r"^([\da-f])([\da-f])([\da-f])$", r"\1\1\2\2\3\3", _NAMED.get(css, css))


def _are_alike(*colours: str | None) -> bool:
    found = [bytes.fromhex(at[1]) for one in colours if (at := _COLOUR.fullmatch(one or ""))]
    return len(found) == 2 and all(abs(a - b) < _LEAST_SEEN for a, b in zip(*found, strict=True))
