"""The few changes that a page's copy needs. Most pages need none."""

import re
import textwrap
from pathlib import PurePosixPath

import yaml

from rulepress_macros.authoring.importing.notes import Note
from rulepress_macros.pages.reading.source import FRONT_MATTER, outside_code

# Jekyll's tags that have a plain equal. `kept` is what takes the tag's place.
_EQUALS = (
    (r"(?:\{\{\s*site\.(?:base)?url\s*\}\}/?)*\{%\s*link\s+/?(?P<kept>\S+?)\s*%\}", "/{}"),
    (r"(?:\{\{\s*site\.(?:base)?url\s*\}\}/?)*\{%\s*post_url\s+(?P<kept>\S+?)\s*%\}", "/_posts/{}"),
    (r"(?:\{\{\s*site\.(?:base)?url\s*\}\})+(?P<kept>)/?", "/{}"),
    (r"""\{\{\s*["']/?(?P<kept>[^"'\n]*)["']\s*\|\s*(?:relative|absolute)_url\s*\}\}""", "/{}"),
    (r"\{%-?\s*(?:end)?comment\s*-?%\}(?P<kept>)", "%%{}"),
    (r"^(?:[-*]|1\.) .*(?P<kept>\n)\{:\s*toc\s*\}", "[TOC]{}"),
)
_FENCED_NOTE = re.compile(
    r"^(?P<fence>`{3,}|~{3,})ad-(?P<kind>[\w-]+) *\n"
    r"(?P<options>(?:(?:title|collapse|icon|color):.*\n)*)(?P<inside>(?s:.*?))^(?P=fence) *$",
    re.M,
)
_RAW = re.compile(r"\{%-?\s*(?:end)?raw\s*-?%\}")
_TITLE = r"\{\{\s*page\.title\s*\}\}"
_BRACES = re.compile(r"\{\{|\{%|\{##")
# Material and the macros plugin would act on these, which mean something else in a vault.
_CLASHING = {"hide", "icon", "ignore_macros", "render_macros", "search", "status", "template"}


def redirection(note: Note) -> str | None:
    """The address elsewhere that a Jekyll page only stands for."""
    address = note.setting("redirectto")
    return address if isinstance(address, str) and note.is_blank else None


def adapted(note: Note, base_url: str) -> str:
    match = FRONT_MATTER.match(note.text) if note.source.first_line > 1 else None
    front = match[0] if match else ""
    body = _without_liquid(_with_callouts(note.text.removeprefix(front)), note.title, base_url)
    if address := redirection(note):
        body += f"\nThis page is kept [elsewhere](<{address}>).\n"
    original = note.source.settings
    settings = {
        f"original_{name}" if name in _CLASHING else name: value for name, value in original.items()
    }
    if _BRACES.search(f"{body} {note.title} {note.path}"):
        settings["render_macros"] = False
    if settings != original:
        # Front matter that could not be read is kept for the author to mend.
        unread = textwrap.indent(match[1], "# ") if match and not original else ""
        written = yaml.safe_dump(settings, allow_unicode=True, sort_keys=False, width=1000)
        front = f"---\n{unread}{written}---\n"
    return front + body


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
        for pattern, plain in _EQUALS:
            body = _replaced(pattern, plain, body)
        body = _RAW.sub("", outside_code(_TITLE, lambda _: title, body))
    if base := base_url.strip("/"):
        body = _replaced(rf"""(?P<kept>\]\(|(?:href|src)=["'])/{re.escape(base)}/""", "{}/", body)
    return body


def _replaced(pattern: str, plain: str, body: str) -> str:
    return outside_code(pattern, lambda match: plain.format(match["kept"]), body)


def free_name(path: PurePosixPath, addresses: set[str]) -> PurePosixPath:
    """`path`, or a name near it if another page has its address. Adds to `addresses`."""
    candidate, number = path.with_suffix(path.suffix.lower()), 1
    while _address(candidate) in addresses:
        number += 1
        candidate = candidate.with_stem(f"{path.stem}-{number}")
    addresses.add(_address(candidate))
    return candidate


def _address(path: PurePosixPath) -> str:
    return str(path.parent if path.stem in ("index", "README") else path.with_suffix("")).casefold()
