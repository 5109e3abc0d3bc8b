"""What docsify is told in a link's title or after a heading, as in `':size=200'` and `:id=name`."""

import re
import textwrap
from functools import partial
from pathlib import PurePosixPath

from rulepress.errors import RulepressError
from rulepress_macros.pages.privacy import is_private_copy
from rulepress_macros.pages.targets import PAGE_ENDINGS
from rulepress_macros.sources.editing.escaping import fence_for
from rulepress_macros.sources.editing.including import Includes
from rulepress_macros.sources.editing.relinking import (
    DESTINATION,
    ELSEWHERE,
    Link,
    in_prose,
    parted,
)
from rulepress_macros.sources.editing.structure import Structure
from rulepress_macros.sources.source import Gathered, SourceFile

_TITLED = (
    rf"(?P<link>!?\[(?:[^\[\]\n]|\[[^\[\]\n]*\])*\]\(\s*(?P<to>{DESTINATION}))"
    r"""\s+(?P<quote>["'])(?P<title>(?:(?!(?P=quote)).)*)(?P=quote)\s*\)"""
)
_MARK = re.compile(r"(?:^|\s):([a-zA-Z][\w-]*)(?:=([\w%.-]*))?(?!\S)")
_IGNORED = r" *(?:<!-- *\{docsify-ignore(?:-all)?\} *-->|\{docsify-ignore(?:-all)?\})"
_KINDS = dict.fromkeys(PAGE_ENDINGS, "markdown") | dict.fromkeys(
    (".html", ".htm", ".mp3", ".mp4", ".ogg"), "iframe"
)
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


def with_includes(book: Gathered, page: PurePosixPath, root: PurePosixPath) -> str:
    remarks: list[str] = []
    includes = Includes(SourceFile(book.folder, book.origins[page]), remarks)

    def included(link: re.Match[str]) -> str:
        marks, address = dict(_MARK.findall(link["title"])), Link.of(link["to"].strip("<>")).path
        kind = marks.get("type") or _KINDS.get(PurePosixPath(address).suffix.lower(), "code")
        if "include" not in marks:
            return link[0]
        if ELSEWHERE.match(address) or kind not in ("markdown", "code"):
            remarks.append(f"{address} cannot be included, so it is a link.")
            return link[0]
        bases = [root] if address.startswith("/") else [includes.open[-1].parent, root]
        convert = partial(shown, marks.get("fragment"), is_code=kind == "code")
        text = includes.text(address, bases, convert, is_code=kind == "code")
        before = link.string[link.string.rfind("\n", 0, link.start()) + 1 : link.start()]
        indent = "" if before.strip("> -*") else re.sub(r"[^>\s]", " ", before)
        return text.replace("\n", f"\n{indent}")

    def shown(fragment: str | None, whole: str, *, is_code: bool) -> str:
        file = includes.open[-1]
        text = _part(whole, fragment) if fragment else whole.strip("\n")
        if is_code and is_private_copy(file.name, whole):
            remarks.append(f"{file} is not included as code, which would show its comments.")
        elif not text and fragment:
            remarks.append(f"{file} shows no fragment called {fragment}, so none is included.")
        elif is_code:
            fence = fence_for(text, 3)
            return f"{fence}{file.suffix[1:]}\n{text}\n{fence}"
        else:
            return in_prose(_TITLED, included, text)
        return ""

    front, body = parted(book.pages[page])
    try:
        body = in_prose(_TITLED, included, body) if ":include" in body else body
    except RulepressError as error:
        remarks = [f"Its includes are left as links. {error}"]
    book.remarks += (f"{page}: {remark}" for remark in dict.fromkeys(remarks))
    return front + body


def _part(text: str, fragment: str) -> str:
    """What lies between two lines of `/// [fragment]`."""
    marks = [*re.finditer(rf"(?m)^.*(?:###|///)\s*\[{re.escape(fragment)}\].*$", text)]
    if len(marks) < 2:
        return ""
    start, end = marks[0].end(), marks[1].start()
    if any(first < start < last for first, last in Structure(text).hidden):
        return ""
    return textwrap.dedent(text[start:end]).strip("\n")
