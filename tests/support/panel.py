"""Using the character panel as a reader does, and looking at what it stores."""

import json

from playwright.sync_api import expect

from tests.support.playing import editing, field, press, visit

KEY = "rulepress:/games/rules/:character:"


def opened(page, address):
    return editing(visit(page, address))


def stored(page):
    """The characters, once this tab's edits are done.

    Ask the tab that made the last edit: another tab's view of the storage can lag behind it.
    """
    page.wait_for_function("!Object.keys(localStorage).some((key) => key.includes(':waiting:'))")
    entries = sorted(page.evaluate("Object.entries(localStorage)"))
    records = [json.loads(text) for key, text in entries if ":character:" in key]
    return [
        {key: value for key, value in record.items() if not key.startswith("_")}
        for record in records
        if not record.get("_deleted")
    ]


def award(page, xp):
    field(page, "Award").fill(xp)
    press(page, "Add XP")


def fill(page, values):
    for label, value in values.items():
        field(page, label).fill(str(value))


def shows(page, values):
    for label, value in values.items():
        expect(field(page, label)).to_have_value(str(value))
