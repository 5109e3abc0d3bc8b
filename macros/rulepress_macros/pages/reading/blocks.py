"""markdown-it's blocks as the tree that Python-Markdown would have made of them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.extensions.attr_list import AttrListTreeprocessor
from markdown.preprocessors import Preprocessor
from markdown.util import AtomicString, code_escape
from markdown_it.token import Token

from rulepress.diagnostics import Diagnostic
from rulepress_macros.pages.reading import callouts, faults, queries, stat_blocks, tasks
from rulepress_macros.pages.reading.block_names import give_name, name_ending
from rulepress_macros.pages.reading.code import without_code
from rulepress_macros.pages.reading.embeds import IsKeptFrom, make_room_for_a_title
from rulepress_macros.pages.reading.inline import Inlines, append_text
from rulepress_macros.pages.reading.raw_html import DEEPEST_HTML, NO_TAG, PLACED, Tags, is_verbatim
from rulepress_macros.pages.reading.source import WIKI_BAR
from rulepress_macros.pages.reading.syntax import make_parser
from rulepress_macros.pages.stat_blocks.drawing import StatBlocks

_PARSER = make_parser()
# The note's own label, however often it is given, is passed over.
_CITATION = re.compile(r"(?m)^[ \t>]*+\[\^[^\]\s]+\]:|\[\^([^\]\s]+)\]")
_ROLLER_LABEL = r"\Adice(?:-mod|\+|-)?:\s*(?=\d*[dD][\d%F])"  # of Obsidian's Dice Roller


class Blocks:
    """Reads one page. Each `data-rp-line` counts the lines of its text from 0."""

    def __init__(
        self,
        markdown: Markdown,
        fences: Preprocessor,
        text: str,
        properties: Mapping[str, Any],
        is_private: IsKeptFrom,
        *,
        reference: bool,
    ) -> None:
        """`is_private` takes the page that a path was typed on, which is "" for this one."""
        self._reference = reference
        self._markdown, self._fences, self._lines = markdown, fences, text.split("\n")
        self._cited = set(_CITATION.findall(without_code(text))) if "[^" in text else set()
        self._readers = markdown.parser.blockprocessors
        self._html: dict[int, tuple[str, int]] = {}
        self._inlines = Inlines(
            self._stash,
            self._note,
            properties,
            lambda path, wiki: is_private(self._stat_blocks.home, path, wiki),
            reference=reference,
        )
        self._state: dict[str, Any] = {"indented": self._known("admonition", "details", "tabbed")}
        self._state["reference"] = reference
        tokens = _PARSER.parse(text, self._state)
        self.faults = list(faults.find(tokens, self._lines, reference=reference))
        self._tokens: Iterator[Token] = iter(tokens)
        self._line = 0
        self._stat_blocks = StatBlocks(text, properties, self._words_at, self._blocks_at)
        # What an extension will ask for by key, when it wants the body of its note or tab read.
        self.bodies: dict[str, Element] = {}

    def write_into(self, root: Element) -> None:
        self._fill(root)
        make_room_for_a_title(root)
        if self._reference:
            self._stat_blocks.draw_front_matter(root)
            self.faults += [*self._stat_blocks.faults, *self._inlines.faults]
        stash, tags = self._markdown.htmlStash, Tags([*self._html.values()])
        for index, markup in zip(self._html, tags.checked, strict=True):
            stash.rawHtmlBlocks[index] = markup
        append_text(root, stash.store(tags.missing_ends))
        if tags.too_deep is not None:
            fault = f"Over {DEEPEST_HTML} tags are never closed, so those from here on are ignored."
            fix = "Close each tag, as </div> closes <div>."
            self.faults.append(Diagnostic(tags.too_deep, fault, fix))

    def _stash(self, markup: str, line: int) -> str:
        """Whether a tag is ever closed is known only at the end of the page."""
        self._html[self._markdown.htmlStash.html_counter] = markup, line
        return self._markdown.htmlStash.store(markup)

    def _fill(self, parent: Element) -> Element:
        """Takes tokens up to the one that closes `parent`."""
        for token in self._tokens:
            if token.nesting < 0:
                break
            self._line = token.map[0] if token.map else self._line
            getattr(self, f"_{token.type}", self._element)(parent, token)
        return parent

    def _element(self, parent: Element, token: Token) -> Element:
        attributes = {name: str(value) for name, value in token.attrs.items()}
        if token.tag in PLACED:
            attributes["data-rp-line"] = str(self._line)
        element = SubElement(parent, token.tag, attributes)
        return self._fill(element) if token.nesting else element

    def _inline(self, parent: Element, token: Token) -> None:
        children = token.children or []
        ending = children[-1].content if children and children[-1].type == "text" else ""
        named = name_ending(ending, reference=self._reference)
        if named:
            children[-1].content = named.string[: named.start()]
        parent.text = parent.text or ""
        self._inlines.fill(parent, children, self._line)
        if named:
            give_name(parent, named[1])

    def _words(self, parent: Element, text: str) -> None:
        self._inline(parent, _PARSER.parseInline(text, self._state)[0])

    def _words_at(self, parent: Element, text: str, line: int) -> None:
        self._line = line
        self._words(parent, text)

    def _blocks_at(self, parent: Element, text: str, line: int) -> None:
        tokens, rest = _PARSER.parse(text, self._state), self._tokens
        self._tokens = (token.copy(map=[line, line + 1]) for token in tokens)
        self._fill(parent)
        self._tokens = rest

    def _paragraph_open(self, parent: Element, token: Token) -> None:
        inline, _ = next(self._tokens), next(self._tokens)
        if faults.GRID.match(inline.content):
            self._code_block(parent, inline)
        elif kind := callouts.DOCSIFY_NOTES.get(inline.content[:3]):
            self._words(SubElement(self._callout(parent, kind, "", ""), "p"), inline.content[3:])
        elif not self._read_by_an_extension(parent, inline.content):
            place = {"data-rp-line": str(self._line)}
            holder = parent if token.hidden else SubElement(parent, "p", place)
            self._inline(holder, inline)
            if not token.hidden:
                self._drop_if_emptied(parent, holder)

    def _heading_open(self, parent: Element, token: Token) -> None:
        self._drop_if_emptied(parent, self._element(parent, token))

    def _drop_if_emptied(self, parent: Element, element: Element) -> None:
        """All that it held was an embed which is left out."""
        has_lost = any(one.line == self._line for one in self._inlines.faults[-1:])
        if has_lost and not (len(element) or (element.text or "").strip() or element.get("id")):
            parent.remove(element)

    def _read_by_an_extension(self, parent: Element, paragraph: str) -> bool:
        if not paragraph.startswith(("*[", "$$", "\\")):
            return False
        return any(
            one.test(parent, paragraph) and self._run(one, parent, paragraph)
            for one in self._known("abbr", "arithmatex-block")
        )

    def _run(self, reader: Any, parent: Element, text: str) -> bool:
        left = [text]
        while left and reader.run(parent, left) is not False:
            pass
        if left and left != [text]:
            self._words(SubElement(parent, "p"), "\n".join(left))
        return left != [text]

    def _thead_open(self, parent: Element, token: Token) -> None:
        head = self._element(parent, token)
        for part in head.iter() if self._reference else ():
            if part.tag != "code" and (part.text or "").startswith("dice"):
                part.text = re.sub(_ROLLER_LABEL, "", part.text or "")
        empty = [cell for cell in head[0] if not (len(cell) or cell.text)]
        if len(empty) == len(head[0]):
            head.set("hidden", "hidden")
        for cell in empty:
            cell.tag = "td"  # a screen reader would announce a heading with no name

    def _list_item_open(self, parent: Element, token: Token) -> None:
        tasks.give_a_box(self._element(parent, token))

    def _bullet_list_open(self, parent: Element, token: Token) -> None:
        """Two spaces put bullets under a numbered item, though GitHub asks for three."""
        above = parent[-1] if len(parent) else None
        if above is not None and above.tag == "ol":
            numbered = self._lines[int(above[-1].attrib["data-rp-line"])]
            if _indent(self._lines[self._line]) >= _indent(numbered) + 2:
                parent = above[-1]
        self._element(parent, token)

    def _ordered_list_open(self, parent: Element, token: Token) -> None:
        above = parent[-1] if len(parent) else None
        if above is None or above.tag != "ol" or above[-1].find("ul") is None:
            self._element(parent, token)
        else:  # the list goes on after such bullets
            self._fill(above)

    def _blockquote_open(self, parent: Element, token: Token) -> None:
        if token.meta:
            self._fill(self._callout(parent, **token.meta))
        else:
            self._element(parent, token)

    def _container_colons_open(self, parent: Element, token: Token) -> None:
        """Between lines of `:::`, a name that is no kind of callout only sets the text apart."""
        name, _, title = token.info.strip(" {.}").replace("[", " ", 1).partition(" ")
        if title or callouts.is_a_kind(name):
            self._fill(self._callout(parent, name, "", title.removesuffix("]")))
        else:
            self._fill(SubElement(parent, "blockquote", {"class": name}))

    def _callout(self, parent: Element, kind: str, fold: str, title: str) -> Element:
        word = kind.strip().lower()
        callout = callouts.add(parent, word, fold)
        self._words(callout[0], title or word.capitalize())
        return callout

    def _indented_open(self, parent: Element, token: Token) -> None:
        line = self._line
        token.meta["reader"].run(parent, [f"{token.content}\n    {self._body()}"])
        title = token.content.partition('"')[2].removesuffix('"')
        if titles := [one for one in parent[-1].iter() if title and one.text == title]:
            titles[0].text, self._line = "", line
            self._words(titles[0], title)

    def _footnote_reference_open(self, parent: Element, token: Token) -> None:
        mark, key = f"[^{token.meta['label']}]: ", self._body()
        if token.meta["label"] not in self._cited:
            return  # its reference may be in a comment, and GitHub leaves it out too
        if "footnote" in self._readers:
            self._readers["footnote"].run(parent, [mark + key])
        else:
            SubElement(parent, "p").text = mark
            parent.extend(self.bodies[key])

    def _note(self, paragraph: Element) -> str:
        """Makes a footnote of it, and gives the mark that cites that."""
        body, mark = Element("div"), f"[^inline-{len(self.bodies)}]"
        body.append(paragraph)
        self._readers["footnote"].run(body, [f"{mark}: {self._kept(body)}"])
        return mark

    def _body(self) -> str:
        return self._kept(self._fill(Element("div")))

    def _kept(self, body: Element) -> str:
        key = f"\ufdd4{len(self.bodies)}"
        self.bodies[key] = body
        return key

    def _fence(self, parent: Element, token: Token) -> None:
        if self._reference and self._stat_blocks.draw_fence(parent, token):
            return
        if self._reference and queries.is_understood(token):
            query = " ".join(token.content.split())
            SubElement(parent, "div", {queries.ATTRIBUTE: query, "data-rp-line": str(self._line)})
            return
        if not self._reference and (paragraphs := stat_blocks.paragraphs(token)):
            block = SubElement(parent, "blockquote")
            for paragraph in paragraphs:
                self._words(SubElement(block, "p"), paragraph)
            return
        code = token.content.replace(WIKI_BAR, "|").removesuffix("\n").split("\n")
        result = self._fences.run([token.markup + token.info, *code, token.markup])
        if len(placeholders := [line for line in result if line]) == 1:
            SubElement(parent, "p").text = placeholders[0]
        else:
            self._code_block(parent, token)

    def _code_block(self, parent: Element, token: Token) -> None:
        code = SubElement(SubElement(parent, "pre"), "code")
        code.text = AtomicString(code_escape(token.content))

    def _html_block(self, parent: Element, token: Token) -> None:
        if is_verbatim(token.content):
            # Outside any element, a comment does not come between a page and its title.
            append_text(parent, self._stash(token.content, self._line))
        else:
            self._words(SubElement(parent, NO_TAG), token.content.strip())

    def _block_name(self, parent: Element, token: Token) -> None:
        give_name(parent[-1] if len(parent) else SubElement(parent, "span"), token.content)

    def _attributes(self, parent: Element, token: Token) -> None:
        if len(parent) and self._lines[self._line - 1].strip():
            AttrListTreeprocessor(self._markdown).assign_attrs(parent[-1], token.content)

    def _known(self, *names: str) -> list[Any]:
        return [self._readers[name] for name in names if name in self._readers]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" >"))
