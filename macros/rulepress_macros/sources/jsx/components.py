"""MDX's elements as Markdown. Of a component that is not known, its words and values are kept."""

import html
import re
from collections.abc import Callable, Iterator
from typing import Any

from rulepress_macros.pages.reading.callouts import is_a_kind
from rulepress_macros.pages.tree import VOID
from rulepress_macros.sources.editing.escaping import as_address, as_markdown, is_followable
from rulepress_macros.sources.editing.omissions import RUNS
from rulepress_macros.sources.editing.writing import callout, pipe_table, tab
from rulepress_macros.sources.jsx.layout import joined
from rulepress_macros.sources.jsx.parsing import Element

_CALLOUTS = {"Admonition", "Alert", "Aside", "Callout"}
_FOLDS = {"Accordion", "Collapse", "Details", "Expandable", "Spoiler"}
_TABS = {"Tab", "TabItem", "Tabs.Tab"}
_LAYOUT = {"", "Bleed", "CardGrid", "Cards", "Fragment", "Steps", "Tabs"}
_TITLES, _TEXTS = ("title", "label", "name", "summary"), ("description", "text", "caption")
_KEPT_IN_HTML = {"alt", "colspan", "href", "id", "name", "open", "rowspan", "start", "title"}
_MACHINERY = re.compile(r"class(Name)?|client:.*|on[A-Z].*")
_LOOKS = re.compile(r"id|key|icon.*|variant")
# A monster has a colour and a height too, so these are looks only with a value that CSS takes.
_MAY_BE_LOOKS = ("style", "color", "colour", "width", "height")
_CSS_VALUE = re.compile(r"[\d.]+(?:px|r?em|v[hw]|%)?|auto|#\w+|\w+\(.*|.*:.*")


class Components:
    def __init__(self, remarks: list[str], partial: Callable[[str], str | None]) -> None:
        """`partial` gives the Markdown of a component that is another file's text."""
        self._remarks, self._partial = remarks, partial
        self.unknown: set[str] = set()
        self.looks: set[str] = set()
        """The properties that were taken to say only how a component looks."""

    def inside(self, element: Element) -> str:
        if isinstance(labels := element.properties.get("items"), list) and element.name == "Tabs":
            tabs = (one for one in element.children if isinstance(one, Element))
            for one, label in zip(tabs, labels, strict=False):
                one.properties["label"] = label.get("label") if isinstance(label, dict) else label
        return joined(element.children, self._written)

    def _written(self, element: Element, is_alone: bool) -> str:
        name, given = element.name, element.properties
        if name in ("img", "Image") and isinstance(source := given.get("src"), str):
            words, address = _words(given.get("alt")), as_address(source)
            return f"![{words}]({address})" if address else words
        if (text := self._partial(name)) is not None:
            return text
        body = self.inside(element)
        if name[:1].islower() and "." not in name:
            return self._html(element, body)
        title = next(filter(None, (_words(given.get(key)) for key in _TITLES)), "")
        kind = str(given.get("type")) if name in _CALLOUTS else name
        if name in _CALLOUTS or name in _FOLDS or (is_a_kind(name) and is_alone):
            return callout(
                kind.lower() if is_a_kind(kind) else "note", title, body, "-" * (name in _FOLDS)
            )
        if name in _TABS:
            return tab(title or _words(given.get("value")) or name, body)
        return body if name in _LAYOUT else self._card(element, body, is_alone)

    def _html(self, element: Element, body: str) -> str:
        name, given = element.name, {key.lower(): one for key, one in element.properties.items()}
        if None in (given.get("src", ""), given.get("href", "")):
            self._remarks.append(RUNS)
            return body
        if not all(is_followable(str(given.get(key))) for key in ("src", "href")):
            return body
        attributes = "".join(
            f' {key}="{html.escape(html.unescape(value))}"' if isinstance(value, str) else f" {key}"
            for key, value in given.items()
            if key in {*_KEPT_IN_HTML, "src"} and value
        )
        if name in ("div", "span", "p", "dl", "dt", "dd") and not attributes:
            return ": " + body.replace("\n", "\n  ") if name == "dd" else body
        if name in VOID:
            return f"<{name}{attributes}>"
        if name in ("table", "thead", "tbody", "tr", "ul", "ol"):
            body = "\n" + re.sub(r"(?<=>)\n\n(?=<(?:t[rdhb]|li))", "\n", body) + "\n"
        elif "\n" in body or (name in ("td", "th", "li") and re.search(r"[*_`\[]", body)):
            body = f"\n\n{body}\n\n"  # Markdown is read only between empty lines
        return f"<{name}{attributes}>{body}</{name}>"

    def _card(self, element: Element, body: str, is_alone: bool) -> str:
        self.unknown.add(element.name)
        given = _values_of(element)
        dropped = (
            key for key in element.properties.keys() - given if not _MACHINERY.fullmatch(key)
        )
        self.looks.update(f"{key} of <{element.name}>" for key in dropped)
        title = next((_words(given.pop(key)) for key in _TITLES if _words(given.get(key))), "")
        texts = [_words(given.pop(key)) for key in _TEXTS if _words(given.get(key))]
        address = given.pop("href", None) or given.pop("to", None)
        if isinstance(address, str) and is_followable(address):
            if not title and "\n" not in body:
                title, body = body, ""
            title = f"[{title or _words(address)}]({as_address(address)})"
        elif title and is_alone:
            title = f"**{title}**"
        fields = [*self._fields(given)]
        if not is_alone:
            words = " ".join(filter(None, [title, *texts, body]))
            values = " ".join(", ".join(fields).replace("**", "").split())
            return f"{words} ({values})" if words and values else words or values
        # Its values belong under its own heading, and not to the section before.
        heading = re.match(r"#+ .*\n*", body)
        top, body = (heading[0].strip(), body[heading.end() :]) if heading else ("", body)
        return "\n\n".join(filter(None, [top, title, *fields, *texts, body]))

    def _fields(self, given: dict[str, Any]) -> Iterator[str]:
        for key, value in given.items():
            label = _label(key)
            if _is_run(value):
                self._remarks.append(RUNS)
            if isinstance(value, list) and value and all(isinstance(one, dict) for one in value):
                keys = [*{key: 0 for row in value for key in row}]
                rows = [[_words(row.get(key)).replace("|", r"\|") for key in keys] for row in value]
                yield "\n".join(pipe_table([[*map(_label, keys)], *rows], ["--"] * len(keys)))
            elif isinstance(value, list) and any(len(_words(one).split()) > 3 for one in value):
                yield "\n".join(f"{at}. {_words(one)}" for at, one in enumerate(value, 1))
            elif words := _words(value):
                yield f"**{label}:** {words}"
            elif value is True:
                yield f"**{label}**"


