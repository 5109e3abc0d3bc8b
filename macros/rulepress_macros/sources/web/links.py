"""Where links lead, and the places that they lead to."""

import re
from collections.abc import Collection
from urllib.parse import parse_qs, unquote

from bs4 import Tag
from bs4.element import NavigableString

from rulepress_macros.pages.tree import HEADINGS
from rulepress_macros.sources.editing.escaping import is_followable
from rulepress_macros.sources.web.addresses import parts_of
from rulepress_macros.sources.web.notes import NOTE
from rulepress_macros.sources.web.parsing import new, value


def names_of(tag: Tag) -> list[str]:
    names = (value(tag, "id"), value(tag, "name") if tag.name == "a" else "")
    return [*dict.fromkeys(filter(None, names))]


def targets_in(page: Tag) -> dict[str, Tag]:
    return {name: tag for tag in reversed(page.find_all(True)) for name in names_of(tag)}


def mend_links(page: Tag) -> None:
    for link in page.find_all("a", href=True):
        parts = parts_of(value(link, "href"))
        if parts.netloc in ("www.google.com", "google.com") and parts.path == "/url":
            link["href"] = parse_qs(parts.query).get("q", [link["href"]])[0]
        address = re.sub(r"[\t\n]", "", value(link, "href")).strip()
        link["href"] = unquote(address) if address[:1] == "#" else address
        if address in ("", "#") or not is_followable(address):
            del link["href"]


def place_anchors(page: Tag, kept: Collection[str]) -> None:
    """Each anchor in use goes to the words that it stands before. pandoc keeps few others."""
    used = {value(link, "href")[1:] for link in page.find_all("a", href=re.compile("^#"))}
    named = [
        (name, tag, _first_shown(tag))
        for name, tag in reversed(targets_in(page).items())
        if (name in used or name in kept) and value(tag, "class") != NOTE
    ]
    for tag in page.find_all(id=True):
        if value(tag, "class") != NOTE:
            del tag["id"]
    with_own_name = set()
    for name, tag, first in named:
        mark = new("span", id=name)
        if not first:
            page.append(mark)
        elif heading := first.find_parent(HEADINGS):
            # A heading can keep just one name for other pages, and only a plain one.
            if name in kept and (id(heading) in with_own_name or re.search(r"[^\w.:-]", name)):
                heading.insert_after(mark)
            else:
                heading.append(mark)
                with_own_name.update([id(heading)] if name in kept else [])
        elif tag.name == "table" and not tag.has_attr("id"):
            tag["id"] = name
        else:
            inline = first.find_parent(("a", "pre")) or first.find_parent(("font", "code"))
            (inline or first).insert_before(mark)


def _first_shown(tag: Tag) -> Tag | NavigableString | None:
    for one in [tag] if tag.name == "img" else tag.next_elements:
        if isinstance(one, Tag) and one.name == "img":
            return one
        if isinstance(one, NavigableString) and one.strip():
            return one
    return None
