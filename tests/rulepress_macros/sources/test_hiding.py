"""What CSS hides, whatever kind of source has it."""

import pytest

from rulepress.errors import RulepressError
from rulepress_macros.sources.hiding.declarations import hides
from rulepress_macros.sources.hiding.selectors import Sheet, names_of, styles_in

HIDING = [
    *("DISPLAY : none", "display:none!important;display:block", "visibility:hidden", "opacity:0"),
    *("font-size:0px", "font:0/0 a", "color:transparent", "color:rgba(0, 0, 0, 0)", "color:#0000"),
    *("left:-9999px", "height:0;overflow:hidden", "transform:scale(0)", "display:var(--unknown)"),
]
SHOWING = [
    *("display:none;display:block", "opacity:0.5", "font-size:0.9em", "color:rgb(0,0,0)"),
    *("color:#000", "background-color:transparent", "left:-20px", "height:0", "overflow:hidden"),
    "color:transparent;-webkit-background-clip:text",
]


@pytest.mark.parametrize("style", HIDING + SHOWING)
def test_declarations_hide_alike_on_an_element_and_in_a_sheet(style):
    assert hides(style) == (style in HIDING)
    assert Sheet(f".gm {{ {style} }}").hides(names_of("p", ["gm"])) == (style in HIDING)


def test_the_usual_class_names_hide():
    assert hides(classes=["wide", "sr-only"])
    assert not hides(classes=["hidden-door"])


@pytest.mark.parametrize(
    ("css", "is_hidden"),
    [
        ("@media (max-width: 5000px) { .gm { display: none } }", True),
        ("@media (max-width: 600px) { .gm { display: none } }", False),
        ("@media print { .gm { display: none } }", False),
        (":root { --d: none } .gm { display: var(--d) }", True),
        (":root { --d: block } .gm { display: var(--d) }", False),
        ("h1 { -webkit-text-stroke: 1px } .gm { color: transparent }", True),
        (".book { .gm { opacity: 0 } }", True),
        (".book p { display: none }", False),
        (".gm::before { display: none }", False),
    ],
)
def test_a_sheet_hides_what_a_wide_screen_would_not_show(css, is_hidden):
    assert Sheet(styles_in(f"<style>{css}</style>")).hides(names_of("p", ["gm"])) == is_hidden


def test_nesting_that_multiplies_selectors_is_refused():
    with pytest.raises(RulepressError, match="over the limit of 100,000 letters"):
        Sheet("a,b,c,d{" * 12 + "display:none")
