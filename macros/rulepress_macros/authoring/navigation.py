"""Listing and unlisting a page in mkdocs.yml, as text, so that comments and layout survive."""

import json
import re

import yaml

_BACK_PAGES = ("gm-screen.md", "print.md")


def with_page(config: str, page: str) -> str | None:
    """None if nav has a shape that only its author should edit."""
    nav = _nav(config)
    if nav is None or page in _pages(nav):
        return config  # without nav, MkDocs lists every page
    if not isinstance(nav, yaml.SequenceNode) or not nav.value:
        return None
    name = page if re.fullmatch(r"\w[\w./-]*", page) else json.dumps(page, ensure_ascii=False)
    # New pages go before the screen and the print page.
    following = next(
        (item for item in nav.value if set(_BACK_PAGES) & set(_pages(item)[-1:])), None
    )
    if nav.flow_style:
        at = following.start_mark.index if following else nav.value[-1].end_mark.index
        edited = config[:at] + (f"{name}, " if following else f", {name}") + config[at:]
    else:
        lines = config.removesuffix("\n").split("\n")
        first = _dash_line(lines, following or nav.value[-1])
        at = first if following else _last_line(nav) + 1
        while following and lines[at - 1].lstrip().startswith("#"):
            at -= 1  # a comment stays above its entry
        lines.insert(at, f"{lines[first].partition('-')[0]}- {name}")
        edited = "\n".join(lines) + "\n"
    return _if_it_lists(edited, [*_pages(nav), page])


def without_page(config: str, page: str) -> str | None:
    """None if nav has a shape that only its author should edit."""
    nav = _nav(config)
    if nav is None or page not in _pages(nav):
        return config
    if (found := _entry(nav, page)) is None:
        return None
    entries, entry = found
    if entries.flow_style:
        before, after = config[: entry.start_mark.index], config[entry.end_mark.index :]
        edited = before + re.sub(r"^\s*,\s*", "", after)
    else:
        lines = config.split("\n")
        del lines[_dash_line(lines, entry) : _last_line(entry) + 1]
        edited = "\n".join(lines)
    rest = _pages(nav)
    rest.remove(page)
    checked = _if_it_lists(edited, rest)
    return checked and without_page(checked, page)


def _nav(config: str) -> yaml.Node | None:
    root = yaml.compose(config)
    nav = next((value for key, value in root.value if key.value == "nav"), None) if root else None
    return None if nav is None or nav.tag.endswith(":null") else nav


def _entry(node: yaml.Node, page: str) -> tuple[yaml.SequenceNode, yaml.Node] | None:
    """The outermost entry that holds only the page, so that no section is left empty."""
    for child in _children(node):
        if isinstance(node, yaml.SequenceNode) and _pages(child) == [page]:
            return node, child
        if found := _entry(child, page):
            return found
    return None


def _if_it_lists(config: str, pages: list[str]) -> str | None:
    try:
        nav = _nav(config)
    except yaml.YAMLError:
        return None
    return config if sorted(_pages(nav) if nav else []) == sorted(pages) else None


def _dash_line(lines: list[str], entry: yaml.Node) -> int:
    """An entry may begin on the line after its dash."""
    starts = range(entry.start_mark.line, -1, -1)
    return next((at for at in starts if lines[at].lstrip().startswith("-")), 0)


def _children(node: yaml.Node) -> list[yaml.Node]:
    if isinstance(node, yaml.MappingNode):
        return [value for _, value in node.value]
    return list(node.value) if isinstance(node, yaml.SequenceNode) else []


def _leaves(node: yaml.Node) -> list[yaml.Node]:
    children = _children(node)
    return [leaf for child in children for leaf in _leaves(child)] if children else [node]


def _pages(node: yaml.Node) -> list[str]:
    return [leaf.value for leaf in _leaves(node) if isinstance(leaf, yaml.ScalarNode)]


def _last_line(node: yaml.Node) -> int:
    return int(_leaves(node)[-1].end_mark.line)
