"""What passes between a page and the rules module."""

from typing import Any

Message = dict[str, Any]
"""A JSON object, on its way from or to the page."""
