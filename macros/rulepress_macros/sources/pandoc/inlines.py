"""The text of a paragraph, heading or cell, as Markdown or as HTML."""

import html
import re
from collections.abc import Callable
from typing import NamedTuple

from rulepress_macros.sources.editing.escaping import (
    as_address,
    as_html,
    as_label,
    as_markdown,
    fence_for,
)
from rulepress_macros.sources.pandoc.headings import without_size_marks
from rulepress_macros.sources.pandoc.pictures import Pictures
from rulepress_macros.sources.pandoc.tree import Node, node, text, words

RAW = ("html", "html5", "markdown")
BREAK = "\n"
_STRESS = {"Emph": ("*", "em"), "Strong": ("**", "strong"), "Strikeout": ("~~", "del")}
_TAGS = {"Superscript": "sup", "Subscript": "sub"}
_QUOTES = {"SingleQuote": ("‘", "’"), "DoubleQuote": ("“", "”")}
_PIXELS = {"in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96 / 72, "px": 1, "": 1}
_FULL_WIDTH = 560  # a picture that filled its sheet may fill the page too


class _Stressed(NamedTuple):
    kind: str
    inside: str


def anchor(name: str) -> str:
    return f'<a id="{html.escape(name)}"></a>' if name else ""


class Inlines:
    def __init__(
        self, pictures: Pictures | None, note: Callable[[list[Node]], str], *, is_html: bool
    ) -> None:
        """`note` takes a footnote's blocks, and gives its mark."""
        self._pictures, self._note, self._is_html = pictures, note, is_html
        self.raw_formats: set[str] = set()
        """Those that were left out."""

    def line(self, inlines: list[Node]) -> str:
        return self.lines(inlines).replace(BREAK, "<br>")

    def lines(self, inlines: list[Node]) -> str:
        written = self._written(inlines, in_link=False)
        return re.sub(r"\s*\n\s*", BREAK, written).strip() if BREAK in written else written.strip()

    def _written(self, inlines: list[Node], *, in_link: bool) -> str:
        pieces: list[str | _Stressed] = []
        for one in _flattened(inlines):
            kind = one["t"]
            if kind == "Str":
                escaped = as_html if self._is_html else as_label if in_link else as_markdown
                pieces.append(escaped(without_size_marks(one["c"])))
            elif kind in _STRESS:
                inside = self._written(one["c"], in_link=in_link)
                before, core, after = inside.partition(inside.strip() or inside or " ")
                pieces += [before, _Stressed(kind, core) if core.strip() else core, after]
            else:
                written = self._other(one, in_link=in_link)
                if written[:1] == "[" and pieces and str(pieces[-1]).endswith(("!", "^")):
                    last = str(pieces.pop())
                    pieces.append(last if written[1] == "^" else f"{last[:-1]}\\{last[-1]}")
                pieces.append(written)
        return self._joined([piece for piece in pieces if piece])

    def _joined(self, pieces: list[str | _Stressed]) -> str:
        done: list[str] = []
        for piece, following in zip(pieces, [*pieces[1:], " "], strict=False):
            if isinstance(piece, _Stressed):
                mark, tag = _STRESS[piece.kind]
                before = done[-1][-1] if done else " "
                after = following[0] if isinstance(following, str) else " "
                # Markdown's marks do not work between a letter and punctuation.
                fails = (
                    before in "*~\\"
                    or (before.isalnum() and not piece.inside[0].isalnum())
                    or (after.isalnum() and not piece.inside[-1].isalnum())
                )
                opening, closing = (
                    (f"<{tag}>", f"</{tag}>") if fails or self._is_html else [mark] * 2
                )
                piece = f"{opening}{piece.inside}{closing}"
            elif piece[0] in "(:{" and done and done[-1][-1] in "])" and not self._is_html:
                piece = f"\\{piece}" if done[-1][-1] == "]" or piece[0] == "{" else piece
            done.append(piece)
        return "".join(done)

    def _other(self, inline: Node, *, in_link: bool) -> str:
        contents = inline.get("c", [])
        match inline["t"]:
            case "LineBreak":
                return BREAK
            case "Superscript" | "Subscript" as kind:
                inside = self._written(contents, in_link=in_link)
                return f"<{_TAGS[kind]}>{inside}</{_TAGS[kind]}>" if words(contents) else inside
            case "Code" | "Math":
                return self._code(" ".join(contents[1].split("\n")))
            case "RawInline" if contents[0] in RAW:
                return str(contents[1]).replace("\n", " ")
            case "RawInline":
                self.raw_formats.add(contents[0])
            case "Note":
                return self._note(contents)
            case "Link":
                return anchor(contents[0][0]) + self._link(contents[1], contents[2][0])
            case "Image":
                return anchor(contents[0][0]) + self._picture(inline)
        return ""

    def _code(self, code: str) -> str:
        if self._is_html:
            return f"<code>{as_html(code)}</code>"
        fence, space = fence_for(code, 1), " " * ("`" in code)
        return f"{fence}{space}{code}{space}{fence}" if code.strip() else code

    def _link(self, inlines: list[Node], address: str) -> str:
        inside = self._written(inlines, in_link=True)
        target = as_address(address)
        if not inside.strip() or not target:
            return inside
        before, core, after = inside.partition(inside.strip())
        if self._is_html:
            return f'{before}<a href="{html.escape(target)}">{core}</a>{after}'
        if words(inlines) == target and re.match("https?://", target):
            return f"{before}<{target}>{after}"
        return f"{before}[{core}]({target}){after}"

    def _picture(self, image: Node) -> str:
        (_, _, attributes), inlines, (source, _) = image["c"]
        address = self._pictures.address(source) if self._pictures else source
        if not address:
            return ""
        size = re.fullmatch(r"(\d+\.?\d*)(in|cm|mm|pt|px|)", dict(attributes).get("width", ""))
        width = round(float(size[1]) * _PIXELS[size[2]]) if size else 0
        width, address = width * (width < _FULL_WIDTH), as_address(address)
        if self._is_html:
            described = as_html(words(inlines)).replace('"', "&quot;")
            sized = f' width="{width}"' * bool(width)
            return f'<img src="{html.escape(address)}" alt="{described}"{sized}>'
        described = self._written([text(words(inlines))], in_link=True)
        return f"![{described}{f'|{width}' * bool(width)}]({address})"


def _flattened(inlines: list[Node]) -> list[Node]:
    """Without what Markdown has no mark for, and with each run of words or of one stress as one."""
    flat: list[Node] = []
    run: list[str] = []
    waiting = inlines[::-1]
    while waiting:
        one = waiting.pop()
        kind = one["t"]
        if kind == "Str":
            run.append(one["c"])
        elif kind in ("Space", "SoftBreak"):
            run.append("" if run and run[-1] in (" ", "") else " ")
        elif kind in ("Underline", "SmallCaps"):
            waiting += one["c"][::-1]
        elif kind in ("Span", "Cite"):
            waiting += one["c"][1][::-1]
            if kind == "Span" and one["c"][0][0]:
                waiting.append(node("RawInline", ["html", anchor(one["c"][0][0])]))
        elif kind == "Quoted":
            opening, closing = _QUOTES[one["c"][0]["t"]]
            waiting += [text(closing), *one["c"][1][::-1], text(opening)]
        elif kind in _STRESS and not run and flat and flat[-1]["t"] == kind:
            flat[-1] = node(kind, flat[-1]["c"] + one["c"])
        else:
            flat += [text("".join(run)), one] if run else [one]
            run = []
    return [*flat, text("".join(run))] if run else flat
