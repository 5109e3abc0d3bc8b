"""The text of one paragraph, heading or cell, as elements."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element, SubElement

from markdown.util import ETX, STX, AtomicString, code_escape
from markdown_it.token import Token

from rulepress.diagnostics import Diagnostic
from rulepress_macros.pages.anchors import block_id, heading_id
from rulepress_macros.pages.reading.embeds import EMBED, names_a_page
from rulepress_macros.pages.reading.inline_fields import with_inline_fields
from rulepress_macros.pages.reading.source import WIKI_BAR
from rulepress_macros.pages.reading.span_attributes import give_attributes
from rulepress_macros.pages.reading.syntax import ATTRIBUTES
from rulepress_macros.pages.reading.tags import with_tags

PICTURES = {".apng", ".avif", ".bmp", ".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"}
PRINTS = "data-prints"
_SIZE = re.compile(r"(?:^|\|)\s*(\d+)(?:x(\d+))?\s*$")
_BRACES = re.compile(rf"{ATTRIBUTES.pattern}|[{{}}]")
# What two much-used Obsidian plugins, Dice Roller and Dataview, read from code.
_COLUMN = re.compile(rf"\]\][^|]*?(?:\||{WIKI_BAR})([^|]+)")
_DICE_ROLLER = re.compile(r"dice(?:-mod|\+|-)?:\s*(?:\d*d?\[\[(.+?)\]\](\^[\w-]+)?.*|([^|]+).*)")
_PROPERTY = re.compile(r"=\s*this\.([\w.-]+)\s*")


def append_text(parent: Element, text: str) -> None:
    if len(parent):
        parent[-1].tail = (parent[-1].tail or "") + text
    else:
        parent.text = (parent.text or "") + text


def _escaped(text: str) -> str:
    """Python-Markdown's own form for characters that no extension may act on."""
    return "".join(f"{STX}{ord(one)}{ETX}" if one.isascii() else one for one in text)


def _guarded(text: str) -> str:
    """Braces that hold no attributes are the author's words."""
    return _BRACES.sub(lambda match: match[0] if match[1] else _escaped(match[0]), text)


class Inlines:
    def __init__(
        self,
        stash: Callable[[str, int], str],
        note: Callable[[Element], str],
        properties: Mapping[str, Any],
        is_private: Callable[[str, bool], bool],
        *,
        reference: bool,
    ) -> None:
        """`stash` takes raw HTML and its line, and `note` a footnote. Each gives its stand-in."""
        self._stash, self._note = stash, note
        self._properties, self._reference = properties, reference
        self._is_private = is_private
        self.faults: list[Diagnostic] = []

    def fill(self, parent: Element, tokens: Sequence[Token], line: int) -> None:
        stack = [parent]
        if self._reference and any("::" in token.content for token in tokens):
            tokens = with_inline_fields(tokens)
        if self._reference and any("{" in token.content for token in tokens):
            give_attributes(tokens)
        if self._reference and any("#" in token.content for token in tokens):
            tokens = [*with_tags(tokens)]
        for token in tokens:
            current = stack[-1]
            match token.type:
                case "wikilink" | "image" if self._is_left_out(token, line):
                    pass
                case "text":
                    append_text(current, _guarded(token.content.replace(WIKI_BAR, "|")))
                case "text_special":
                    append_text(current, _escaped(token.content))
                case "tag":
                    label = {"class": "rp-tag", "data-tag": token.info}
                    SubElement(current, "span", label).text = AtomicString(token.content)
                case "softbreak":
                    append_text(current, "\n")
                    line += 1
                case "hardbreak":
                    SubElement(current, "br")
                    line += 1
                case "html_inline":
                    append_text(current, self._stash(token.content, line))
                    line += token.content.count("\n")
                case "code_inline":
                    self._code(current, token.content, line)
                case "wikilink":
                    link = _wikilink(current, token.content, line, embedded=bool(token.markup))
                    if self._reference and token.markup and link.tag == "a":
                        link.set(EMBED, "")
                case "inline_note":
                    paragraph = Element("p", {"data-rp-line": str(line)})
                    self.fill(paragraph, token.children or [], line)
                    append_text(current, self._note(paragraph))
                    line += token.content.count("\n")
                case "image":
                    shown = (
                        one for one in token.children or [] if not self._is_left_out(one, line)
                    )
                    words = "".join(one.content for one in shown)
                    is_a_page = self._reference and names_a_page(str(token.attrs["src"]))
                    (_embed if is_a_page else _picture)(_element(current, token, line), words)
                case _ if token.nesting > 0:
                    stack.append(_element(current, token, line))
                case _:
                    stack.pop()

    def _is_left_out(self, token: Token, line: int) -> bool:
        """Even the name of an embedded private page, or of its heading, may be a secret."""
        is_wiki = token.type == "wikilink" and bool(token.markup)
        if not (self._reference and (is_wiki or token.type == "image")):
            return False
        if is_wiki:
            path = _WikiTarget.read(token.content).page
        else:
            path = unquote(re.split("[?#]", str(token.attrs["src"]))[0]).strip()
        if not (path and self._is_private(path, is_wiki)):
            return False
        what = f"The embed of “{path}” is left out, since that is a draft or a private page."
        self.faults.append(Diagnostic(line, what, "Remove the embed, or publish what it shows."))
        return True

    def _code(self, parent: Element, code: str, line: int) -> None:
        roll, field = _DICE_ROLLER.fullmatch(code), _PROPERTY.fullmatch(code)
        if roll and roll[1]:
            target = roll[1] + (f"#{roll[2]}" if roll[2] else "")
            link = _wikilink(parent, target, line, embedded=False)
            link.set("class", "rp-table-link")
            if column := _COLUMN.search(code):
                link.set("data-column", column[1].strip())
        elif roll:
            append_text(parent, roll[3])
        elif field and field[1] in self._properties:
            append_text(parent, _guarded(str(self._properties[field[1]])))
            if self._reference:  # what is printed may be listed too
                parent.set(PRINTS, f"{parent.get(PRINTS, '')} {field[1]}".strip())
        else:
            SubElement(parent, "code").text = AtomicString(code_escape(code))


