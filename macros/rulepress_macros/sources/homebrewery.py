"""Homebrewery, with either of its renderers, and GM Binder."""

import re
from collections.abc import Iterable
from html import escape, unescape
from urllib.parse import unquote

from rulepress.errors import RulepressError, excerpt
from rulepress_macros.pages.reading.code import CODE
from rulepress_macros.pages.reading.comments import comments
from rulepress_macros.pages.targets import PAGE_ENDINGS
from rulepress_macros.sources import marks
from rulepress_macros.sources.brews import blocks, braces, variables
from rulepress_macros.sources.brews.contents import without_contents
from rulepress_macros.sources.brews.elements import Flattener
from rulepress_macros.sources.brews.recognition import (
    UNSEEN,
    is_legacy,
    metadata_of,
    sign_of_a_brew,
)
from rulepress_macros.sources.brews.tables import DIVIDER
from rulepress_macros.sources.editing.escaping import is_followable
from rulepress_macros.sources.editing.relinking import parted, with_addresses
from rulepress_macros.sources.editing.writing import with_setting
from rulepress_macros.sources.source import Converted, Original, SourceFile

_SHEET = re.compile(r"\A\s*```css *\n((?s:.*?))^``` *$", re.M)
_PAGE = re.compile(r"^[ >]*(?:\\page(?:break(?:num)?)?|@=====)( *\{[^{}\n]*\}|) *$", re.M | re.I)
_COLUMN = re.compile(r"(?<!\S)\\column(?:break)?(?: *\{[^{}\n]*\})? *$", re.M | re.I)
_ICON = re.compile(r":(?:df_(d\d+)(?:_\w+)?|(?:df|ei|gi|fa[bsr]?)_\w+):")
_NOT_MARKUP_THERE = re.compile(r"(?<=%)%|(?<=\[)\[(?=[^\[\]\n]*\]\])|(?<!\S)#(?=[^\W\d])")

_GUESSED = "It was read as Homebrewery’s or GM Binder’s, because of {sign}."
_UNUSED = (
    "These lines define variables that nothing uses, so they were left out with their paragraphs: "
    "{names}. Type a backslash before any that is text."
)
_MARGINS = "These running titles and marks on its pages were left out: {names}"
_HIDDEN = "What its styles hide was left out."
_ON_THE_WEB = "Its pictures stay on the web, so readers need a connection to see them."
_ORNAMENTS = "These pictures were taken for stains, masks or ornaments, and left out: {names}"
_EMBEDS = "Drawings, players and frames in its HTML were left out. Link to them, or use pictures."
_ICONS = "Icons from Homebrewery’s fonts were left out. Write in words any that had a meaning."
_UNFILLED = "These variables or sums are shown as typed, so write out their values: {names}"
_UNCLOSED = "A {{{{ on page {number} is never closed, so its block runs to the end of that page."


def read(file: SourceFile) -> Converted | None:
    if file.ending not in (*PAGE_ENDINGS, ".txt"):
        return None
    try:
        text = file.text
    except RulepressError:
        if file.ending == ".txt":
            return None
        raise
    is_named = file.ending == ".txt" and bool(file.folder.only)
    if not (sign := sign_of_a_brew(text, is_named=is_named)):
        return None
    front, text = parted(text)
    settings, text = metadata_of(text)
    legacy = is_legacy(text, settings)
    if title := not front and settings.get("title"):
        front = with_setting("", "title", title)
    # One that is kept among other pages may use their links, tags and comments.
    is_download = bool(settings) or file.ending == ".txt"
    brew = _Brew(legacy)
    shown = brew.shown(text, is_download)
    markdown = re.sub(f"[{marks.FLOAT}{marks.FLOAT_END}]", "", blocks.written(shown, legacy=legacy))
    if is_download:
        markdown = _NOT_MARKUP_THERE.sub(lambda sign: f"&#{ord(sign[0])};", markdown)
    markdown = marks.unmarked(brew.with_code(markdown))
    markdown = with_addresses(markdown, lambda address: address if is_followable(address) else "#")
    remarks = [_GUESSED.format(sign=excerpt(sign))] * (not settings) + brew.remarks
    remarks += [_ON_THE_WEB] * bool(re.search(r"!\[[^\[\]]*\]\(https?:", markdown))
    return Converted(front + markdown, remarks=remarks, original=_original(shown))


