"""Where each link and picture leads, or why it cannot."""

import re
from collections.abc import Callable, Iterable, Mapping, Set
from functools import cache
from typing import NamedTuple
from urllib.parse import quote, unquote

from rulepress.diagnostics import Diagnostic, Diagnostics
from rulepress_macros.pages.addresses import relative
from rulepress_macros.pages.anchors import block_id, loose
from rulepress_macros.pages.finders.links import Link
from rulepress_macros.pages.finders.sections import Anchor, Section
from rulepress_macros.pages.findings import Findings
from rulepress_macros.pages.page import Page
from rulepress_macros.pages.targets import Targets

_ADDRESS = re.compile(r"([^?#]*)(\?[^#]*)?#?(.*)", re.S)
_ELSEWHERE = re.compile(r"//|[a-z][a-z0-9+.-]*:", re.I)


class Place(NamedTuple):
    path: str
    anchor: str = ""


class Links:
    def __init__(
        self,
        found: Mapping[Page, Findings],
        targets: Targets,
        drafts: Set[str],
        diagnostics: Diagnostics,
        given: Callable[[str], Iterable[str]] = lambda _: (),
    ) -> None:
        """`given` names the ids that a page gets only when it is drawn."""
        self._given = given
        self._found = {page.path: findings for page, findings in found.items()}
        self._targets, self._drafts, self._diagnostics = targets, drafts, diagnostics
        self._anchors = cache(self._anchors_in)
        self.without_heading: set[Link] = set()
        """Those that name no heading, and lead to the top of their page instead."""
        self.places: dict[Link, Place] = {}
        """Of those that lead to a page which their reader may see, or to a part that it has."""
        self._followed = {
            link: self._follow(link, page)
            for page, findings in found.items()
            if page.options.is_github_markdown
            for link in findings.of(Link)
            if link.element.line and (link.wiki or not _ELSEWHERE.match(link.address))
        }

    def address(self, link: Link) -> str | None:
        """Relative to its own page. None if it leads nowhere that a reader can go."""
        return self._followed.get(link, link.address)

    def _follow(self, link: Link, page: Page) -> str | None:
        home = link.home if link.home in self._found else page.path

        def warn(what: str, fix: str) -> None:
            if home == page.path:  # else its own page is told
                self._diagnostics.add(Diagnostic(link.element.line, what, fix, file=page.file))

        match = _ADDRESS.fullmatch(_without_docsify(link.address.strip()))
        assert match  # it fits any text
        path, query, fragment = unquote(match[1]), match[2] or "", unquote(match[3])
        typed, target = link.wiki or unquote(link.address), home
        if path:
            target = self._targets.find(path.replace("\\", "/"), target, wiki=bool(link.wiki)) or ""
        if not target:
            what = f"The link to “{typed}” leads nowhere."
            if meant := self._targets.nearest(path):
                what += f" Did you mean {meant}?"
            warn(what, "Correct the link, or add the file to docs.")
            return None
        if target in self._drafts and page.path not in self._drafts:
            what = f"The link to “{typed}” leads to a draft or a private page."
            warn(what, "Remove the link, or publish what it leads to.")
            return None
        is_here = not path and home == page.path
        url = ("" if is_here else relative(self._targets.urls[target], page.url)) + query
        if fragment.startswith("^"):
            fragment = block_id(fragment[1:])
        anchor = ""
        if fragment and target in self._found:
            if page.options.reference:
                anchor = self._anchor(link, target, fragment)
            else:  # of a path of headings, only the last counts
                anchor = self._named(target, fragment)
        if target in self._found and (anchor or not fragment):
            self.places[link] = Place(target, anchor)
        # A character's link keeps its figures after the #, and the others mean the top.
        if target not in self._found or "=" in fragment or fragment in ("", "/", "top"):
            return f"{url}#{match[3]}" if "#" in match[0] else url
        if anchor:
            return f"{url}#{quote(anchor, safe=':')}"
        what = f"The link to “{typed}” names no heading in {target}."
        warn(what, "Correct the part after #, or remove it.")
        self.without_heading.add(link)
        return url or "#"

    def _anchor(self, link: Link, path: str, fragment: str) -> str:
        """Obsidian's `#Night#Weather` is the Weather under Night."""
        typed = link.wiki.partition("#")[2] or fragment
        *outer, last = [loose(name) for name in typed.split("#") if name.strip()] or [""]
        if not outer or "^" in typed:
            fragment = block_id(fragment.rpartition("^")[2]) if "#^" in fragment else fragment
            return self._named(path, fragment)
        sections = [one for one in self._found[path].of(Section) if one.level]
        named = [one for one in sections if last in (loose(one.heading), loose(one.anchor))]
        for section in named:
            above = (loose(one.heading) for one in section.lineage()[:0:-1])
            if all(name in above for name in outer):  # in that order, since `in` uses them up
                return section.anchor
        # The # may belong to the heading, as in “Room #3”.
        return self._anchors(path).get(loose(typed), "")

    def _named(self, path: str, fragment: str) -> str:
        anchors = self._anchors(path)
        return anchors.get(fragment) or anchors.get(loose(fragment), "")

    def _anchors_in(self, path: str) -> dict[str, str]:
        """Each under its own name, and under what stays of it however it is spelled."""
        names = [anchor.name for anchor in self._found[path].of(Anchor)]
        names += self._given(path)
        return {loose(name): name for name in reversed(names)} | {name: name for name in names}


def _without_docsify(address: str) -> str:
    """Docsify writes `#/page` for a page, and `?id=name` for a heading."""
    return re.sub(r"\?id=([^&#]*)$", r"#\1", re.sub(r"^#(?=/.)", "", address))
