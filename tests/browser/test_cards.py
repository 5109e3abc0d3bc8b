"""A list's entries as cards, read back from the PDF that the browser prints."""

import pytest
from playwright.sync_api import expect

from tests.support import sites
from tests.support.cards import cards_in, press_and_wait
from tests.support.server import Host

SAGA = [f"saga{number}" for number in range(500)]
STEPS = [f"step{number}" for number in range(1, 61)]
OMENS = [f"omen{number}" for number in range(1, 61)]
WIDE = [f"immeasurable{number}" for number in range(12)]
SPELLS = {
    "Ember": "Burns for 2d6 and <b>glows</b>.",
    "Middling": " ".join(SAGA[:110]),
    "Saga": f"*{' '.join(SAGA)}*",
    "Ritual": "\n".join(f"1. {step}" for step in STEPS),
    "Augury": "| d60 | Sign |\n|--|--|\n"
    + "\n".join(f"| {at} | {omen} |" for at, omen in enumerate(OMENS, 1)),
    "Survey": f"|{'|'.join('ABCDEFGHIJKL')}|\n{'|--' * 12}|\n|{'|'.join(WIDE)}|",
    "Babble": f"{'z' * 3000}\n\n??? note\n    Folded away.",
}
LISTS = """
[lists.spells]
name = "Spells"
from = ["spells"]
labels = ["Level"]

[lists.pebbles]
name = "Pebbles"
from = ["pebbles.md"]
labels = ["Weight"]
"""


@pytest.fixture(scope="module")
def grimoire(tmp_path_factory):
    folder = sites.without_pdfs(sites.starter(tmp_path_factory.mktemp("cards") / "book"))
    for level, (name, text) in enumerate(SPELLS.items(), 1):
        page = f"# {name}\n\n**Level:** {level}\n\n**School:** Fen\n\n{text}\n"
        sites.write(folder / f"docs/spells/{name.lower()}.md", page)
    pebbles = "".join(f"| Pebble {number} | {number} | Grey |\n" for number in range(401))
    table = f"| Name | Weight | Hue |\n|--|--|--|\n{pebbles}"
    sites.write(folder / "docs/pebbles.md", f"# Pebbles\n\n{table}")
    for name in ("spells", "pebbles"):
        sites.write(folder / f"docs/all-{name}.md", f'# All\n\n{{{{ entry_list("{name}") }}}}')
    with (folder / "rules/rulebook.toml").open("a", encoding="utf-8") as rules:
        rules.write(LISTS)
    sites.edit(folder / "mkdocs.yml", "board: true", "board: false")
    sites.run(folder, "build")
    with Host(folder / "site") as host:
        yield host


@pytest.mark.parametrize(("paper", "width", "across"), [("A4", 390, 3), ("Letter", 1280, 2)])
def test_every_word_is_on_a_card_of_its_entry(new_page, grimoire, paper, width, across):
    page = new_page(color_scheme="dark", viewport={"width": width, "height": 800})
    page.goto(f"{grimoire.url}all-spells/")
    for _ in range(2):  # downwards
        page.get_by_role("button", name="Level", exact=True).click()
    press_and_wait(page, "Print as cards")
    if across == 2:
        page.get_by_label("Large cards").check()
        expect(page.get_by_role("button", name="Print", exact=True)).to_be_enabled()
    cards = cards_in(page.pdf(format=paper), across)
    entries = {name: [card for card in cards if card.words[0] == name] for name in SPELLS}
    assert cards == [card for name in reversed(SPELLS) for card in entries[name]]
    for own in entries.values():
        for number, card in enumerate(own if own[1:] else [], 1):
            assert f"({number} of {len(own)})" in card.text
            assert card.text.endswith("Continues on the next card.") == (number < len(own))
    texts = {name: " ".join(card.text for card in own) for name, own in entries.items()}
    for name, words in {"Saga": SAGA, "Ritual": STEPS, "Augury": OMENS, "Survey": WIDE}.items():
        assert [word for word in texts[name].split() if word in words] == words
    assert texts["Ember"] == "Ember Level: 1 School: Fen Burns for 2d6 and glows."
    assert all(f"{at}. {step}" in texts["Ritual"] for at, step in enumerate(STEPS, 1))
    assert all("d60 Sign" in card.text for card in entries["Augury"])
    assert "L immeasurable11" in texts["Survey"]
    assert texts["Babble"].count("z") == 3000
    assert "Folded away." in texts["Babble"]
    assert len(entries["Middling"]) == 1 < len(entries["Saga"])
    assert 6.95 < entries["Saga"][0].smallest < entries["Ember"][0].smallest


def test_an_entry_that_cannot_be_fetched_is_named(page, grimoire):
    page.route("**/spells/saga/", lambda route: route.abort())
    page.goto(f"{grimoire.url}all-spells/")
    page.get_by_role("searchbox").fill("Saga")
    page.get_by_role("button", name="Print as cards").click()
    expect(page.get_by_role("alert")).to_contain_text("have no card: Saga.")
    expect(page.get_by_role("button", name="Print", exact=True)).to_be_disabled()
    page.keyboard.press("Escape")
    page.get_by_role("searchbox").fill("")
    press_and_wait(page, "Print as cards")
    assert cards_in(page.pdf(format="A4"))[-1].text.endswith("have no card: Saga.")


def test_too_many_entries_are_refused_until_the_list_is_filtered(page, grimoire):
    page.goto(f"{grimoire.url}all-pebbles/")
    page.get_by_role("button", name="Print as cards").dblclick()
    expect(page.get_by_role("alert")).to_contain_text("At most 400 entries")
    page.get_by_role("button", name="Close").click()
    page.get_by_role("searchbox").fill("Pebble 399")
    press_and_wait(page, "Print as cards")
    (card,) = cards_in(page.pdf(format="Letter"))
    assert card.text == "Pebble 399 Weight 399 Hue Grey"
