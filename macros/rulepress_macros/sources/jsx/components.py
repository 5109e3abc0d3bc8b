"""MDX's elements as Markdown. Of a component that is not known, its words and values are kept."""

import html
import re
from collections.abc import Callable, Iterator
from typing import Any

from rulepress_macros.pages.reading.callouts import is_a_kind
from rulepress_macros.pages.tree import VOID
from rulepress_macros.sources.editing.escaping import as_address, as_markdown
from rulepress_macros.sources.editing.writing import callout, pipe_table, tab
from rulepress_macros.sources.jsx.layout import joined
from rulepress_macros.sources.jsx.parsing import RUNS, Element

HIDDEN = "What is hidden, or named as private, is left out."
_CALLOUTS = {"Admonition", "Alert", "Aside", "Callout"}
_FOLDS = {"Accordion", "Collapse", "Details", "Expandable", "Spoiler"}
_TABS = {"Tab", "TabItem", "Tabs.Tab"}
_LAYOUT = {"", "Bleed", "CardGrid", "Cards", "Fragment", "Steps", "Tabs"}
_UNSEEN = {"Head", "head", "script", "style", "template"}
_TITLES, _TEXTS = ("title", "label", "name", "summary"), ("description", "text", "caption")
_KEPT_IN_HTML = {"alt", "colspan", "href", "id", "name", "open", "rowspan", "start", "title"}
_LOOKS = re.compile(
    r"class(Name)?|style|id|key|icon.*|variant|colou?r|width|height|client:.*|on[A-Z].*"
)
# A component's code is not read, so only its name can say that it hides what it is given.
_PRIVATE = re.compile(
    r"(?i:secret|private|hidden|draft|password|protected)|(?:[GD]M|^[gd]m|[GD]m|Referee)(?![a-z])"
)


class Components:
    def __init__(self, remarks: list[str], partial: Callable[[str], str | None]) -> None:
        """`partial` gives the Markdown of a component that is another file's text."""
        self._remarks, self._partial = remarks, partial
        self.unknown: set[str] = set()

    def inside(self, element: Element) -> str:
        if isinstance(labels := element.properties.get("items"), list) and element.name == "Tabs":
            tabs = (one for one in element.children if isinstance(one, Element))
            for one, label in zip(tabs, labels, strict=False):
                one.properties["label"] = label.get("label") if isinstance(label, dict) else label
        return joined(element.children, self._written)

    def _written(self, element: Element, is_alone: bool) -> str:
        name, given = element.name, element.properties
        if name in _UNSEEN:
            self._remarks.append(RUNS)
            return ""
        if _hides(element):
            self._remarks.append(HIDDEN)
            return ""
        if name in ("img", "Image") and isinstance(source := given.get("src"), str):
            return f"![{_words(given.get('alt'))}]({as_address(source)})"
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
        given = {key: one for key, one in element.properties.items() if not _LOOKS.fullmatch(key)}
        if private := [*filter(_PRIVATE.search, given)]:
            self._remarks.append(HIDDEN)
            given = {key: one for key, one in given.items() if key not in private}
        title = next((_words(given.pop(key)) for key in _TITLES if _words(given.get(key))), "")
        texts = [_words(given.pop(key)) for key in _TEXTS if _words(given.get(key))]
        address = given.pop("href", None) or given.pop("to", None)
        if isinstance(address, str):
            given = {key: one for key, one in given.items() if key not in ("target", "rel")}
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
                keys = [*{key: 0 for row in value for key in row if not _PRIVATE.search(key)}]
                rows = [[_words(row.get(key)).replace("|", r"\|") for key in keys] for row in value]
                yield "\n".join(pipe_table([[*map(_label, keys)], *rows], ["--"] * len(keys)))
            elif isinstance(value, list) and any(len(_words(one).split()) > 3 for one in value):
                yield "\n".join(f"{at}. {_words(one)}" for at, one in enumerate(value, 1))
            elif words := _words(value):
                yield f"**{label}:** {words}"
            elif value is True:
                yield f"**{label}**"


def _hides(element: Element) -> bool:
    given = element.properties
    classes = f"{given.get('className')} {given.get('class')}".split()
    return bool(
        _PRIVATE.search(element.name)
        or any(
            given.get(key, False) is not False for key in ("hidden", "draft", "private", "secret")
        )
        or {"hidden", "sr-only"} & {*classes}
        or re.search(r"display\W+none|visibility\W+hidden", str(given.get("style")))
    )


def _is_run(value: Any) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return value is None or any(map(_is_run, inner))


def _label(key: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", key)
    return as_markdown(words if words.isupper() else words.capitalize())


def _words(value: Any) -> str:
    if isinstance(value, dict):
        shown = (key for key in value if not _PRIVATE.search(key))
        return ", ".join(
            f"{_label(key)} {_words(value[key])}".strip() for key in shown if value[key]
        )
    if isinstance(value, list):
        return ", ".join(filter(None, map(_words, value)))
    return as_markdown(" ".join(html.unescape(value).split())) if isinstance(value, str) else ""
