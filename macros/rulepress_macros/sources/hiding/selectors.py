"""What a style sheet hides in Markdown, where there is no whole tree to match it against."""

import re
from collections.abc import Iterable, Sequence

from rulepress_macros.sources.hiding.declarations import is_hiding, settled
from rulepress_macros.sources.hiding.sheets import rules

Names = frozenset[str]
"""Of one element, such as div, .note, #p3 and [title."""
_STYLE = re.compile(r"<style\b[^<>]*>(.*?)(?:</style\s*>|\Z)", re.I | re.S)


def names_of(
    tag: str = "", classes: Iterable[str] = (), name: str = "", attributes: Iterable[str] = ()
) -> Names:
    """`name` is its id."""
    names = (tag, f"#{name}", *(f".{one}" for one in classes), *(f"[{one}" for one in attributes))
    return frozenset(one.lower() for one in names)


def styles_in(text: str) -> str:
    """The CSS of its `<style>` elements."""
    return "\n".join(_STYLE.findall(text))


class Sheet:
    """A condition that is not understood is taken to hold, so that more is hidden and not less."""

    def __init__(self, css: str) -> None:
        self._selectors: dict[str, list[list[Names]]] = {}
        """By one of the names that an element must have to match."""
        for rule in rules(css):
            if not isinstance(rule, str) and is_hiding(settled(rule.declarations)):
                for selector in rule.selectors:
                    if ":empty" not in selector and (steps := _steps(selector.lower())):
                        self._selectors.setdefault(min(steps[-1], default=""), []).append(steps)

    def hides(self, element: Names, around: Sequence[Names] | None = None) -> bool:
        """Without `around`, an element that a rule names by class or id may be anywhere."""
        return any(
            last <= element
            and (
                (around is None and _is_named(last))
                or all(any(step <= one for one in around or ()) for step in filter(_is_named, rest))
            )
            for name in {"", *element}
            for *rest, last in self._selectors.get(name, ())
        )


def _is_named(step: Names) -> bool:
    return any(name[0] in ".#[" for name in step)


def _steps(selector: str) -> list[Names]:
    selector = re.sub(r"\[class\W?=\W?([\w-]+)\W?\]", r".\1", selector)
    selector = re.sub(r"(\[[\w-]++)[^\[\]]*\]", r"\1", selector)
    selector = re.sub(r":[\w-]+(?:\([^()]*\))?", "", selector)
    selector = re.sub(r"(?<![^\s>+~])[^\s>+~]++\s*[+~]", " ", selector)
    parts = re.findall(r"[^\s>+~]+", selector)
    return [frozenset(re.findall(r"[.#\[]?[\w-]+", part)) for part in parts]
