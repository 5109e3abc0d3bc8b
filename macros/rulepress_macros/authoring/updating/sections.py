"""Keeps each list's `from` true when pages are split or joined."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import dropwhile, takewhile

from rulepress_macros.authoring.updating.update import Page
from rulepress_macros.pages.anchors import heading_id
from rulepress_macros.pages.privacy import private_mark
from rulepress_macros.sources.editing.relinking import parted
from rulepress_macros.sources.editing.structure import Structure

_FROM = re.compile(r"(?m)^[ \t]*from *= *\[[^\]]*\]")
_PLACE = re.compile(r'"(?P<page>[^"#\\\n]+\.md)(?:#(?P<heading>[^"\\\n]+))?"')


def with_sections_followed(rules: str, pages: Sequence[Page]) -> str:
    """A place that has moved is named where it now is, and a page by all that it has become."""
    changed = [page for page in pages if page.text != page.copy]
    by_place = {page.place: page for page in changed}

    headings = cache(_headings)

    @cache
    def receivers() -> dict[str, list[Page]]:
        found = defaultdict(list)
        for page in (one for one in changed if one.text and not private_mark(one.text)):
            for heading in headings(page.text).keys() - headings(page.copy):
                found[heading].append(page)
        return found

    def homes(place: re.Match[str]) -> Iterator[str]:
        if not (page := by_place.get(place["page"])):
            return
        section = _section(headings(page.copy), heading_id(place["heading"] or ""))
        left = (one for one in section if one not in headings(page.text))
        gone = {one: receivers()[one][0] for one in left if len(receivers()[one]) == 1}
        stays = page.text is not None and not place["heading"]
        if stays or not (section and section[0] in gone):
            yield place[0][1:-1]
        for heading, home in gone.items():
            if home.copy is None and next(iter(headings(home.text))) == heading:
                yield home.name
            elif heading == section[0] and not stays:
                yield f"{home.name}#{heading}"

    def followed(place: re.Match[str]) -> str:
        return ", ".join(json.dumps(one, ensure_ascii=False) for one in homes(place)) or place[0]

    return _FROM.sub(lambda places: _PLACE.sub(followed, places[0]), rules)


def _headings(text: str | None) -> dict[str, int]:
    """The level of each, by its anchor."""
    return {heading_id(one.words): one.level for one in Structure(parted(text or "")[1]).headings}


def _section(levels: dict[str, int], top: str) -> list[str]:
    """The heading and those under it. With none, all of the page's."""
    if top not in levels:
        return [] if top else [*levels]
    _, *later = dropwhile(lambda one: one != top, levels)
    return [top, *takewhile(lambda one: levels[one] > levels[top], later)]
