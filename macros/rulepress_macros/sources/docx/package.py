"""The parts of a Word file, and how they name each other."""

import posixpath
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from rulepress.errors import RulepressError
from rulepress_macros.sources.archive import DamagedError, unpacked, xml_of
from rulepress_macros.sources.docx.names import DRAWING, MATH, R, W

_STRICT = {
    "wordprocessingml/main": W,
    "officeDocument/relationships": R,
    "officeDocument/math": MATH,
    "drawingml/main": DRAWING,
}
_OLD_WORD = b"\xd0\xcf\x11\xe0"
_SAVE_AGAIN = "Open it in Word or LibreOffice, and save it as .docx with no password."
_OTHER_KINDS = {
    _OLD_WORD: f"It has a password, or is in Word’s older format, .doc. {_SAVE_AGAIN}",
    b"{\\rt": f"It is a Rich Text file under another name. {_SAVE_AGAIN}",
    b"%PDF": "It is a PDF under another name. Use the file that it was made from.",
    b"": "It is empty. If it is kept online, download it first.",
}


class Relation(NamedTuple):
    kind: str
    target: str
    is_outside: bool


class Part(NamedTuple):
    root: Element
    relations: dict[str, Relation]


class Package:
    def __init__(self, path: Path) -> None:
        try:
            parts = unpacked(path)
        except DamagedError:
            with path.open("rb") as file:
                if advice := _OTHER_KINDS.get(file.read(4)):
                    raise RulepressError(advice) from None
            raise
        self._parts = {_key(name): content for name, content in parts.items()}
        main = self._related(self._relations(""), "officeDocument")
        if not main or main[0].root.tag != f"{W}document":
            raise RulepressError(f"It is not a Word document, despite its name. {_SAVE_AGAIN}")
        self.document = main[0]

    def content(self, name: str) -> bytes | None:
        return self._parts.get(_key(name))

    def parts(self, kind: str) -> list[Part]:
        return self._related(self.document.relations, kind)

    def root(self, kind: str) -> Element:
        return next((part.root for part in self.parts(kind)), Element(kind))

    def _related(self, relations: dict[str, Relation], kind: str) -> list[Part]:
        names = [one.target for one in relations.values() if one.kind == kind]
        return [Part(self._xml(name), self._relations(name)) for name in names]

    def _xml(self, name: str) -> Element:
        # Without its styles, say, there would be no telling what is hidden.
        if (content := self.content(name)) is None:
            raise DamagedError
        for strict, usual in _STRICT.items():
            old = f"http://purl.oclc.org/ooxml/{strict}"
            content = content.replace(old.encode(), usual[1:-1].encode())
        return xml_of(content)

    def _relations(self, name: str) -> dict[str, Relation]:
        folder, file = posixpath.split(name)
        listed = self.content(posixpath.join(folder, "_rels", f"{file}.rels"))
        relations = {}
        for one in xml_of(listed) if listed else ():
            target, is_outside = one.get("Target", ""), one.get("TargetMode") == "External"
            if not is_outside:
                target = posixpath.normpath(posixpath.join("/", folder, target))
            kind = one.get("Type", "").rpartition("/")[2]
            relations[one.get("Id", "")] = Relation(kind, target, is_outside)
        return relations


def _key(name: str) -> str:
    return unquote(name).replace("\\", "/").lstrip("/").lower()
