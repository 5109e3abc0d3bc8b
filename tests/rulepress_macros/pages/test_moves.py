"""A book's phrases, as its pages and its checks take them."""

from tests.support import moves, sites
from tests.support.reading import article


def test_a_phrase_rolls_with_no_option_and_an_idle_one_is_reported(tmp_path):
    page = "# STR save\n\nRoll +edge for 1d6 coins, or make a **WIL** save, not a `STR save`.\n"
    moves.write(tmp_path, {"index.md": page}, up_to="DC N STAT test")
    said = " ".join(sites.run(tmp_path, "build").split())
    assert said.count("This phrase rolls on no page.") == 1
    assert "phrases.save STAT" in said
    buttons = article(tmp_path / "site", "").select("[data-roll]")
    assert [one["aria-label"] for one in buttons] == ["Roll +edge", "Roll WIL save"]
