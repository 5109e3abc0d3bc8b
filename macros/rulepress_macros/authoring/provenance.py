"""How `add` knows its own work: a mark names the source, and sums up what was written."""

import hashlib
import json
import re
import unicodedata
from dataclasses import dataclass

MARK = re.compile(r"from (?P<source>.+) \((?P<digest>[0-9a-f]{6})\)")


@dataclass(frozen=True)
class Mark:
    source: str
    digest: str

    def __str__(self) -> str:
        return f"from {self.source} ({self.digest})"

    def describes(self, value: object) -> bool:
        return self.digest == _digest(value)

    def is_from(self, source: str) -> bool:
        return plain(self.source) == plain(source)


def mark_for(source: str, value: object) -> Mark:
    return Mark(source, _digest(value))


def plain(name: str) -> str:
    """A name apart from its letter case and whatever parts its words."""
    composed = unicodedata.normalize("NFC", name.casefold())
    return " ".join(re.split(r"[\s_-]+", composed)).strip()


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:6]
