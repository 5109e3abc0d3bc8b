"""Macros that name a class which a page makes. It is not known until every page has been read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from rulepress.errors import RulepressError, excerpt
from rulepress_macros.build.guard import postponed
from rulepress_macros.macros.tables import with_index
from rulepress_macros.markup import element
from rulepress_macros.site import Site

Macro = Callable[..., str]


@contextmanager
def mistakes_of(macro: Macro) -> Iterator[None]:
    try:
        yield
    except RulepressError as error:
        raise RulepressError(f"{macro.__name__}(): {error}") from None


def later_block(macro: Macro) -> Macro:
    return _waiting(macro, lambda site, _, draw: with_index(site, lambda *_: draw()))


def later_words(macro: Macro) -> Macro:
    return _waiting(macro, _blank_for)


def _waiting(macro: Macro, place: Callable[[Site, str, Callable[[], str]], str]) -> Macro:
    @wraps(macro)
    def call(site: Site, *arguments: Any, **named: Any) -> str:
        key = arguments[0] if arguments else named.get("key", "")
        if not key or key.casefold() in map(str.casefold, site.book.classes):
            return macro(site, *arguments, **named)

        def draw() -> str:
            with mistakes_of(macro):
                return site.with_blocks(macro(site, *arguments, **named))

        return place(site, key, draw)

    return call


def _blank_for(site: Site, key: str, draw: Callable[[], str]) -> str:
    """A page that works with the blank, rather than showing it, would get a wrong figure."""
    drawn: list[str] = []

    def fill() -> str:
        drawn.append(draw())
        return drawn[-1]

    def require_shown() -> str:
        if not drawn and draw():
            raise RulepressError(
                f"A page’s table makes the class {excerpt(key)}, so its figures can only be shown. "
                "Put the macro alone between {{ and }}, in the text."
            )
        return ""

    site.later.append(postponed(site, fill))
    site.last_checks.append(postponed(site, require_shown))
    return element("span", data_rp_later=len(site.later) - 1)
