"""Takes out the pictures that a page shows, and no others."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath
from urllib.request import DataHandler, Request

from rulepress_macros.pages.anchors import heading_id
from rulepress_macros.pages.reading.inline import PICTURES

_DATA = re.compile(r"data:image/(\w+)", re.I)


class Pictures:
    def __init__(
        self, document: PurePosixPath, find: Callable[[str], bytes | None] = lambda _: None
    ) -> None:
        """`find` gives what the document holds at an address. Any other address stays as it is."""
        self._find = find
        self._folder = f"{heading_id(document.stem) or 'document'}-{document.suffix[1:].lower()}"
        self._names: dict[bytes, str] = {}
        self.unshown: list[str] = []
        """The ending of each that is left out, since no browser could show it."""

    @property
    def files(self) -> dict[str, bytes]:
        return {name: content for content, name in self._names.items()}

    def address(self, source: str) -> str | None:
        """From the page. Pictures are numbered, since their own names may tell a secret."""
        if data := _DATA.match(source):
            content, ending = _decoded(source), f".{data[1].lower()}"
        elif (found := self._find(source)) is not None:
            content, ending = found, PurePosixPath(source).suffix.lower()
        else:
            return source
        ending = ending if ending in PICTURES else _ending_of(content) or ending
        if not content or ending not in PICTURES:
            self.unshown.append(ending)
            return None
        name = f"pictures/{self._folder}-{len(self._names) + 1}{ending}"
        return self._names.setdefault(content, name)


def _decoded(address: str) -> bytes:
    try:
        return bytes(DataHandler().data_open(Request(address)).read())
    except ValueError:
        return b""


def _ending_of(content: bytes) -> str | None:
    starts = {b"\x89PNG": ".png", b"\xff\xd8\xff": ".jpg", b"GIF8": ".gif"}
    return next((ending for start, ending in starts.items() if content.startswith(start)), None)
