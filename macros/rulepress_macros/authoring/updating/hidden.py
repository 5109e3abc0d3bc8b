"""What a source hides: words that its files still hold, though none of its public pages shows them.

That tells hidden words from deleted ones in every kind of source, however they were hidden.
"""

import re
from collections.abc import Set
from functools import cache, cached_property

from rulepress_macros.authoring.importing.contents import Contents
from rulepress_macros.authoring.importing.record import digest_of
from rulepress_macros.authoring.updating.likeness import RUN, Passage, words
from rulepress_macros.pages.privacy import UNSHOWN, private_mark
from rulepress_macros.pages.reading.source import Source
from rulepress_macros.pages.targets import Targets
from rulepress_macros.sources.archive import unpacked
from rulepress_macros.sources.choosing import PACKED
from rulepress_macros.sources.decoding import text_in

_TEXT_PART = re.compile(r"(?:document|notes|comments|content)\d*\.xml$|html?$")


def shown(page: str) -> str:
    """What a reader would see, if it were public."""
    return UNSHOWN.sub("", Source.read(page).public_text)


class Hidden:
    def __init__(self, contents: Contents) -> None:
        self._contents, self._held = contents, cache(self._letters_in)

    def dropped(self, passages: Set[Passage]) -> set[Passage]:
        """Those that no public page shows."""
        return {one for one in passages if "".join(one) not in self._shown_letters}

    def among(self, dropped: Set[Passage], origin: str = "") -> set[Passage]:
        """Less than a run may be anywhere by chance, so it counts only in the file `origin`."""
        return {
            one
            for one in dropped
            if "".join(one) in (self._held(origin) if len(one) < RUN else self._all_letters)
        }

    def lacks_file(self, name: str, digest: str) -> bool:
        """Whether no public page shows it, under this name or another."""
        return name not in self._shown_files and digest not in self._shown_files.values()

    @cached_property
    def _public(self) -> dict[str, str]:
        pages = self._contents.pages.items()
        return {name: shown(text) for name, text in pages if not private_mark(text)}

    @cached_property
    def _shown_letters(self) -> str:
        return " ".join("".join(words(text)) for text in self._public.values())

    @cached_property
    def _shown_files(self) -> dict[str, str]:
        files = self._contents.files
        targets = Targets({name: name for name in files})
        names = {one for page, text in self._public.items() for one in targets.named_in(text, page)}
        return {name: digest_of(files[name]) for name in names}

    @cached_property
    def _all_letters(self) -> str:
        return " ".join(map(self._held, {*map(self._contents.origin_of, self._contents.placed)}))

    def _letters_in(self, origin: str) -> str:
        """With no spaces, since a word processor's markup may part a word anywhere."""
        path = self._contents.notes.listing.folder.root / origin
        if path.suffix.lower() not in PACKED:
            return "".join(words(text_in(path))) if path.is_file() else ""
        parts = (part for name, part in unpacked(path).items() if _TEXT_PART.search(name))
        return "".join(word for part in parts for word in words(part.decode(errors="replace")))
