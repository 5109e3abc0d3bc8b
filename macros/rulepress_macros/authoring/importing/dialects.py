"""Other programs' marks that have a plain equal in our Markdown."""

import re
import textwrap

from rulepress_macros.pages.reading.code import outside_code
from rulepress_macros.sources.editing.relinking import in_prose

# Jekyll's tags that have a plain equal. `kept` is what takes the tag's place.
_EQUALS = (
    (r"(?:\{\{\s*site\.(?:base)?url\s*\}\}/?)*\{%\s*link\s+/?(?P<kept>\S+?)\s*%\}", "/{}"),
    (r"(?:\{\{\s*site\.(?:base)?url\s*\}\}/?)*\{%\s*post_url\s+(?P<kept>\S+?)\s*%\}", "/_posts/{}"),
    (r"(?:\{\{\s*site\.(?:base)?url\s*\}\})+(?P<kept>)/?", "/{}"),
    (r"""\{\{\s*["']/?(?P<kept>[^"'\n]*)["']\s*\|\s*(?:relative|absolute)_url\s*\}\}""", "/{}"),
    (r"^(?:[-*]|1\.) .*(?P<kept>\n)\{:\s*toc\s*\}", "[TOC]{}"),
)
_FENCED_NOTE = re.compile(
    r"^(?P<fence>`{3,}|~{3,})ad-(?P<kind>[\w-]+) *\n"
    r"(?P<options>(?:(?:title|collapse|icon|color):.*\n)*)(?P<inside>(?s:.*?))^(?P=fence) *$",
    re.M,
)
_RAW = r"\{%-?\s*(?:end)?raw\s*-?%\}"
_RAW_TEXT = re.compile(r"\{%-?\s*raw\s*-?%\}(.*?)(?:\{%-?\s*endraw\s*-?%\}|\Z)", re.S)
_TITLE = r"\{\{\s*page\.title\s*\}\}"


def plain_markdown(body: str, title: str, base_url: str, *, is_jekyll: bool = False) -> str:
    body = _without_liquid(_with_callouts(body), title, base_url)
    if is_jekyll:  # which reads its tags even in code
        return re.sub(_RAW, "", body)
    return outside_code(_RAW, lambda _: "", body) if "{%" in body else body


def _with_callouts(body: str) -> str:
    """Obsidian's older notes are fenced like code, and would be shown as code."""

    def callout(fence: re.Match[str]) -> str:
        options = dict(re.findall(r"(\w+): *(.*)", fence["options"]))
        fold = {"open": "+", "none": "", None: ""}.get(options.get("collapse"), "-")
        header = f"[!{fence['kind']}]{fold} {options.get('title', '')}".rstrip()
        # An empty line for each option keeps the lines where they were.
        inside = "\n" * fence["options"].count("\n") + _with_callouts(fence["inside"])
        return textwrap.indent(f"{header}\n{inside}", "> ", lambda _: True)

    return _FENCED_NOTE.sub(callout, body)


def _without_liquid(body: str, title: str, base_url: str) -> str:
    if "{" in body:
        body = _with_raw_as_text(body)
        for pattern, plain in _EQUALS:
            body = _replaced(pattern, plain, body)
        body = outside_code(_TITLE, lambda _: title, body)
    if base := base_url.strip("/"):
        body = _replaced(rf"""(?P<kept>\]\(|(?:href|src)=["'])/{re.escape(base)}/""", "{}/", body)
    return body


def _with_raw_as_text(body: str) -> str:
    """Between raw and endraw, Liquid is meant to be seen."""
    spans = [range(*raw.span(1)) for raw in _RAW_TEXT.finditer(body)]

    def escaped(opening: re.Match[str]) -> str:
        is_raw = any(opening.start() in span for span in spans)
        return opening[0][:-1].replace("{", "&#123;") + opening[0][-1] if is_raw else opening[0]

    return in_prose(r"\{+[{%]", escaped, body) if spans else body


def _replaced(pattern: str, plain: str, body: str) -> str:
    return outside_code(pattern, lambda match: plain.format(match["kept"]), body)
