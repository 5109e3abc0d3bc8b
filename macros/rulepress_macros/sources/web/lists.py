"""Lists that nest and count as they are shown, however they were written."""

import re

from bs4 import Tag

from rulepress_macros.sources.web.parsing import count_in, is_empty, new, value, words

_LISTS = ("ul", "ol")
_GOOGLE_LEVEL = re.compile(r"\blst-kix_\S+-(\d)\b")
_WORD_LEVEL = re.compile(r"\blevel(\d)")
_NUMBER = re.compile(r"\(?(?:\d+\.)*(\d{1,9}|[A-Za-z]|[ivx]+|[IVX]+)[.)]")


def mend_lists(page: Tag) -> None:
    """Word and Google Docs write no list within another, and only say how deep each item is."""
    for tag in page.find_all(("p", *_LISTS)):
        depth = 0
        if level := _GOOGLE_LEVEL.search(value(tag, "class")):
            depth = int(level[1])
        elif tag.name == "p":
            level = _WORD_LEVEL.search(value(tag, "style"))
            if (level or "MsoList" in value(tag, "class")) and (made := _list_for(tag)):
                tag, depth = made, int(level[1]) - 1 if level else 0
        for _ in range(depth):
            tag.wrap(new("ul"))
    for one in page.find_all("ol", reversed=True):
        number = count_in(one, "start", len(_items(one)))
        for item in _items(one):
            number = count_in(item, "value", number)
            item["value"], number = str(number), number - 1
    for item in page.find_all("li"):
        first = next((one for one in item.children if not is_empty(one)), None)
        if isinstance(first, Tag) and first.name in _LISTS and words(first) == words(item):
            item.unwrap()
        elif item.find_parent(_LISTS):
            while item.parent and item.parent.name not in (*_LISTS, "li", "td", "th"):
                item.parent.unwrap()
    for one in page.find_all(_LISTS):
        _place_strays(one)
    for one in page.find_all(_LISTS):
        _join(one)
    for one in page.find_all("ol"):
        _split(one)


def _list_for(paragraph: Tag) -> Tag | None:
    """Word types out each bullet or number, and pads it with spaces."""
    mark = paragraph.find(style="ignore") or next(filter(words, paragraph("font")), None)
    if not mark:
        return None
    number = _NUMBER.fullmatch(words(mark))
    if not number and (len(words(mark)) > 1 or words(mark).isdecimal()):
        return None
    made = new("ol" if number else "ul")
    if number and number[1].isdecimal():
        paragraph["value"] = number[1]
    elif number:
        made["type"] = "a"
        paragraph["value"] = "1" if number[1] in "aA" else "next"
    mark.extract()
    paragraph.name = "li"
    return paragraph.wrap(made)


def _place_strays(whole: Tag) -> None:
    """What is in no item belongs to the item before it. pandoc would drop it."""
    earlier = _list_before(whole)
    item = next(reversed(_items(earlier)), None) if earlier else None
    for child in list(whole.children):
        if isinstance(child, Tag) and child.name == "li":
            item = child
        elif item:
            item.append(child)
        else:
            whole.insert_before(child)
    if not whole.contents:
        whole.extract()


def _join(later: Tag) -> None:
    earlier, items = _list_before(later), _items(later)
    if not (earlier and earlier.name == later.name and items):
        return
    if later.name == "ol" and not value(items[0], "value"):
        items[0]["value"] = value(later, "start") or "1"
    earlier.extend(list(later.extract().contents))


def _split(whole: Tag) -> None:
    """Markdown counts on from a list's first number, so a leap begins another list."""
    part, expected = whole, count_in(whole, "start", 1)
    for place, item in enumerate(_items(whole)):
        number = count_in(item, "value", expected)
        if place and number != expected:
            part.insert_after(part := new("ol", type=value(whole, "type")))
        if not place or number != expected:
            part["start"] = str(number)
        if part is not whole:
            part.append(item)
        expected = number + 1


def _items(whole: Tag) -> list[Tag]:
    return [one for one in whole.children if isinstance(one, Tag) and one.name == "li"]


def _list_before(tag: Tag) -> Tag | None:
    """Unless anything lies between them, even an empty paragraph."""
    siblings = tag.previous_siblings
    before = next((one for one in siblings if isinstance(one, Tag) or one.text.strip()), None)
    return before if isinstance(before, Tag) and before.name in _LISTS else None
