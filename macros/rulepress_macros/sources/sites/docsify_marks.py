"""What docsify is told in a link's title or after a heading, as in `':size=200'` and `:id=name`."""

import posixpath
import re
import textwrap
from pathlib import PurePosixPath
from urllib.parse import unquote

from rulepress.errors import RulepressError
from rulepress_macros.pages.privacy import is_private_copy
from rulepress_macros.pages.reading.source import MOST_PAGE_BYTES
from rulepress_macros.sources.editing.private_pages import is_private
from rulepress_macros.sources.editing.relinking import DESTINATION, ELSEWHERE, in_prose, parted
from rulepress_macros.sources.editing.structure import Structure
from rulepress_macros.sources.source import Gathered

_TITLED = (
    rf"(?P<link>!?\[(?:[^\[\]\n]|\[[^\[\]\n]*\])*\]\(\s*(?P<to>{DESTINATION}))"
    r"""\s+(?P<quote>["'])(?P<title>(?:(?!(?P=quote)).)*)(?P=quote)\s*\)"""
)
_MARK = re.compile(r"(?:^|\s):([a-zA-Z][\w-]*)(?:=([\w%.-]*))?(?!\S)")
_IGNORED = r" *(?:<!-- *\{docsify-ignore(?:-all)?\} *-->|\{docsify-ignore(?:-all)?\})"
_SIZE = re.compile(r"(\d+%?)(?:x(\d+%?))?")


def without_marks(text: str) -> str:
    if "{docsify-ignore" in text:
        text = re.sub(rf"(?m)^(#+ .*?){_IGNORED}", r"\1", text)
    text = in_prose(r"(?<=\S) +:id=([\w%-]+) *$", lambda one: f" {{ #{one[1].lower()} }}", text)
    return in_prose(_TITLED, _plain, text)


def _plain(link: re.Match[str]) -> str:
    marks = dict(_MARK.findall(link["title"]))
    if not marks:
        return link[0]
    title = _MARK.sub("", link["title"]).strip()
    attributes = [
        sign + marks[name] for name, sign in (("id", "#"), ("class", ".")) if marks.get(name)
    ]
    if size := _SIZE.match(marks.get("size", "")):
        attributes.append(f'width="{size[1]}"')  # its height follows, on a narrow screen too
    quoted = f" {link['quote']}{title}{link['quote']}" if title else ""
    return f"{link['link']}{quoted})" + (f"{{ {' '.join(attributes)} }}" if attributes else "")


def with_includes(
    book: Gathered, page: PurePosixPath, root: PurePosixPath, outer: tuple[PurePosixPath, ...] = ()
) -> str:
    """`outer` has the pages that are including this one."""
    room = MOST_PAGE_BYTES

    def included(link: re.Match[str]) -> str:
        nonlocal room
        marks, address = dict(_MARK.findall(link["title"])), unquote(link["to"].strip("<>"))
        if "include" not in marks:
            return link[0]
        bases = [root] if address.startswith("/") else [page.parent, root]
        paths = (PurePosixPath(posixpath.normpath(one / address.lstrip("/"))) for one in bases)
        path = next((one for one in paths if one in book.folder.paths), None)
        if path and is_private(book, path):
            book.remarks.append(f"{page}: A private page is not included in it.")
            return ""
        text = None
        if path and not ELSEWHERE.match(address) and path not in (page, *outer) and room > 0:
            is_code = marks.get("type") == "code" or path not in book.pages
            if not is_code:
                text = parted(with_includes(book, path, root, (*outer, page)))[1]
            text = _part(_code(book, path, marks) if is_code else text, marks.get("fragment"))
            if text is not None and is_code:
                fence = "`" * max([3, *(len(one) + 1 for one in re.findall("`+", text))])
                text = f"{fence}{path.suffix[1:]}\n{text}\n{fence}"
        if text is None:
            book.remarks.append(f"{page}: {address} cannot be included, so it is a link.")
            return link[0]
        room -= len(text)
        before = link.string[link.string.rfind("\n", 0, link.start()) + 1 : link.start()]
        return text.replace(
            "\n", "\n" + re.sub(r"[^>\s]", " ", before) * (not before.strip("> -*"))
        )

    text = book.pages[page]
    if ":include" not in text:
        return text
    front, body = parted(text)
    return front + in_prose(_TITLED, included, body)


def _code(book: Gathered, path: PurePosixPath, marks: dict[str, str]) -> str | None:
    """None for a film, a frame, or Markdown whose comments would be shown."""
    if marks.get("type", "iframe" if path.suffix in (".html", ".htm") else "code") != "code":
        return None
    try:
        text = book.folder.text_of(path)
    except RulepressError:
        return None
    return None if is_private_copy(path.name, text) or "\0" in text else text


def _part(text: str | None, fragment: str | None) -> str | None:
    """What lies between two lines of `/// [fragment]`."""
    if text is None or not fragment:
        return text and text.strip("\n")
    marks = [*re.finditer(rf"(?m)^.*(?:###|///)\s*\[{re.escape(fragment)}\].*$", text)]
    if len(marks) < 2:
        return None
    start, end = marks[0].end(), marks[1].start()
    if any(first < start < last for first, last in Structure(text).hidden):
        return None
    return textwrap.dedent(text[start:end]).strip("\n")