class _Brew:
    def __init__(self, legacy: bool) -> None:
        self._legacy = legacy
        self._code: list[str] = []
        self._sheet = ""
        self.remarks: list[str] = []

    def shown(self, text: str, is_download: bool) -> str:
        """What its reader saw, with marks where its layout mattered."""
        if sheet := _SHEET.match(text):
            self._sheet, text = sheet[1], text[sheet.end() :]
        text = re.sub(r"(?m)^([ >]*)```\n[ >]*``` *$", r"\1\\column", text)
        text = re.sub(f"{UNSEEN}|(?P<code>{CODE})", self._set_aside, text, flags=re.M)
        text = re.sub(rf"(?m)^[ >]*{marks.COMMENT}[ {marks.COMMENT}]*\n|{marks.COMMENT}", "", text)
        for comment in reversed([] if is_download else [*comments(text)]):
            if not comment.opening.startswith("<"):
                text = text[: comment.start] + text[comment.end :]
        text = _COLUMN.sub(marks.BREAK, text.expandtabs(4))
        text = re.sub(rf"(?m)(?<=[^\s>]) *{marks.BREAK}$", f"\n{marks.BREAK}", text)
        flattener = Flattener(self._sheet, text)
        pages = [flattener.page(*page) for page in self._pages(text)]
        text, remarks = without_contents(f"\n{marks.BREAK}\n".join(pages))
        text = re.sub(r"&(?!\w+sp;)[a-z]+;", _letter, text)
        self.remarks += remarks + [_HIDDEN] * flattener.has_hidden
        self.remarks += [_EMBEDS] * flattener.has_embeds
        self._tell(_MARGINS, map(excerpt, flattener.margins))
        self._tell(_ORNAMENTS, flattener.pictures.ornaments)
        return text if self._legacy else self._inline(text)

    def with_code(self, markdown: str) -> str:
        def code(match: re.Match[str]) -> str:
            line = markdown[markdown.rfind("\n", 0, match.start()) + 1 : match.start()]
            typed = self._code[int(match[1])]
            if line.startswith("<tr>"):
                return f"<code>{escape(typed.strip('`'))}</code>"
            return typed.replace("\n", f"\n{line}") if line.startswith(">") else typed

        return re.sub(rf"{marks.CODE}(\d+){marks.CODE}", code, markdown)

    def _tell(self, remark: str, names: Iterable[str]) -> None:
        if listed := ", ".join(dict.fromkeys(names)):
            self.remarks.append(remark.format(names=listed))

    def _set_aside(self, match: re.Match[str]) -> str:
        if not match["code"]:
            self._sheet += match["held"] if (match["tag"] or "").lower() == "style" else ""
            return marks.COMMENT  # until it is known whether the line held anything else
        lead = match["lead"] if ">" in (match["lead"] or "") else ""
        self._code.append(re.sub(f"(?m)^{lead}", "", match[0]))
        return f"{lead}{marks.CODE}{len(self._code) - 1}{marks.CODE}"

    def _pages(self, text: str) -> list[tuple[str, int, str]]:
        """Each with its number and styles. One that ends within a block takes in the next."""
        parts = ["", *_PAGE.split(text)]
        if len(parts) > 2 and not parts[1].strip() and not self._legacy:
            del parts[:2]
        texts, unused = (parts[1::2], []) if self._legacy else variables.filled(parts[1::2])
        self._tell(_UNUSED, (f"[{name}]:" for name in unused))
        pages: list[tuple[str, int, str]] = []
        for at, (settings, page) in enumerate(zip(parts[::2], texts, strict=True)):
            if at and braces.left_open(page) < 0 < braces.left_open(pages[-1][0]):
                earlier, number, own = pages.pop()
                pages.append((f"{earlier}{marks.BREAK}{page}", number, own))
            else:
                pages.append((page, at + 1, settings))
        if self._legacy:
            return pages
        unclosed = [number for page, number, _ in pages if braces.left_open(page) > 0]
        self.remarks += [_UNCLOSED.format(number=number) for number in unclosed]
        return [(braces.as_html(page), number, braces.as_html(own)) for page, number, own in pages]

    def _inline(self, text: str) -> str:
        if any(not icon[1] for icon in _ICON.finditer(text)):
            self.remarks.append(_ICONS)
        self._tell(_UNFILLED, re.findall(r"\$\[[^\[\]\n]+\]", text))
        text = _ICON.sub(lambda icon: icon[1] or "", text)
        text = re.sub(r"\^\^([^\s^|](?:[^\n^|]*[^\s^|])?)\^\^", r"<sub>\1</sub>", text)
        text = re.sub(r"(?<!\[)\^([^\s^|](?:[^\n^|]*[^\s^|\[])?)\^", r"<sup>\1</sup>", text)
        text = re.sub(r"(?<![^\s|(])(\d*)--(?=\d)", "\\1\N{EN DASH}", text)
        return re.sub(r":>+", " ", text)


def _letter(entity: re.Match[str]) -> str:
    """A soft hyphen served the old columns, and would hide its word from the search."""
    letter = unescape(entity[0]).replace("\N{SOFT HYPHEN}", "")
    return entity[0] if letter and letter.isascii() else letter


def _original(shown: str) -> Original:
    text, pictures = re.subn(r"!\[[^\]\n]*\]\([^\n)]*\)|<img [^<>]*>", "", shown)
    # A table that is joined again has its header only once.
    text = re.sub(rf"{marks.BREAK}[^\w|{marks.BREAK}]*\|?.*\n(?={DIVIDER.pattern}\n)", "\n", text)
    text = re.sub(rf"{marks.CODE}\d+{marks.CODE}|{marks.ANY}|\||::|<[^<>]*>|\[!\w+\]", "\n", text)
    text = re.sub(r"(?m)\]\([^\n)]*\)|^[ >#]*(?:\d+[.)] |[-+] )?|[*_\[^]", "", text)
    passages = (unquote(unescape(line)).strip() for line in text.split("\n"))
    return Original([one for one in passages if any(map(str.isalpha, one))], pictures)
