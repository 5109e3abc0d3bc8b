"""A page's HTML as Markdown, without what is hidden or only lays the page out."""

import re
import textwrap
from html import escape, unescape

from rulepress_macros.pages.parsing import parse
from rulepress_macros.pages.tree import VOID, Element, Node
from rulepress_macros.sources import marks
from rulepress_macros.sources.brews.braces import INJECTOR
from rulepress_macros.sources.brews.breaks import ITEM
from rulepress_macros.sources.brews.pictures import Pictures
from rulepress_macros.sources.brews.styles import is_hidden, is_placed, sheet_of, shown
from rulepress_macros.sources.editing.escaping import is_followable
from rulepress_macros.sources.editing.writing import callout

_BLOCKS = {"div", "p", "center", "section", "article", "aside", "header", "footer", "figure"}
_BLOCKS |= {"dialog"}
_WRAPPERS = {"span", "font", "big", "small", "figcaption", "nobr"}
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*"}
_KEPT = "a|u|s|del|ins|mark|sub|sup|br|hr|img|h[1-6]|ul|ol|li|dl|dt|dd|blockquote|details|summary"
_KEPT += "|table|caption|thead|tbody|tfoot|tr|th|td|code|pre|kbd|abbr|cite|q"
_TAGS = "|".join([*_BLOCKS, *_WRAPPERS, *_EMPHASIS, _KEPT, INJECTOR])
_TAG = re.compile(r"</?([A-Za-z][\w-]*+)(?=[\s/>])|<")
_PLAINLY_A_TAG = re.compile(r"</([\w-]+)\s*>|<([\w-]++)\s(?:[^<>]*=|hidden>)")
_EMBEDS = {"svg", "iframe", "video", "audio", "object"}
_MARGINS = {"pageNumber", "footnote", "logo", "watermark", "columnSplit"}
_CALLOUTS = {"note": "note", "descriptive": "quote"}
_COVERS = {"frontCover", "insideCover", "partCover", "backCover"}
_PICTURE = re.compile(r"!\[([^\[\]]*)\]\(((?:[^()\s]|\([^()]*\))*)[^()]*\)\Z")
_LAST_SPAN = re.compile(r"(?:!?\[[^\[\]]*\]\([^()]*\)|(\*+|_+|~~)(?:(?!\1).)+\1|.+) *\Z")


def titled_callout(kind: str, body: str) -> str:
    body = body.strip(f"\n {marks.PARAGRAPH}")
    heading = re.match(r"#{1,6} *(.*?)[ #]*(?:\n+|\Z)", body)
    title, body = (heading[1], body[heading.end() :]) if heading else ("", body)
    return f"\n\n{callout(kind, title, body)}\n\n"


def _for_the_parser(text: str) -> str:
    """It is to leave Markdown as typed. A word in angle brackets that nothing closes is text."""
    tags = {"".join(names).lower() for names in _PLAINLY_A_TAG.findall(text)}

    def opening(found: re.Match[str]) -> str:
        if not found[1]:
            return "&lt;"
        is_tag = found[1].lower() in tags or re.fullmatch(_TAGS, found[1].lower())
        return found[0] if is_tag else f"&amp;lt;{found[0][1:]}"

    # A browser takes <div /> for <div>.
    return re.sub(r"(<div\b[^<>]*)/>", r"\1>", _TAG.sub(opening, text.replace("&", "&amp;")))


def _without_last_block(markdown: str) -> str:
    *kept, last = re.split(r"\n\s*\n(?=\S)", markdown.rstrip())
    while kept and ITEM.match(last) and ITEM.match(kept[-1]):
        kept.pop()
    return "\n\n".join(kept)


