"""What pandoc's `{#name .class key=value}` says, and whether it hides its owner."""

import re
from dataclasses import dataclass, field

from rulepress_macros.sources.editing.omissions import Omissions

_ONE = r"""[#.][^\s{}]++|[\w:.-]++\s*=\s*(?:"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|[^\s{}]*+)|-"""
BRACES = rf"\{{[ \t]*+(?:(?:{_ONE})\s*+)++\}}"
_OUR_FORMAT = re.compile(r"\bhtml")


@dataclass
class Attributes:
    name: str = ""
    classes: list[str] = field(default_factory=list)
    values: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, typed: str) -> "Attributes":
        found = cls()
        for one in re.findall(rf"{_ONE}|[\w-]+", typed):
            key, equals, value = one.partition("=")
            if one.startswith("#"):
                found.name = one[1:]
            elif equals:
                value = value.strip()
                value = value[1:-1] if value.startswith(('"', "'")) else value
                found.values[key.strip()] = value.replace('\\"', '"')
            else:
                found.classes.append("unnumbered" if one == "-" else one.lstrip(".").rstrip(","))
        found.classes += found.values.get("class", "").split()
        found.name = found.name or found.values.get("id", "")
        return found

    def hides(self, omissions: Omissions, tag: str = "") -> bool:
        """A profile may be the referee's or the players', so what depends on one is hidden."""
        values = self.values
        if "notes" in self.classes or "hidden" in values or values.get("visibility") == "hidden":
            return True
        if omissions.hides(tag, self.classes, self.name, values.get("style", "")):
            return True
        if not {"content-hidden", "content-visible"} & {*self.classes}:
            return False
        conditions = {key for key in values if key.startswith(("when-", "unless-"))}
        if conditions - {"when-format", "unless-format"}:
            return True
        holds = all(
            bool(_OUR_FORMAT.search(values[key])) == key.startswith("when") for key in conditions
        )
        return holds == ("content-hidden" in self.classes)

    @property
    def anchor(self) -> str:
        return f"{{#{self.name}}}" if self.name else ""
