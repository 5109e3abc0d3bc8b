"""How `add` knows its own work: a mark names the source, and sums up what was written."""

import hashlib
import json
import re
from dataclasses import dataclass

from rulepress_macros.level_tables.names import plain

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


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:6]
