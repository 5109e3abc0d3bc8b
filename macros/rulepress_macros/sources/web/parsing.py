"""HTML to a tree that style rules can be matched against, and that may be changed."""

import re
from typing import Any

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
from bs4.element import PageElement, PreformattedString

from rulepress.errors import RulepressError
from rulepress_macros.pages.parsing import ENDS
from rulepress_macros.pages.tree import HEADINGS
from rulepress_macros.sources.numerals import number

DEEPEST = 200
_SAVE_AGAIN = "Open it in a browser, and save it again as a complete web page."
BLOCKS = {
    *("address", "article", "aside", "blockquote", "center", "dd", "details", "div", "dl", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "li", "main", "nav"),
    *("ol", "p", "pre", "section", "summary", "table", "ul", *HEADINGS),
}
CELLS = ("td", "th")
HOLDERS = {*BLOCKS, *CELLS, "caption", "body", "html"}
_ENDED = {**ENDS, "body": (("head",), ())}
# Word's <![if …]> marks are no part of HTML, and a browser shows what lies between them.
_CONDITION = re.compile(r"<!\[(?!CDATA\[)[^<>]*>(?<!-->)")


class _Soup(BeautifulSoup):
    """Closes what HTML lets an author leave open, as the standard library's parser does not."""

    def handle_starttag(self, name: str, *rest: Any, **named: Any) -> Tag | None:
        if name in _ENDED:
            self._close(*_ENDED[name])
        if name in BLOCKS:
            self._close(("p",), tuple(HOLDERS - {"p"}))
        if len(self.tagStack) > DEEPEST:
            raise RulepressError(f"Over {DEEPEST} of its tags are never closed. {_SAVE_AGAIN}")
        return super().handle_starttag(name, *rest, **named)

    def _close(self, ended: tuple[str, ...], within: tuple[str, ...]) -> None:
        for name in [tag.name for tag in reversed(self.tagStack)]:
            if name in within:
                return
            if name in ended:
                self.handle_endtag(name)


def tree_of(html: str) -> Tag:
    """Without its comments."""
    # The first tag keeps a short text from being taken for a file's name, or for XML. A comment
    # that is never closed hides the rest.
    markup = "<html>" + _CONDITION.sub("", html.replace("\r\n", "\n")) + "<!-- -->"
    try:
        soup = _Soup(
            markup, "html.parser", multi_valued_attributes=None, on_duplicate_attribute="ignore"
        )
    except ParserRejectedMarkup:
        raise RulepressError(f"Its HTML is damaged. {_SAVE_AGAIN}") from None
    for node in [one for one in soup.descendants if isinstance(one, PreformattedString)]:
        node.extract()
    return soup


def value(tag: Tag, name: str) -> str:
    return str(tag.get(name) or "")


def words(tag: Tag) -> str:
    return " ".join(tag.get_text().split())


def count_in(tag: Tag, name: str, otherwise: int) -> int:
    return number(value(tag, name), otherwise)


def is_empty(node: PageElement) -> bool:
    is_picture = isinstance(node, Tag) and (node.name == "img" or node.find("img"))
    return not (any(node.stripped_strings) or is_picture)


def block_of(node: PageElement) -> Tag:
    """The paragraph, item or cell that it stands in."""
    return next((one for one in node.parents if one.name in HOLDERS), None) or new("div")


def new(name: str, **attributes: str) -> Tag:
    return Tag(name=name, attrs=attributes)
