"""The cards on the print page. They are drawn late, when it is known which books will fold."""

from collections.abc import Mapping

from rulepress_macros.markup import Html, element, joined
from rulepress_macros.paper.publications.publication import PAPERS, Publication
from rulepress_macros.widgets import controls

MARKER = element("div", data_downloads=True)


def card(item: Publication, urls: Mapping[str, str]) -> Html:
    """`urls` lead from the page to each of the publication's addresses."""
    links = (
        element(
            "a",
            f"{name} PDF",
            href=urls[item.pdf(paper)],
            class_="rp-button",
            aria_label=f"{name} PDF: {item.title}",
        )
        for paper, name in PAPERS.items()
    )
    preview = element("img", src=urls[item.preview], alt=f"Preview: {item.title}", loading="lazy")
    text = element(
        "div",
        element("p", element("strong", item.title)),
        element("p", item.blurb),
        controls.row(*links),
    )
    return element("div", preview, text, class_="rp-download")


def refused(item: Publication, reason: str) -> Html:
    return element("p", element("strong", f"{item.title}."), " ", reason)


def listing(cards: list[Html]) -> Html:
    return joined(cards or ["This site was built without PDFs."])