def _element(parent: Element, token: Token, line: int) -> Element:
    attributes = {name: str(value) for name, value in token.attrs.items()}
    if attributes:
        attributes["data-rp-line"] = str(line)
    return SubElement(parent, "del" if token.tag == "s" else token.tag, attributes)


def _picture(image: Element, words: str) -> None:
    """Obsidian gives the size after the words, as in `A map|300`."""
    size = _SIZE.search(words)
    image.set("alt", words[: size.start()] if size else words)
    if size:
        image.set("width", size[1])


def _embed(image: Element, words: str) -> None:
    """Obsidian's other way to write one: `![](marsh.md)`."""
    address = image.attrib.pop("src")
    image.tag = "a"
    image.text = _guarded(words or PurePosixPath(unquote(address).partition("#")[0]).stem)
    image.attrib |= {"href": address, EMBED: ""}


class _WikiTarget(NamedTuple):
    typed: str
    page: str
    places: list[str]
    label: str

    @classmethod
    def read(cls, inside: str) -> "_WikiTarget":
        typed, _, label = re.sub(rf"\\?\||{WIKI_BAR}", "|", inside).partition("|")
        page, *places = (part.strip() for part in re.split(r"#+|(?<!#)(?=\^)", typed))
        return cls(typed, page, places, label)


def _wikilink(parent: Element, inside: str, line: int, *, embedded: bool) -> Element:
    target, page, places, label = _WikiTarget.read(inside)
    address = quote(page)
    attributes = {"data-rp-line": str(line), "data-wiki": target.strip()}
    if embedded and PurePosixPath(page).suffix.lower() in PICTURES:
        image = SubElement(parent, "img", attributes, src=address)
        _picture(image, label)
        image.set("alt", image.get("alt") or PurePosixPath(page).stem)
        return image
    if places:
        place = places[-1]
        address += "#" + (block_id(place[1:]) if place.startswith("^") else heading_id(place))
    words = [page.rpartition("/")[2], *(one for one in places if not one.startswith("^"))]
    link = SubElement(parent, "a", attributes, href=address)
    link.text = _guarded(label.strip() or ": ".join(filter(None, words)) or target.lstrip("#^"))
    return link
