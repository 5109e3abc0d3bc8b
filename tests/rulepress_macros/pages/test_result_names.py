"""Which entry a result means, where it does not give the very name."""

import pytest

from tests.support import previews, sites
from tests.support.reading import article

SCORES = "**AC** 7 [12]\n\n**HD** 2\n\n**Morale** 8\n\n"
SPELL = "**Cleric** 1 **Mage** 2 **Druid** 3\n\n**Range** 60 feet\n\n**Duration** 1 hour\n\n"
BEASTS = "# Beasts\n\n" + "".join(
    f"{heading}\n\n{SCORES * (heading != '## Bear')}"
    for heading in (
        "## Thoul (Troll)",
        "## Giant Rat",
        "## Bear",
        "### Black Bear",
        "### Cave Bear",
    )
)
GERMAN = "Der Wald ist dunkel und die Wege sind nicht sicher, wenn man mit dem Pferd reist. " * 9
RESULTS = {
    "english": {
        "A thoul": ["thoul-troll"],
        "Rat, giant (1d6)": ["giant-rat"],
        "A rat, giant bats": [],
        "Bear, Cave": ["cave-bear"],
        "Bear": ["bear"],
        "They bear gifts": [],
        "A light rain": [],
    },
    "german": {
        "Ein fernes Licht im Wald": [],
        "Licht": ["licht"],
        "Ein Haus ohne Licht": [],
        "Thoul (hungrig)": ["thoul-troll"],
    },
}


@pytest.mark.parametrize("language", RESULTS)
def test_a_result_links_only_what_it_surely_means(tmp_path, language):
    results = RESULTS[language]
    rows = "".join(f"| {at} | {text} |\n" for at, text in enumerate(results, 1))
    prose = GERMAN * (language == "german")
    pages = {
        "index.md": f"# Road\n\n{prose}\n\n| d{len(results)} | Result |\n|--|--|\n{rows}",
        "beasts.md": BEASTS,
        "spells.md": f"# Spells\n\n## Light\n\n{SPELL}## Licht\n\n{SPELL}",
    }
    sites.run(previews.write(tmp_path, pages, "spells.md#none"), "build")
    found = [
        [link["href"].partition("#")[2] for link in row.select("a")]
        for row in article(tmp_path / "site", "").select("tbody tr")
    ]
    assert dict(zip(results, found, strict=True)) == results
