"""A page's HTML as Markdown, without what is hidden or only lays the page out."""

import re
import textwrap
from collections import Counter
from html import escape, unescape

from rulepress_macros.pages.parsing import parse
from rulepress_macros.pages.tree import VOID, Element
from rulepress_macros.sources.brews import marks
from rulepress_macros.sources.brews.braces import INJECTOR
from rulepress_macros.sources.brews.breaks import ITEM
from rulepress_macros.sources.brews.styles import Styles

_BLOCKS = {"div", "p", "center", "section", "article", "aside", "header", "footer", "figure"}
_WRAPPERS = {"span", "font", "big", "small", "figcaption", "nobr"}
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
_KEPT = "a|u|s|del|ins|mark|sub|sup|br|hr|img|h[1-6]|ul|ol|li|dl|dt|dd|blockquote|details|summary"
_KEPT += "|table|caption|thead|tbody|tfoot|tr|th|td|code|pre|kbd|abbr|cite|q"
_TAGS = "|".join([*_BLOCKS, *_WRAPPERS, *_EMPHASIS, _KEPT, INJECTOR])
# Other words in angle brackets are text, or an address.
_NO_TAG = re.compile(rf"<(?!(?:{_TAGS})[\s/>]|/\w+>|[\w-]+\s(?:[^<>]*=|hidden>))", re.I)
_EMBEDS = {"svg", "iframe", "video", "audio", "object"}
_FURNITURE = {"pageNumber", "footnote", "logo", "watermark", "columnSplit"}
_STAIN = re.compile(r"(?<![a-z])(?:watercolou?r|stain|inkblot)s?(?![a-z])", re.I)
_CALLOUTS = {"note": "note", "descriptive": "quote"}
_COVERS = {"frontCover", "insideCover", "partCover", "backCover"}
_PLACED = re.compile(r"position\s*:\s*(?:absolute|fixed)", re.I)
_PICTURE = re.compile(r"!\[([^\[\]]*)\]\(((?:[^()\s]|\([^()]*\))*)[^()]*\)\Z")
_LAST_SPAN = re.compile(r"(?:!?\[[^\[\]]*\]\([^()]*\)|(\*+|_+|~~)(?:(?!\1).)+\1|.+) *\Z")
_ORNAMENT_USES = 3


def callout(kind: str, body: str) -> str:
    body = body.strip(f"\n {marks.PARAGRAPH}")
    heading = re.match(r"#{1,6} *(.*?)[ #]*(?:\n+|\Z)", body)
    title, body = (heading[1], body[heading.end() :]) if heading else ("", body)
    lines = [f"[!{kind}] {title}", *body.splitlines()]
    return "\n\n" + "\n".join(f"> {line}" for line in lines) + "\n\n"


def _without_last_block(markdown: str) -> str:
    *kept, last = re.split(r"\n\s*\n(?=\S)", markdown.rstrip())
    while kept and ITEM.match(last) and ITEM.match(kept[-1]):
        kept.pop()
    return "\n\n".join(kept)