def typed_in(element: Element) -> str:
    """Its text, pictures and values as a reader of the site saw them, for the comparison."""
    given = element.properties
    if element.name in ("img", "Image") and isinstance(given.get("src"), str):
        return "\n![]()\n"
    if element.name in ("sub", "sup"):
        return "".join(one for one in element.children if isinstance(one, str))
    is_own = element.name[:1].isupper() and element.name not in {*_CALLOUTS, *_TABS, *_LAYOUT}
    values = _values_of(element) if is_own else {key: given.get(key) for key in ("label", "items")}
    texts = (
        as_markdown(text) for key in values.keys() - {"href", "to"} for text in _texts(values[key])
    )
    inside = (one if isinstance(one, str) else typed_in(one) for one in element.children)
    return "\n".join(["[", *sorted(texts), f"[{''.join(inside)}", ""])


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield html.unescape(value)
    elif isinstance(value, dict | list):
        for one in value.values() if isinstance(value, dict) else value:
            yield from _texts(one)


def _values_of(element: Element) -> dict[str, Any]:
    is_link = bool({"href", "to"} & element.properties.keys())
    return {
        key: one
        for key, one in element.properties.items()
        if not (_MACHINERY.fullmatch(key) or _LOOKS.fullmatch(key))
        and not (is_link and key in ("target", "rel"))
        and not (key in _MAY_BE_LOOKS and _CSS_VALUE.fullmatch(str(one)))
    }


def _is_run(value: Any) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return value is None or any(map(_is_run, inner))


def _label(key: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", key)
    return as_markdown(words if words.isupper() else words.capitalize())


def _words(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{_label(key)} {_words(one)}" for key, one in value.items() if one)
        return ", ".join(map(str.strip, pairs))
    if isinstance(value, list):
        return ", ".join(filter(None, map(_words, value)))
    return as_markdown(" ".join(html.unescape(value).split())) if isinstance(value, str) else ""
