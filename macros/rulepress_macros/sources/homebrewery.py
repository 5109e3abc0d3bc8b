"""Homebrewery, with either of its renderers, and GM Binder."""

import re
from html import escape, unescape
from urllib.parse import unquote

import yaml

from rulepress.errors import RulepressError
from rulepress_macros.pages.reading.brew_marks import MARKUP, METADATA
from rulepress_macros.pages.reading.code import CODE, without_code
from rulepress_macros.pages.reading.comments import comments
from rulepress_macros.pages.reading.front_matter import FRONT_MATTER, FrontMatter
from rulepress_macros.pages.targets import PAGE_ENDINGS
from rulepress_macros.sources.brews import blocks, braces, marks, variables
from rulepress_macros.sources.brews.elements import Flattener
from rulepress_macros.sources.brews.styles import Styles
from rulepress_macros.sources.source import Converted, Original, SourceFile

_LEGACY = re.compile(
    r"^\s*\.phb\b[^{}\n]*\{|^ *\\pagebreak[nN]um|gmbinder\.com/images/.*position: *absolute"
    r"""|<div class=["'](?:classTable|pageNumber auto)\b""",
    re.M,
)
_LIKELY = re.compile(r"^___+ *\n> *## ?\S.*\n(?:>.*\n){1,3}> *___|^\\columnbreak *$", re.M)
_V3 = re.compile(r"\{\{\w|\{[\w-]+:\S+\}|\$\[\w|\^\||\*\* *:: |^:+$", re.M)
_HINTS = ("\\page", "\\column", "{{", "___", ".phb", "<div class", "```metadata", "gmbinder")
_SHEET = re.compile(r"\A\s*```css *\n((?s:.*?))^``` *$", re.M)
_UNSEEN = (
    r"<!--(?s:.*?)(?:-->|\Z)|^\[(?://|comment)\]: .*"
    r"|(?i:<(?P<tag>style|script|template)\b[^<>]*>(?P<held>(?s:.*?))(?:</(?P=tag)\s*>|\Z))"
)
_PAGE = re.compile(r"^[ >]*(?:\\page(?:break(?:num)?)?|@=====)( *\{[^{}\n]*\}|) *$", re.M | re.I)
_COLUMN = re.compile(r"(?<!\S)\\column(?:break)?(?: *\{[^{}\n]*\})? *$", re.M | re.I)
_PAGE_LINK = r"\[((?:[^\[\]\n]|\[[^\[\]\n]*\])*)\]\(#p\d+[\w-]*\)"
_ICON = re.compile(r":(?:df_(d\d+)(?:_\w+)?|(?:df|ei|gi|fa[bsr]?)_\w+):")
_NOT_MARKUP_THERE = re.compile(r"(?<=%)%|(?<=\[)\[(?=[^\[\]\n]*\]\])|(?<!\S)#(?=[^\W\d])")

_HIDDEN = "What its styles hide was left out."
_CONTENTS = "Its contents page gave way to the menu."
_ORNAMENTS = "These pictures were taken for stains or ornaments, and left out: {addresses}"
_EMBEDS = "Drawings, players and frames in its HTML were left out. Link to them, or use pictures."
_ICONS = "Icons from Homebrewery’s fonts were left out. Write in words any that had a meaning."
_UNFILLED = "These variables or sums are shown as typed, so write out their values: {names}"
_UNCLOSED = "A {{{{ on page {number} is never closed, so its block runs to the end of that page."


def read(file: SourceFile) -> Converted | None:
    if file.ending not in (*PAGE_ENDINGS, ".txt"):
        return None
    try:
        text = re.sub(r"\r\n?", "\n", file.text)
    except RulepressError:
        if file.ending == ".txt":
            return None
        raise
    if not _is_a_brew(text):
        return None
    text = re.sub(marks.ANY, "", text)
    length = FrontMatter.read(text).length if FRONT_MATTER.match(text) else 0
    front, text = text[:length], text[length:]
    settings, text = _metadata(text)
    looks_new = _V3.search(re.sub(_UNSEEN, "", without_code(text), flags=re.M))
    legacy = settings.get("renderer", "V3" if looks_new else "legacy") == "legacy"
    if title := not front and settings.get("title"):
        front = f"---\n{yaml.safe_dump({'title': title}, allow_unicode=True, width=1000)}---\n\n"
    # One that is kept among other pages may use their links, tags and comments.
    is_download = bool(settings) or file.ending == ".txt"
    brew = _Brew(legacy)
    shown = brew.shown(text, is_download)
    markdown = re.sub(f"[{marks.FLOAT}{marks.FLOAT_END}]", "", blocks.written(shown, legacy=legacy))
    if is_download:
        markdown = _NOT_MARKUP_THERE.sub(lambda sign: f"&#{ord(sign[0])};", markdown)
    markdown = re.sub(marks.ANY, "", brew.with_code(markdown))
    return Converted(front + markdown, remarks=brew.remarks, original=_original(shown))


def _is_a_brew(text: str) -> bool:
    if not any(hint in text for hint in _HINTS):
        return False
    if metadata := METADATA.match(text):
        return "renderer:" in metadata[1] or bool(MARKUP.search(text))
    prose = re.sub(_UNSEEN, lambda match: match["held"] or "", without_code(text), flags=re.M)
    if MARKUP.search(prose) or _LEGACY.search(prose):
        return True
    is_another_kind = FRONT_MATTER.match(text) or "[[" in text or "\\begin{" in text
    return bool(_LIKELY.search(prose)) and not is_another_kind


