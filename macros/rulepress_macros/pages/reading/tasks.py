"""GitHub's `- [ ]` and `- [x]`."""

import re
from xml.etree.ElementTree import Element

_TASK = re.compile(r"\[([ xX])\]\s+")


def give_a_box(item: Element) -> None:
    """If it is a task."""
    first = item[0] if not item.text and len(item) and item[0].tag == "p" else item
    if task := _TASK.match(first.text or ""):
        label = "To do" if task[1] == " " else "Done"
        box = Element("input", {"type": "checkbox", "disabled": "disabled"})
        box.set("aria-label", label)
        if label == "Done":
            box.set("checked", "checked")
        first.text, box.tail = "", f" {task.string[task.end() :]}"
        first.insert(0, box)
        item.set("class", "rp-task")
