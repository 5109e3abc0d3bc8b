"""The files that a reader exports from the page, and later brings back."""

import json
from typing import Any

from rulepress.errors import RulepressError


def read_file(text: str, kind: str, what: str, longest: int, advice: str) -> dict[str, Any]:
    """The content of a file of this `kind`, which holds `what`, such as "characters"."""
    if len(text) > longest:
        raise RulepressError(f"This file is too large to hold {what}. {advice}")
    try:
        content = json.loads(text.removeprefix("\ufeff"))
        json.dumps(content, allow_nan=False)  # a browser could not store what this refuses
    except json.JSONDecodeError as error:
        raise RulepressError(
            f"This file is not valid JSON at line {error.lineno}. {advice}"
        ) from None
    except (RecursionError, ValueError):
        content = None
    if not isinstance(content, dict) or content.get("kind") != kind:
        raise RulepressError(f"This is not a file of {what}. {advice}")
    return content