def _metadata(text: str) -> tuple[dict[str, str], str]:
    if not (block := METADATA.match(text)):
        return {}, text
    try:
        settings = yaml.load(block[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):  # as when a title that holds a colon was typed by hand
        settings = dict(re.findall(r"(?m)^(\w+): *(.*)", block[1]))
    pairs = settings.items() if isinstance(settings, dict) else ()
    return {name: value for name, value in pairs if isinstance(value, str)}, text[block.end() :]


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
        text = re.sub(f"{_UNSEEN}|(?P<code>{CODE})", self._set_aside, text, flags=re.M)
        text = re.sub(
            rf"(?m)^[ >]*{marks.CONTENTS}[ {marks.CONTENTS}]*\n|{marks.CONTENTS}", "", text
        )
        for comment in reversed([] if is_download else [*comments(text)]):
            if not comment.opening.startswith("<"):
                text = text[: comment.start] + text[comment.end :]
        text = _COLUMN.sub(marks.BREAK, text.expandtabs(4))
        text = re.sub(rf"(?m)(?<=[^\s>]) *{marks.BREAK}$", f"\n{marks.BREAK}", text)
        flattener = Flattener(Styles(self._sheet), text)
        pages = [flattener.page(*page) for page in self._pages(text)]
        text = self._without_contents(f"\n{marks.BREAK}\n".join(pages))
        text = re.sub(r"&(?!\w+sp;)[a-z]+;", _letter, text)
        if flattener.has_hidden:
            self.remarks.append(_HIDDEN)
        if flattener.has_embeds:
            self.remarks.append(_EMBEDS)
        if flattener.ornaments:
            self.remarks.append(_ORNAMENTS.format(addresses=", ".join(sorted(flattener.ornaments))))
        return text if self._legacy else self._inline(text)

    def with_code(self, markdown: str) -> str:
        def code(match: re.Match[str]) -> str:
            line = markdown[markdown.rfind("\n", 0, match.start()) + 1 : match.start()]
            typed = self._code[int(match[1])]
            if line.startswith("<tr>"):
                return f"<code>{escape(typed.strip('`'))}</code>"
            return typed.replace("\n", f"\n{line}") if line.startswith(">") else typed

        return re.sub(rf"{marks.CODE}(\d+){marks.CODE}", code, markdown)

    def _set_aside(self, match: re.Match[str]) -> str:
        if not match["code"]:
            self._sheet += match["held"] if (match["tag"] or "").lower() == "style" else ""
            return marks.CONTENTS  # until it is known whether the line held anything else
        lead = match["lead"] if ">" in (match["lead"] or "") else ""
        self._code.append(re.sub(f"(?m)^{lead}", "", match[0]))
        return f"{lead}{marks.CODE}{len(self._code) - 1}{marks.CODE}"

    def _pages(self, text: str) -> list[tuple[str, int, str]]:
        """Each with its number and styles. One that ends within a block takes in the next."""
        parts = ["", *_PAGE.split(text)]
        if len(parts) > 2 and not parts[1].strip() and not self._legacy:
            del parts[:2]
        texts = parts[1::2] if self._legacy else variables.filled(parts[1::2])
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

    def _without_contents(self, text: str) -> str:
        line = rf"[ \d.*#-]*{_PAGE_LINK}[ \d.*]*\n"
        text = re.sub(rf"(?m)^(?:{line}\s*?){{3,}}", f"{marks.CONTENTS}\n", f"{text}\n")
        if marks.CONTENTS in text:
            self.remarks.append(_CONTENTS)
        # A heading that has only the contents under it goes too, unless it opens the brew.
        gap = rf"[\s{marks.PARAGRAPH}]*"
        end = rf"[#{marks.BREAK}{marks.CONTENTS}{marks.FLOAT}]|\Z"
        text = re.sub(rf"(?<=\n)#+ .*\n{gap}{marks.CONTENTS}(?={gap}(?:{end}))", "", text)
        return re.sub(_PAGE_LINK, r"\1", text.replace(marks.CONTENTS, ""))

    def _inline(self, text: str) -> str:
        if any(not icon[1] for icon in _ICON.finditer(text)):
            self.remarks.append(_ICONS)
        if names := dict.fromkeys(re.findall(r"\$\[[^\[\]\n]+\]", text)):
            self.remarks.append(_UNFILLED.format(names=", ".join(names)))
        text = _ICON.sub(lambda icon: icon[1] or "", text)
        text = re.sub(r"\^\^([^\s^|](?:[^\n^|]*[^\s^|])?)\^\^", r"<sub>\1</sub>", text)
        text = re.sub(r"(?<!\[)\^([^\s^|](?:[^\n^|]*[^\s^|\[])?)\^", r"<sup>\1</sup>", text)
        return re.sub(r":>+", " ", text)


def _letter(entity: re.Match[str]) -> str:
    """A soft hyphen served the old columns, and would hide its word from the search."""
    letter = unescape(entity[0]).replace("\N{SOFT HYPHEN}", "")
    return entity[0] if letter and letter.isascii() else letter


def _original(shown: str) -> Original:
    text, pictures = re.subn(r"!\[[^\]\n]*\]\([^\n)]*\)|<img [^<>]*>", "", shown)
    text = re.sub(rf"{marks.CODE}\d+{marks.CODE}|{marks.ANY}|\||::|<[^<>]*>|\[!\w+\]", "\n", text)
    text = re.sub(r"(?m)\]\([^\n)]*\)|^[ >#]*(?:\d+[.)] |[-+] )?|[*_\[^]", "", text)
    passages = (unquote(unescape(line)).strip() for line in text.split("\n"))
    return Original([one for one in passages if any(map(str.isalpha, one))], pictures)
