"""Macros that publish the claims in claims.toml, with their verdicts."""

from rulepress.views.table import Cell, Heading, Row, Table
from rulepress.views.verdicts import Verdict, judge
from rulepress_macros.markup import Html, element
from rulepress_macros.site import Site

__all__ = ["claims_table", "errata"]


def _verdicts(site: Site) -> list[Verdict]:
    return [judge(site.book, claim) for claim in site.book.claims]


def claims_table(site: Site) -> str:
    rows = (
        Row(
            (
                Cell(one.claim.says, one.subject),
                one.stated,
                one.exact,
                "holds" if one.holds else "wrong",
            )
        )
        for one in _verdicts(site)
    )
    headings = (
        Heading("Claim", prose=True),
        Heading("Stated"),
        Heading("Exact"),
        Heading("Verdict"),
    )
    return site.table(Table("Claims against exact arithmetic", headings, tuple(rows)))


def errata(site: Site) -> str:
    return site.block(*(_erratum(verdict) for verdict in _verdicts(site) if not verdict.holds))


def _erratum(verdict: Verdict) -> Html:
    sentences = [
        f"The exact figure ({verdict.subject}) is {verdict.exact}.",
        verdict.claim.explanation,
    ]
    if verdict.better_target is not None:
        sentences.append(
            f"A target of {verdict.better_target} would give the intended {verdict.stated}."
        )
    return element(
        "p",
        element("strong", f"Claimed: {verdict.claim.says.rstrip('.')}."),
        f" {' '.join(sentences)}",
    )
