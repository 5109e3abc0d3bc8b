"""A page's HTML, reduced to the few kinds of node that the typst templates draw.

Content reaches typst as JSON, so nothing in it is ever read as typst markup.
"""

import re
from collections.abc import Iterable
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement

from rulepress_macros.paper.references import References
from rulepress_macros.paper.tables import table_node

Node = str | dict[str, Any]

_WRAPPERS = {
    **dict.fromkeys(("strong", "b"), "strong"),
    **dict.fromkeys(("em", "i", "cite", "var", "dfn"), "emphasis"),
    **dict.fromkeys(("del", "s"), "strike"),
    **dict.fromkeys(("ins", "u", "mark"), "underline"),
    **dict.fromkeys(("figcaption", "caption"), "caption"),
    "blockquote": "quote",
    "small": "small",
    "sub": "sub",
    "sup": "super",
    "figure": "figure",
}
_UNPRINTABLE = {
    "audio",
    "canvas",
    "embed",
    "form",
    "iframe",
    "input",
    "math",
    "object",
    "select",
    "svg",
    "textarea",
    "video",
}
_LEFT_OUT = {"screen-only", "headerlink", "footnote-backref", "footnote"}
_LONG_WORD = re.compile(r"\S{40,}")
_SCREEN_ONLY = (
    'Wrap it in <div class="screen-only"> and give paper a picture or words in '
    '<div class="paper-only">.'
)


def _breakable(text: str) -> str:
    """A word too long for a column is given places where it may break."""
    return _LONG_WORD.sub(lambda word: re.sub(r"(.{16})", "\\1\u200b", word[0]), text)


