"""What stands around a page's own text: menus, breadcrumbs and appended comments."""

import re

from bs4 import Tag

from rulepress.errors import excerpt
from rulepress_macros.pages.tree import HEADINGS
from rulepress_macros.sources.web.parsing import block_of, is_empty, value, words
from rulepress_macros.sources.web.showing import HIDDEN

MENUS = "Its menus were left out, with any header or footer that held one."
_AMONG_MENUS = "This text stood among its menus, and was left out with them: {text}"
_LONGEST_LABEL = 30
_ROLES = {"navigation", "banner", "contentinfo", "search", "doc-toc", "doc-pagelist"}
# Names that sites give their menus. One that is not mostly links is kept.
_NAMED = re.compile(
    r"(?i:nav(bar|box|igation)?|menu|breadcrumbs?|sidebar|pagination|pager|footer|\btoc|\bskip)"
    r"(?![a-z])"
)
_TURNS = re.compile(r"^[«\u2039←]|[»\u203a→]$")
_ICON = re.compile("[\ue000-\uf8ff]")  # a letter only in the site's own font
_GOOGLE_COMMENT = re.compile(r"#cmnt(_ref)?\d+$")


def kinds(tag: Tag) -> set[str]:
    """What it declares itself to be, as a web page or an e-book does."""
    declared = {f"doc-{one}" for one in value(tag, "epub:type").split()}
    return declared | set(value(tag, "role").split())


def drop_comments(page: Tag) -> list[str]:
    """Google Docs marks each in the text, and appends it in a box with a link back."""
    marks = page.find_all("a", href=_GOOGLE_COMMENT)
    for mark in marks:
        if "_ref" in value(mark, "href"):
            holder = block_of(mark)
            box = holder.parent
            (box if box and box.name == "div" else holder).extract()
        mark.extract()
    return [HIDDEN] if marks else []


def drop_menus(page: Tag, *, is_alone: bool) -> list[str]:
    menus = [tag for tag in page.find_all(True) if _is_a_menu(tag)]
    menus += page.select("a[class*=skip][href^='#']")
    mains = page.select("main, [role=main]")
    if len(mains) == 1 and not is_empty(mains[0]):
        for inner in (mains[0], *mains[0].parents):
            beside = (*inner.find_previous_siblings(True), *inner.find_next_siblings(True))
            menus += (one for one in beside if _linked_share(one) > 0.5)
    if first := page.find(HEADINGS):
        around = {id(one) for one in first.parents}
        before = first.find_all_previous(("p", "div", "ul", "ol", "table", "center"))
        menus += (one for one in before if id(one) not in around and _is_a_trail(one))
    endings = page.find_all(("p", "ul"))[-1:]
    menus += (one for one in endings if _linked_share(one) > 0.9 and _TURNS.search(words(one)))
    had_any = not all(map(is_empty, menus))
    for menu in menus:
        # A page's own title is often in its header. In a site, one that is a link is the site's.
        title = menu.find("h1") if menu.name == "header" else None
        if title and len(page.find_all("h1")) == 1 and (is_alone or not title("a", href=True)):
            menu.insert_before(title)
        menu.extract()
    texts = (" ".join(_unlinked(menu).split()) for menu in menus)
    quoted = (excerpt(text) for text in texts if len(text) > _LONGEST_LABEL)
    return [MENUS] * had_any + [_AMONG_MENUS.format(text=text) for text in quoted]


def _unlinked(menu: Tag) -> str:
    """Its longest run of words that are no link."""
    runs = (str(one) for one in menu.find_all(string=True) if not one.find_parent("a"))
    return max(runs, key=lambda run: len(run.strip()), default="")


def drop_marks(page: Tag) -> None:
    """Page numbers, a wiki’s links for editing, a link's icon, and a heading's ¶."""
    for tag in page.find_all(True):
        is_own_link = value(tag, "href")[:1] == "#" and block_of(tag).name in HEADINGS
        if (
            ("doc-pagebreak" in kinds(tag) and len(words(tag)) < 12)
            or (is_own_link and not re.search(r"\w", words(tag)))
            or (tag.name == "a" and _ICON.fullmatch(words(tag)))
            or "mw-editsection" in value(tag, "class").split()
        ):
            tag.clear()
            del tag["href"]


def _is_a_menu(tag: Tag) -> bool:
    if tag.name == "nav" or kinds(tag) & _ROLES:
        return True
    if tag.name in ("header", "footer"):
        owners = ("main", "article", "section", "aside", "blockquote", "figure")
        if tag.find_parent(owners) or not tag.find("a", href=re.compile("^[^#]")):
            return False
        # A site's name leads to its home page. A chapter's header has rules beside its link.
        return tag.name == "footer" or _linked_share(tag) > 0.6 or bool(tag.select("h1 a, a h1"))
    name = f"{value(tag, 'class')} {value(tag, 'id')}"
    if tag.name in ("html", "body", "a", *HEADINGS) or not _NAMED.search(name) or tag.find("h1"):
        return False
    return "breadcrumb" in name.lower() or _linked_share(tag) > 0.6


def _is_a_trail(tag: Tag) -> bool:
    """A line of links to other pages, perhaps ending in this one's name."""
    links = [one for one in tag.find_all("a", href=True) if value(one, "href")[:1] != "#"]
    if not links or is_empty(tag):
        return False
    steps = re.split(r"\s[>»\u203a/→]\s", words(tag))
    is_stepped = len(steps) > 1 and steps[0] == words(links[0])
    return is_stepped or (len(links) > 1 and _linked_share(tag) > 0.9)


def _linked_share(tag: Tag) -> float:
    def letters(one: Tag) -> int:
        return sum(map(str.isalpha, one.get_text()))

    return sum(map(letters, tag.find_all("a", href=True))) / (letters(tag) or 1)
