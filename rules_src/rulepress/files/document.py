"""One TOML file as plain data, within the limits of size and nesting."""

import re
import tomllib
from pathlib import Path
from typing import Any

from rulepress.errors import RulepressError, excerpt

FORMAT = 1
MOST_BYTES = 256 * 1024
MOST_LINE_CHARACTERS = 5_000
MOST_NESTING = 8
_TOO_DEEP = f"Tables and lists may be nested {MOST_NESTING} deep at most. Flatten them."


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    try:
        if path.stat().st_size > most_bytes:
            raise RulepressError(
                f"The file is over the limit of {most_bytes // 1024} KB. Split it."
            )
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise RulepressError("The file is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise RulepressError(f"The file cannot be read: {error.strerror}.") from None


def read_document(path: Path) -> dict[str, Any]:
    text = read_text(path)
    for number, line in enumerate(text.splitlines(), 1):
        if len(line) > MOST_LINE_CHARACTERS:
            raise RulepressError(
                f"Line {number} is over {MOST_LINE_CHARACTERS:,} characters. Break it up."
            )
        # In a list spaced like [0, 1,500], TOML would quietly read the last as two numbers.
        plain = re.sub(r"""".*?"|'.*?'|#.*""", "", line)
        if re.search(r"(^|[=\s])\[.*\d, +\d|^[\d\s,]*\d, +\d", plain) and (
            split := re.search(r"\b\d{1,3},\d{3}\b", plain)
        ):
            raise RulepressError(
                f"Line {number} has {split[0]}. "
                "Write one number without its comma, or put a space between two."
            )
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise RulepressError(_TOO_DEEP) from None
    except ValueError as error:
        raise RulepressError(
            f'This is not valid TOML: {error}. Put text in straight "quotes", write numbers '
            "without commas, close every bracket, keep each { … } on one line, put a key such as "
            '"18+" in quotes, and give each key once.'
        ) from None
    _require_shallow(document, MOST_NESTING)
    version = document.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise RulepressError(
            f"format: This file is in format {excerpt(version)}, and this Rulepress reads up to "
            f"format {FORMAT}. Upgrade Rulepress."
        )
    return document


def _require_shallow(value: object, room: int) -> None:
    if isinstance(value, dict | list):
        if room == 0:
            raise RulepressError(_TOO_DEEP)
        for child in value.values() if isinstance(value, dict) else value:
            _require_shallow(child, room - 1)