class Flattener:
    def __init__(self, styles: Styles, whole: str) -> None:
        self._styles = styles
        self._linked = set(re.findall(r"""(?:\]\(|href=["'])#([\w-]+)""", whole))
        self._uses = Counter(re.findall(r"""(?:src *= *["']?|\]\()([^\s"'()<>]+)""", whole))
        self._is_cover = False
        self._titles: set[str] = set()
        self.has_hidden = self.has_embeds = False
        self.ornaments: set[str] = set()

    def page(self, text: str, number: int, settings: str) -> str:
        # The parser is to leave Markdown as typed. A browser takes <div /> for <div>.
        text = _NO_TAG.sub("&lt;", text.replace("&", "&amp;"))
        text = re.sub(r"(<div\b[^<>]*)/>", r"\1>", text)
        root = parse(text, deepest=60)
        own = next(parse(settings).descendants(), Element(""))
        classes = " ".join(["page phb", *own.classes])
        root.attributes = {"class": classes, "id": f"p{number}", "style": own.get("style")}
        covers = _COVERS & {name for one in root.descendants() for name in one.classes}
        self._is_cover = bool(covers)
        markdown = self._element(root)
        return self._cover(markdown, "partCover" in covers) if covers else markdown

    def _cover(self, markdown: str, is_part: bool) -> str:
        markdown = re.sub(r"(?m)^ *_{3,} *$", "", markdown)
        if is_part:
            return re.sub(r"(?m)^(# .*?)\s*\n## +", r"\1: ", markdown, count=1)

        def title(heading: re.Match[str]) -> str:
            if heading[2] in self._titles:  # an inside cover says it again
                return ""
            self._titles.add(heading[2])
            return heading[0] if heading[1] == "#" else f"\n*{heading[2].strip('*')}*\n"

        return re.sub(r"(?m)^(#+) +(.*?) *$", title, markdown)

    def _inside(self, parent: Element) -> str:
        parts = [""]
        for node in parent.children:
            if isinstance(node, str):
                parts.append(self._styles.shown(node, parent))
                self.has_hidden |= parts[-1] != node
            elif isinstance(node, Element) and node.tag == INJECTOR:
                self._inject(node, parts)
            elif isinstance(node, Element):
                parts.append(self._element(node))
        return "".join(parts)

    def _inject(self, injector: Element, parts: list[str]) -> None:
        """Changes what came before it."""
        while len(parts) > 1 and parts[-1].isspace():
            parts.pop()
        is_block = "data-block" in injector.attributes
        last = parts[-1].rstrip() if is_block else parts[-1]
        if self._styles.hide(injector):
            self.has_hidden = True
            before = injector.parent.children if injector.parent else []
            before = before[: before.index(injector)]
            nodes = [one for one in before if not (isinstance(one, str) and one.isspace())]
            if nodes and isinstance(nodes[-1], Element):
                parts[-1] = ""
            elif is_block:
                parts[:] = [_without_last_block("".join(parts)), "\n"]
            else:
                parts[-1] = _LAST_SPAN.sub("", last)
        elif picture := _PICTURE.search(last.rstrip(" ")):
            parts[-1] = last[: picture.start()] + self._picture(injector, picture[1], picture[2])
        else:
            parts[-1] = last + self._anchor(injector) + marks.PARAGRAPH * is_block

    def _anchor(self, element: Element) -> str:
        name = element.get("id")
        return f'<a id="{name}"></a>' if element.tag and name in self._linked else ""

    def _picture(self, element: Element, words: str, address: str) -> str:
        is_placed = bool(_PLACED.search(element.get("style")))
        is_stain = _STAIN.search(f"{element.get('class')} {words} {address}")
        is_repeated = not words and self._uses[address] >= _ORNAMENT_USES
        if _STAIN.search(element.get("class")) or (is_placed and (is_stain or is_repeated)):
            self.ornaments.add(address)
            return ""
        words = re.sub(r"[\[\]]", r"\\\g<0>", words)
        picture = f"![{words}]({address.strip().replace(' ', '%20')})" if address else ""
        if any(one.tag in ("td", "th") for one in element.lineage()):
            return f'<img src="{escape(address)}" alt="{escape(words)}">'
        return f"{marks.FLOAT}{picture}{marks.FLOAT_END}" if is_placed else picture

    def _element(self, element: Element) -> str:
        tag, classes = element.tag, set(element.classes)
        if self._styles.hide(element):
            self.has_hidden = True
            return ""
        if "toc" in classes:
            return f"\n{marks.CONTENTS}\n"
        if tag in _EMBEDS:
            self.has_embeds = True
            return ""
        if tag == "img":
            return self._picture(element, unescape(element.get("alt")), element.get("src"))
        inside = self._inside(element)
        furniture = classes & _FURNITURE - ({"footnote"} if self._is_cover else set())
        # One that was never closed holds the rest of its page.
        if furniture and element.html().rstrip().lower().endswith(f"</{tag}>"):
            return ""
        if not re.fullmatch(_TAGS, tag):
            return inside
        if tag in _BLOCKS or tag in _WRAPPERS:
            return self._anchor(element) + self._box(element, inside)
        is_in_html = any(one.tag in ("table", "ul", "ol", "dl") for one in element.lineage())
        if tag in _EMPHASIS and not inside.strip():
            return inside
        if tag in _EMPHASIS and not is_in_html and re.fullmatch(r"\w[^*\n]*\w|\w", inside):
            return f"{_EMPHASIS[tag]}{inside}{_EMPHASIS[tag]}"
        if re.fullmatch(r"h\d", tag) and not is_in_html:
            return (
                f"{marks.PARAGRAPH}{'#' * int(tag[1])} {' '.join(inside.split())}{marks.PARAGRAPH}"
            )
        if tag == "a" and re.fullmatch(r"#p\d+", element.get("href")):
            return inside
        kept = [name for name in ("href", "colspan", "rowspan", "start") if element.get(name)]
        kept += [name for name in ("id", "name") if element.get(name) in self._linked]
        opening = "".join(
            [tag, *(f' {one}="{escape(unescape(element.get(one)))}"' for one in kept)]
        )
        return f"<{opening}>" if tag in VOID else f"<{opening}>{inside}</{tag}>"

    def _box(self, element: Element, inside: str) -> str:
        classes = element.classes
        first, line_end, rest = inside.partition("\n")
        inside = first + line_end + textwrap.dedent(rest)
        if any(one.tag == "table" for one in element.lineage()):
            return f"{' '.join(inside.split())} "
        if "artist" in classes:
            lines = (line.strip(f"# {marks.PARAGRAPH}") for line in inside.split("\n"))
            return f"{marks.FLOAT}{' · '.join(filter(None, lines))}{marks.FLOAT_END}"
        if "monster" in classes:
            return f"\n\n{marks.MONSTER}\n{inside.strip()}\n{marks.MONSTER_END}\n\n"
        kind = next((_CALLOUTS[name] for name in classes if name in _CALLOUTS), "")
        if kind and inside.strip() and (line_end or element.tag == "div"):
            return callout(kind, inside)
        if "quote" in classes and line_end:
            return "\n\n" + textwrap.indent(inside.strip(), "> ", lambda _: True) + "\n\n"
        if "attribution" in classes:
            return f"{marks.PARAGRAPH}— {inside.strip()}"
        is_placed = _PLACED.search(element.get("style")) or "imageMask" in element.get("class")
        if is_placed and not re.search(f"[\n{marks.FLOAT}]|^#", inside.strip()):
            return f"{marks.FLOAT}{inside.strip()}{marks.FLOAT_END}"
        if element.tag in _BLOCKS or "bonus" in classes:
            return f"{marks.PARAGRAPH}{inside}{marks.PARAGRAPH}"
        return inside
