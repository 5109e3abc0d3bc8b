"""Our id for each of docsify's."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from rulepress_macros.pages.anchors import loose
from rulepress_macros.sources.editing.relinking import parted
from rulepress_macros.sources.editing.structure import Structure, ids_of

_PUNCTUATION = re.compile(r"""[\u2000-\u206f\u2e00-\u2e7f\\'!"#$%&()*+,./:;<=>?@\[\]^`{|}~]""")
_LANGUAGE = re.compile(r"(?<![^/])[a-z]{2}(?:[-_][A-Za-z]{2,4})?/")


class _Outline(NamedTuple):
    levels: list[int]
    ids: list[str]
    ours: dict[str, str]

    def id_for(self, name: str) -> str | None:
        return self.ours.get(name) or self.ours.get(loose(name))


class Anchors:
    def __init__(self, pages: Mapping[PurePosixPath, str]) -> None:
        self._outline = cache(lambda page: _outline_of(pages[page]))
        self._translations = defaultdict[str, list[PurePosixPath]](list)
        for page in pages:
            self._translations[_LANGUAGE.sub("", str(page))].append(page)
        self.translated = 0
        """How many were found by way of another language."""

    def find(self, page: PurePosixPath, name: str) -> str:
        """Translators often leave a link with the id of the heading that they translated."""
        own = self._outline(page)
        if found := own.id_for(name):
            return found
        for other in map(self._outline, self._translations[_LANGUAGE.sub("", str(page))]):
            if other.levels == own.levels and (theirs := other.id_for(name)) in other.ids:
                self.translated += 1
                return own.ids[other.ids.index(theirs)]
        return name


def _outline_of(page: str) -> _Outline:
    text = Structure(parted(page)[1])
    ids, found = ids_of(text.headings), {name: name for _, name in text.anchors()}
    # Older versions of docsify spell out an entity such as &amp;.
    for spelled in (str, lambda words: html.escape(words).replace("#x27", "#39")):
        seen = Counter[str]()
        for heading, ours in zip(text.headings, ids, strict=True):
            slug = _slug(heading.given_id or spelled(heading.words))
            found.setdefault(f"{slug}-{seen[slug]}" if seen[slug] else slug, ours)
            seen[slug] += 1
    near = {loose(name): ours for name, ours in reversed(found.items())}
    return _Outline([one.level for one in text.headings], ids, near | found)


def _slug(words: str) -> str:
    slug = re.sub(r"[\s-]+", "-", _PUNCTUATION.sub("", words.lower()))
    return f"_{slug}" if slug[:1].isdigit() else slug