class Flattener:
    def __init__(self, css: str, whole: str) -> None:
        self._sheet = sheet_of(css)
        self._linked = set(re.findall(r"""(?:\]\(|href=["'])#([\w-]+)""", whole))
        self._is_cover = False
        self._titles: set[str] = set()
        self.has_hidden = self.has_embeds = False
        self.pictures = Pictures(whole)
        self.margins: list[str] = []
        """The words that stood at the foot of pages, or across them."""

    def page(self, text: str, number: int, settings: str) -> str:
        root = parse(_for_the_parser(text), deepest=60)
        own = next(parse(settings).descendants(), Element(""))
        classes = " ".join(["page phb", *own.classes])
        root.attributes = {"class": classes, "id": f"p{number}", "style": own.get("style")}
        covers = _COVERS & {name for one in root.descendants() for name in one.classes}
        self._is_cover = bool(covers)
        markdown = self._element(root)
        if covers:
            return self._cover(markdown, "partCover" in covers)
        # A label over a chapter's title would else end the chapter before.
        return re.sub(r"(?m)^#{2,6} +([^*\n]*[^*\s]) *\n(# .*)", r"\2\n\n*\1*\n", markdown)

    def _cover(self, markdown: str, is_part: bool) -> str:
        markdown = re.sub(r"(?m)^ *_{3,} *$", "", markdown)
        if is_part:
            return re.sub(r"(?m)^(# .*?)\s*\n## +", r"\1: ", markdown, count=1)

        def title(heading: re.Match[str]) -> str:
            if heading[2] in self._titles:  # an inside cover says it again
                return ""
            self._titles.add(heading[2])
            return heading[0] if heading[1] == "#" else f"\n*{heading[2].strip('*')}*\n"

        markdown = re.sub(r"(?m)^(#+) +(.*?) *$", title, markdown)
        return re.sub(r"(?m)\A((?s:.*?))^(# .*)", r"\2\n\1", markdown)  # the title comes first

    def _inside(self, parent: Element) -> str:
        parts = [""]
        last: Node | None = None
        for node in parent.children:
            if isinstance(node, str):
                parts.append(shown(node, parent, self._sheet))
                self.has_hidden |= parts[-1] != node
            elif isinstance(node, Element) and node.tag == INJECTOR:
                self._inject(node, parts, isinstance(last, Element))
            elif isinstance(node, Element):
                parts.append(self._element(node))
            last = last if isinstance(node, str) and node.isspace() else node
        return "".join(parts)

    def _inject(self, injector: Element, parts: list[str], follows_element: bool) -> None:
        """Changes what came before it."""
        while len(parts) > 1 and parts[-1].isspace():
            parts.pop()
        is_block = "data-block" in injector.attributes
        last = parts[-1].rstrip() if is_block else parts[-1]
        if is_hidden(injector, self._sheet):
            self.has_hidden = True
            if follows_element:
                parts[-1] = ""
            elif is_block:
                parts[:] = [_without_last_block("".join(parts)), "\n"]
            else:
                parts[-1] = _LAST_SPAN.sub("", last)
        elif picture := _PICTURE.search(last.rstrip(" ")):
            parts[-1] = last[: picture.start()] + self.pictures.written(
                injector, picture[1], picture[2]
            )
        else:
            parts[-1] = last + self._anchor(injector) + marks.PARAGRAPH * is_block

    def _anchor(self, element: Element) -> str:
        name = element.get("id")
        return f'<a id="{name}"></a>' if element.tag and name in self._linked else ""

    def _element(self, element: Element) -> str:
        tag, classes = element.tag, set(element.classes)
        if is_hidden(element, self._sheet):
            self.has_hidden = True
            return ""
        if "toc" in classes:
            return f"\n{marks.CONTENTS}\n"
        if tag in _EMBEDS:
            self.has_embeds = True
            return ""
        if tag == "img":
            return self.pictures.written(element, unescape(element.get("alt")), element.get("src"))
        inside = self._inside(element)
        is_margin = classes & _MARGINS - ({"footnote"} if self._is_cover else set())
        # One that was never closed holds the rest of its page.
        if is_margin and element.html().rstrip().lower().endswith(f"</{tag}>"):
            return self._margin(inside)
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
        address = unescape(element.get("href"))
        if re.fullmatch(r"#p\d+", address) or not is_followable(address):
            return inside
        kept = [name for name in ("href", "colspan", "rowspan", "start") if element.get(name)]
        kept += [name for name in ("id", "name") if element.get(name) in self._linked]
        opening = "".join(
            [tag, *(f' {one}="{escape(unescape(element.get(one)))}"' for one in kept)]
        )
        return f"<{opening}>" if tag in VOID else f"<{opening}>{inside}</{tag}>"

    def _margin(self, inside: str) -> str:
        """A running title goes. A sentence may be a rule, and stays where it first stood."""
        words = " ".join(marks.unmarked(re.sub(r"!\[[^()]*\([^()]*\)", "", inside)).split())
        if words in self._titles or not any(map(str.isalpha, words)):
            return ""
        if words.rstrip("*_)").endswith((".", "!", "?")):
            self._titles.add(words)
            return f"{marks.FLOAT}{words}{marks.FLOAT_END}"
        self.margins.append(words)
        return ""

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
            return titled_callout(kind, inside)
        if "quote" in classes and line_end:
            return "\n\n" + textwrap.indent(inside.strip(), "> ", lambda _: True) + "\n\n"
        if "attribution" in classes:
            return f"{marks.PARAGRAPH}— {inside.strip()}"
        floats = is_placed(element) or "imageMask" in element.get("class")
        if floats and not re.search(f"[\n{marks.FLOAT}]|^#", inside.strip()):
            return f"{marks.FLOAT}{inside.strip()}{marks.FLOAT_END}"
        if element.tag in _BLOCKS or "bonus" in classes:
            return f"{marks.PARAGRAPH}{inside}{marks.PARAGRAPH}"
        return inside
