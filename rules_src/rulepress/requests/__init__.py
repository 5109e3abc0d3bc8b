"""The answers to what a page asks, as plain values. page.py routes each request here."""

from typing import Any

Message = dict[str, Any]
"""A JSON object, on its way from or to the page."""
