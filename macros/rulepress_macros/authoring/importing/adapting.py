"""The few changes that a page's copy needs. Most pages need none."""

import re
import textwrap
from collections.abc import Mapping
from pathlib import PurePosixPath

import yaml

from rulepress_macros.authoring.importing.dialects import plain_markdown
from rulepress_macros.authoring.importing.notes import Note
from rulepress_macros.pages.privacy import private_mark
from rulepress_macros.pages.reading.front_matter import FRONT_MATTER
from rulepress_macros.pages.reading.source import Source

_BRACES = re.compile(r"\{\{|\{%|\{##")
# Material and the macros plugin would act on these, which mean something else in a vault.
_CLASHING = {"hide", "icon", "ignore_macros", "render_macros", "search", "status", "template"}


def redirection(note: Note) -> str | None:
    """The address elsewhere that a Jekyll page only stands for."""
    address = note.setting("redirectto")
    return address if isinstance(address, str) and note.is_blank else None


def adapted(note: Note, jekyll: Mapping[str, object]) -> str:
    length, base_url = note.source.front_matter.length, str(jekyll.get("baseurl") or "")
    is_jekyll = bool(jekyll or note.setting("layout", "navorder", "parent", "haschildren"))
    body = plain_markdown(note.text[length:], note.title, base_url, is_jekyll=is_jekyll)
    if address := redirection(note):
        body += f"\nThis page is kept [elsewhere](<{address}>).\n"
    added = []
    if _BRACES.search(f"{Source.read(body).public_text} {note.title} {note.path}"):
        added.append("render_macros: false")
    if note.setting("searchexclude") is True:
        added.append("search: {exclude: true}")
    if note.is_draft and (added or not private_mark(note.text)):
        added.append("draft: true")  # its own mark may not survive among the new settings
    return _front_matter(note, added) + body


def _front_matter(note: Note, added: list[str]) -> str:
    """Edited as text, so that its values stay as they were typed."""
    read = note.source.front_matter
    original = note.text[: read.length]
    if not (added or _CLASHING & read.settings.keys()):
        return original
    match = FRONT_MATTER.match(original)
    lines = textwrap.dedent(match[1]) if match else ""
    if read.broken_line:  # kept for the author to mend
        lines = textwrap.indent(lines, "# ")
    elif lines.lstrip().startswith("{"):
        lines = yaml.safe_dump(read.settings, allow_unicode=True, sort_keys=False, width=1000)
    lines = re.sub(rf"""(?m)^(["']?)({"|".join(_CLASHING)})(?=\1 *:)""", r"\1original_\2", lines)
    return "".join(["---\n", lines, *(f"{line}\n" for line in added), "---\n"])


def free_name(path: PurePosixPath, addresses: set[str]) -> PurePosixPath:
    """`path`, or a name near it if another page has its address. Adds to `addresses`."""
    candidate, number = path.with_suffix(path.suffix.lower()), 1
    while page_address(candidate) in addresses:
        number += 1
        candidate = candidate.with_stem(f"{path.stem}-{number}")
    addresses.add(page_address(candidate))
    return candidate


def page_address(name: PurePosixPath | str) -> str:
    path = PurePosixPath(name)
    return str(path.parent if path.stem in ("index", "README") else path.with_suffix("")).casefold()
