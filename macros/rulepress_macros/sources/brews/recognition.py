"""Whether a text is a brew, and which of Homebrewery's renderers it was written for."""

import re

import yaml

from rulepress_macros.pages.reading.brew_marks import MARKUP, METADATA
from rulepress_macros.pages.reading.code import without_code
from rulepress_macros.pages.reading.front_matter import FRONT_MATTER

UNSEEN = (
    r"<!--(?s:.*?)(?:-->|\Z)|^\[(?://|comment)\]: .*|(?i:<(?P<tag>style|script|noscript|template)"
    r"\b[^<>]*>(?P<held>(?s:.*?))(?:</(?P=tag)\s*>|\Z))"
)
_LEGACY = re.compile(
    r"^\s*\.phb\b[^{}\n]*\{|^ *\\pagebreak[nN]um|gmbinder\.com/images/.*position: *absolute"
    r"""|<div class=["'](?:classTable|pageNumber auto)\b""",
    re.M,
)
_MONSTER = re.compile(r"^___+ *\n> *## ?\S.*\n(?:>.*\n){1,3}> *___", re.M)
_V3 = re.compile(r"\{\{\w|\{[\w-]+:\S+\}|\$\[\w|\^\||\*\* *:: |^:+$", re.M)
_HINTS = ("\\page", "\\column", "{{", "___", ".phb", "<div class", "```metadata", "gmbinder")


def sign_of_a_brew(text: str, *, is_named: bool) -> str:
    """The markup that shows it, if any. LaTeX's breaks count only in a .txt that `is_named`."""
    if not any(hint in text for hint in _HINTS):
        return ""
    if metadata := METADATA.match(text):
        return "```metadata" if "renderer:" in metadata[1] or MARKUP.search(text) else ""
    prose = re.sub(UNSEEN, lambda match: match["held"] or "", without_code(text), flags=re.M)
    sign = MARKUP.search(prose) or _LEGACY.search(prose)
    if not (sign or FRONT_MATTER.match(text) or "[[" in text or "\\begin{" in text):
        is_broken = re.search(r"(?m)^\\columnbreak *$", prose) if is_named else None
        sign = _MONSTER.search(prose) or is_broken
    return " ".join(sign[0].split()) if sign else ""


def is_legacy(text: str, settings: dict[str, str]) -> bool:
    looks_new = _V3.search(re.sub(UNSEEN, "", without_code(text), flags=re.M))
    return settings.get("renderer", "V3" if looks_new else "legacy") == "legacy"


def metadata_of(text: str) -> tuple[dict[str, str], str]:
    """With the rest of the text."""
    if not (block := METADATA.match(text)):
        return {}, text
    try:
        settings = yaml.load(block[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):  # as when a title that holds a colon was typed by hand
        settings = dict(re.findall(r"(?m)^(\w+): *(.*)", block[1]))
    pairs = settings.items() if isinstance(settings, dict) else ()
    return {name: value for name, value in pairs if isinstance(value, str)}, text[block.end() :]
