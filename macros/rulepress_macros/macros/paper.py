"""Macros for the print page."""

from mkdocs.utils import get_relative_url

from rulepress_macros.markup import element
from rulepress_macros.paper.catalogue import PAPERS
from rulepress_macros.site import Site
from rulepress_macros.widgets import controls

__all__ = ["downloads", "party_roster"]


def downloads(site: Site) -> str:
    cards: list[str] = []
    for item in site.publications:
        links = (
            element(
                "a",
                f"{name} PDF",
                href=get_relative_url(item.pdf(paper), site.page.url),
                class_="rp-button",
                aria_label=f"{name} PDF: {item.title}",
            )
            for paper, name in PAPERS.items()
        )
        preview = element(
            "img",
            src=get_relative_url(item.preview, site.page.url),
            alt=f"Preview: {item.title}",
            loading="lazy",
        )
        text = element(
            "div",
            element("p", element("strong", item.title)),
            element("p", item.blurb),
            controls.row(*links),
        )
        cards.append(element("div", preview, text, class_="rp-download"))
    return site.block(
        element("div", *cards or ["This site was built without PDFs."], class_="screen-only")
    )


def party_roster(site: Site) -> str:
    parts = (
        element("div", class_="rp-row"),
        element("p", role="status"),
        controls.button("Print the party roster", "print"),
    )
    return site.block(controls.card("rp-roster", *parts))
