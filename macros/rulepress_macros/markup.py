"""HTML in which an author's or reader's text can only ever be text."""

import html
import json
import re
from collections.abc import Iterable

_VOID = {"img", "input", "link", "meta"}
_MARKDOWN = re.compile(r"""[\\`*_{}\[\]<>&#|~^=:$"'!]|^[-+](?= )|(?<=\d)\.(?= )""")


class Html(str):
    """Text that is already markup."""


def as_text(text: str) -> Html:
    """Text that neither Markdown, HTML nor Jinja will act on."""
    return Html(_MARKDOWN.sub(lambda match: f"&#{ord(match[0])};", " ".join(text.split())))


def joined(children: Iterable[str]) -> Html:
    parts = (child if isinstance(child, Html) else html.escape(child) for child in children)
    return Html("".join(parts))


def element(tag: str, /, *children: str, **attributes: object) -> Html:
    """`class_` and `data_roll` become class and data-roll; a dict becomes JSON."""
    opening = tag
    for name, value in attributes.items():
        if value is None or value is False:
            continue
        opening += f" {name.rstrip('_').replace('_', '-')}"
        if value is not True:
            text = (
                json.dumps(value, separators=(",", ":")) if isinstance(value, dict) else str(value)
            )
            opening += f'="{html.escape(text)}"'
    return Html(f"<{opening}>" if tag in _VOID else f"<{opening}>{joined(children)}</{tag}>")
