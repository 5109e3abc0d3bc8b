"""Pyodide's core imports asyncio at start-up. The rules module never awaits anything."""

from typing import NoReturn


def get_event_loop() -> NoReturn:
    raise RuntimeError("Rulepress's build of Pyodide has no event loop.")
