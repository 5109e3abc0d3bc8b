"""Makes links follow what they lead to, once pages have been split."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from rulepress_macros.pages.anchors import block_id, loose
from rulepress_macros.pages.targets import Targets
from rulepress_macros.sources.chapters.division import Chapter
from rulepress_macros.sources.editing.relinking import (
    WIKILINK,
    Link,
    in_prose,
    way_to,
    with_links,
)
from rulepress_macros.sources.editing.structure import Heading, Structure, ids_of


class Place(NamedTuple):
    page: PurePosixPath
    anchor: str = ""
    is_title: bool = False


class Places:
    """Where each anchor of one page has gone."""

    def __init__(self, spans: Mapping[Chapter, range], text: Structure) -> None:
        self.top = Place(next(iter(spans)).path)
        self._headings: dict[Heading, Place] = {}
        for chapter, span in spans.items():
            own = text.headings_in(span)
            for heading, name in zip(own, ids_of(own), strict=True):
                self._headings[heading] = Place(chapter.path, name, heading is chapter.heading)
        named = list(zip(ids_of(text.headings), self._headings.values(), strict=True))
        pages = [chapter.path for chapter, span in spans.items() for _ in span]
        named += [(name, Place(pages[line], name)) for line, name in text.anchors()]
        self._exact = dict(reversed(named))
        by_words = [(one.words, place) for one, place in self._headings.items()]
        self._loose = {loose(name): place for name, place in reversed(named + by_words)}

    def named(self, name: str) -> Place | None:
        name = block_id(name[1:]) if name.startswith("^") else name
        if place := self._exact.get(name) or self._loose.get(loose(name)):
            return place
        # A build names tables and entries after their headings.
        place = self._loose.get(loose(re.sub(r"^(?:roll|entry|term)-", "", name)))
        return place and Place(place.page, name)

    def under(self, names: list[str]) -> Place | None:
        """Obsidian's `#Night#Weather` is the Weather under Night."""
        *outer, last = map(loose, names)
        above: list[Heading] = []
        for heading, place in self._headings.items() if outer else ():
            above = [one for one in above if one.level < heading.level]
            lineage = (loose(one.words) for one in above)
            if loose(heading.words) == last and all(name in lineage for name in outer):
                return place
            above.append(heading)
        return self.named(names[-1] if names[-1].startswith("^") else "#".join(names))


@dataclass(frozen=True)
class Relinker:
    before: Targets
    after: Targets
    places: Mapping[str, Places]
    """By the path of each page that was split."""

    def relinked(self, text: str, was: PurePosixPath, page: PurePosixPath) -> str:
        text = with_links(text, page, lambda link: self._link(link, was, page))
        return in_prose(WIKILINK, lambda link: self._wikilink(link, was, page), text)

    def _link(self, link: Link, was: PurePosixPath, page: PurePosixPath) -> Link | None:
        path = link.path
        target = self.before.find(path, str(was), wiki=False) if path else str(was)
        if target and (places := self.places.get(target)):
            if place := places.named(link.fragment) if link.fragment else None:
                is_whole = place.is_title and place.page != page
                return Link(str(place.page), "" if is_whole else place.anchor)
            return link.to(places.top.page) if path else None
        is_in_place = was.parent == page.parent or path.startswith("/")
        is_right = is_in_place and self.after.find(path, str(page), wiki=False) == target
        return link.to(target) if path and target and not is_right else None

    def _wikilink(self, link: re.Match[str], was: PurePosixPath, page: PurePosixPath) -> str:
        path, *names = (part.strip() for part in re.split(r"#+|(?<!#)(?=\^)", link["to"]))
        target = self.before.find(path, str(was), wiki=True) if path else str(was)
        if not target:
            return link[0]
        inside = "".join(f"#{name}" for name in names)
        if places := self.places.get(target):
            place = places.under(names) if names else None
            if place and place.is_title and place.page != page:
                inside = ""
            elif place:
                is_as_typed = names[-1].startswith("^") or loose(names[-1]) == loose(place.anchor)
                inside = f"#{names[-1] if is_as_typed else place.anchor}"
            elif not path:
                return link[0]
            target = str((place or places.top).page)
        elif not path or self.after.find(path, str(page), wiki=True) == target:
            return link[0]
        to = (
            "" if target == str(page) and inside else way_to(target, page).removesuffix(".md")
        ) + inside
        if to == link["to"]:
            return link[0]
        words = [path.rpartition("/")[2], *(one for one in names if not one.startswith("^"))]
        shown = ": ".join(filter(None, words))
        label = link["label"] or (f"|{shown}" if shown and not link["lead"] else "")
        return f"{link['lead'] or ''}[[{to}{label}]]"
