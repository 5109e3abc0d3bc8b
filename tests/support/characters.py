"""Changing a character through the page's own requests, as the browser does."""

import json
from itertools import count

from rulepress import requests
from rulepress.random_tables.records import to_record

_ids = count(1)


def ask(book, **message):
    return json.loads(json.dumps(requests.answer(book, json.loads(json.dumps(message)))))


class Kept:
    """One stored character."""

    def __init__(self, book, class_key="", record=None, tables=()):
        self.book, self.class_key, self.record, self.tables = book, class_key, record, tables

    def __getitem__(self, key):
        return self.record[key]

    def do(self, kind, typed=None, **details):
        """Apply an operation, and return the answer."""
        operation = {"id": str(next(_ids)), "kind": kind, "class_key": self.class_key, **details}
        answer = ask(
            self.book,
            action="change",
            operation=operation,
            character=self.record,
            typed=typed,
            tables={table.name: to_record(table) for table in self.tables},
            table_keys={table.name: table.name for table in self.tables},
        )
        self.record = answer.get("record") or self.record
        return answer

    def write(self, **values):
        for key, value in values.items():
            assert "error" not in self.do("write", key=key, value=value)
        return self

    def ask(self, action, **more):
        return ask(
            self.book, action=action, character=self.record, **{"class": self.class_key}, **more
        )

    def chances(self, **options):
        return {one["key"]: one["chance"] for one in self.ask("view", options=options)["checks"]}

    def warnings(self):
        return " ".join(self.ask("view")["warnings"])
