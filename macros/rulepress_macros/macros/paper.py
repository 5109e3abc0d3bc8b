"""Macros for the print page."""

from rulepress_macros.markup import element
from rulepress_macros.paper.downloads import MARKER
from rulepress_macros.site import Site
from rulepress_macros.widgets import controls

__all__ = ["downloads", "party_roster"]


def downloads(site: Site) -> str:
    return site.block(element("div", MARKER, class_="screen-only"))


def party_roster(site: Site) -> str:
    parts = (
        element("div", class_="rp-row"),
        element("p", role="status"),
        controls.button("Print the party roster", "print"),
    )
    return site.block(controls.card("rp-roster", *parts))