class Reducer:
    def __init__(self, html: str, references: References) -> None:
        self._soup = BeautifulSoup(html, "html.parser")
        self._references = references
        self._footnotes: set[str] = set()

    def nodes(self) -> list[Node]:
        nodes = self.children(self._soup)
        blocks = [node for node in nodes if isinstance(node, dict) and node["kind"] != "anchor"]
        for first, second, third in zip(blocks, blocks[1:], blocks[2:], strict=False):
            # A heading and its one paragraph stay with the table that they introduce.
            if (first["kind"], second["kind"], third["kind"]) == (
                "heading",
                "paragraph",
                "division",
            ):
                second["kind"] = "lead"
        return nodes

    def children(self, parent: Tag) -> list[Node]:
        return self._all(parent.children)

    def _all(self, elements: Iterable[PageElement]) -> list[Node]:
        nodes: list[Node] = []
        for child in elements:
            if isinstance(child, Tag):
                nodes += self._tag(child)
            elif type(child) is NavigableString:
                nodes.append(_breakable(re.sub(r"[ \t\r\n]+", " ", child)))
        return nodes

    def _trimmed(self, parent: Tag) -> list[Node]:
        nodes = self.children(parent)
        if nodes and isinstance(nodes[0], str):
            nodes[0] = nodes[0].lstrip(" ")
        return nodes

    def _run_on(self, parent: Tag) -> list[Node]:
        """The first paragraph stays on the line of its bullet or number."""
        nodes = [node for node in self._trimmed(parent) if node != ""]
        if nodes and isinstance(nodes[0], dict) and nodes[0]["kind"] == "paragraph":
            nodes[:1] = nodes[0]["children"]
        return nodes

    def _tag(self, tag: Tag) -> list[Node]:
        classes = set(tag.get_attribute_list("class"))
        if classes & _LEFT_OUT or tag.name in ("script", "style", "template"):
            return []
        nodes = self._content(tag, classes)
        if label := self._references.label_for(str(tag.get("id", ""))):
            # A heading's anchor follows it, so that both land on the same page.
            nodes.insert(
                len(nodes) if re.fullmatch(r"h\d", tag.name) else 0,
                {"kind": "anchor", "label": label},
            )
        return nodes

    def _content(self, tag: Tag, classes: set[str]) -> list[Node]:
        name = tag.name
        if "footnote-ref" in classes or (name == "sup" and tag.select_one(".footnote-ref")):
            return self._footnote(tag)
        if "rp-picture" in classes:
            return [self._references.chart(int(str(tag["data-chart"])))]
        if classes & {"admonition", "rp-card"} or name == "details":
            title = tag.find(["summary", "p"], recursive=False)
            titled = title and (
                title.name == "summary" or "admonition-title" in title.get_attribute_list("class")
            )
            heading = self.children(title.extract()) if title and titled else []
            return [{"kind": "box", "title": heading, "children": self.children(tag)}]
        if "tabbed-set" in classes:
            labels, blocks = (
                tag.select(f":scope > .tabbed-{part} > *") for part in ("labels", "content")
            )
            return [
                {"kind": "box", "title": self.children(label), "children": self.children(block)}
                for label, block in zip(labels, blocks, strict=False)
            ]
        if "side-by-side" in classes:
            return [
                {
                    "kind": "beside",
                    "items": [self._tag(child) for child in tag.find_all(recursive=False)],
                }
            ]
        if classes & {"new-column", "rp-note", "arithmatex", "mermaid"}:
            return self._special(tag, classes)
        if name == "input" and tag.get("type") == "checkbox":
            return ["☑" if tag.has_attr("checked") else "☐"]
        if name in _UNPRINTABLE:
            self._references.warn(f"<{name}> cannot be printed. {_SCREEN_ONLY}")
            return []
        return self._ordinary(tag)

    def _special(self, tag: Tag, classes: set[str]) -> list[Node]:
        if "new-column" in classes:
            return [{"kind": "new-column"}, *self._ordinary(tag)]
        if "rp-note" in classes:
            return [{"kind": "note", "children": self.children(tag)}]
        self._references.warn(f"A formula or diagram is printed as its source. {_SCREEN_ONLY}")
        return self._ordinary(tag)

    def _ordinary(self, tag: Tag) -> list[Node]:
        match tag.name:
            case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
                return [
                    {"kind": "heading", "level": int(tag.name[1]), "children": self.children(tag)}
                ]
            case "p":
                return [{"kind": "paragraph", "children": self._trimmed(tag)}]
            case "ul" | "ol":
                items = [self._tag(item) for item in tag.find_all("li", recursive=False)]
                start = str(tag.get("start", "1"))
                return [
                    {
                        "kind": "list",
                        "items": items,
                        "start": (int(start) if start.isdecimal() else 1)
                        if tag.name == "ol"
                        else None,
                    }
                ]
            case "li":
                return self._run_on(tag)
            case "dt":
                return [{"kind": "term", "children": self.children(tag)}]
            case "dd":
                return [{"kind": "definition", "children": self._run_on(tag)}]
            case "dl" if "rp-facts" in tag.get_attribute_list("class"):
                return [
                    {
                        "kind": "facts",
                        "items": [self.children(part) for part in tag.find_all(["dt", "dd"])],
                    }
                ]
            case "pre" | "code" | "kbd":
                return [
                    {
                        "kind": "code",
                        "text": _breakable(tag.get_text().rstrip("\n")),
                        "block": tag.name == "pre",
                    }
                ]
            case "table":
                return [table_node(tag, self._trimmed)]
            case "a" if tag.has_attr("href"):
                link = self._references.link(str(tag["href"]), self.children(tag))
                is_ruling = "ruling" in tag.get_attribute_list("class")
                return [{"kind": "emphasis", "children": link}] if is_ruling else link
            case "img":
                return self._references.image(str(tag.get("src", "")), str(tag.get("alt", "")))
            case "br" | "hr":
                return [{"kind": tag.name}]
            case name if name in _WRAPPERS:
                children = self._trimmed(tag) if name == "small" else self.children(tag)
                return [{"kind": _WRAPPERS[name], "children": children}]
            case "div" | "section" | "aside":
                return [{"kind": "division", "children": self.children(tag)}]
        return self.children(tag)

    def _footnote(self, tag: Tag) -> list[Node]:
        target = str((tag.find("a") or tag).get("href", "")).lstrip("#")
        note = self._soup.find(id=target)
        if not isinstance(note, Tag):
            return []
        label = f"{self._references.page.url} {target}"
        if label in self._footnotes:
            return [{"kind": "same-footnote", "label": label}]
        self._footnotes.add(label)
        return [{"kind": "footnote", "label": label, "children": self._run_on(note)}]
