import re

import pytest

from tests.support import sites
from tests.support.reading import article, rows, table_called, words


def test_the_burglars_tables_are_the_published_ones(site, expected):
    page = article(site, "burglar")
    advancement, bonuses = (
        rows(table_called(page, name)) for name in ("advancement", "class bonuses")
    )
    for row, levels, gains in zip(
        expected["burglar_levels"][:12], advancement[:12], bonuses[:12], strict=True
    ):
        level, xp, hit_dice, save, *abilities = row.values()
        assert levels == [str(level), f"{xp:,}", hit_dice.replace("-", "−"), str(save)]
        assert gains[1:] == [f"+{bonus}" for bonus in abilities]
    assert advancement[12] == ["13+", "+75,000 a level", "+1 hp a level", "6"]
    assert bonuses[12] == [
        "13+",
        *["+2 per 3 levels"] * 2,
        "+1 a level",
        "+2 per 3 levels",
        "+1 a level",
    ]
    assert len(page.select("tr[data-check]")) == 20


def test_the_pools_published_odds(site):
    page = article(site, "d6-pool")
    assert [row[1:4] for row in rows(table_called(page, "chance of success"))] == [
        ["50%", "33%", "17%"],
        ["75%", "56%", "31%"],
        ["88%", "70%", "42%"],
    ]
    # 7/27, 4/9, 8/27 less 1/216, and 1/216.
    assert [row[-1] for row in rows(page.select_one("table:not([class])"))] == [
        "25.9%",
        "44.4%",
        "29.2%",
        "0.5%",
    ]


def test_the_odds_page(site):
    page = article(site, "odds")
    assert "d20 helps from 0 to 8, changes nothing at 9 and hurts from 10 to 18" in words(page)
    at_score_ten = {row[0]: row[8] for row in rows(table_called(page, "ordinary task"))}
    assert list(at_score_ten.values()) == ["63", "55", "56", "50", "50", "50", "26"]
    assert rows(table_called(page, "Stealth: chance"))[1][9:11] == [
        "50",
        "63",
    ]  # level 1, −2, scores 11 and 12


def test_the_rulings_page(site):
    text = words(article(site, "rulings"))
    assert "A target of 21 would give the intended 50%." in text
    assert "100 earns 115, and 10 earns 11" in text


@pytest.mark.parametrize(
    ("page", "count"), [("burglar", 1), ("ability-roll", 1), ("d6-pool", 1), ("odds", 3)]
)
def test_charts_are_inline_themed_and_described(site, page, count):
    pictures = article(site, page).select(".rp-picture")
    assert len(pictures) == count
    for picture in pictures:
        assert re.search(r"\d", picture["aria-label"])
        assert "var(--rp-ink)" in str(picture.svg)
        assert not re.search(r"(fill|stroke): #|<style", str(picture.svg))


def test_changing_the_target_changes_every_kind_of_figure(site, tmp_path):
    folder = sites.without_pdfs(sites.bundled_copy(tmp_path))
    sites.edit(folder / "rules" / "rulebook.toml", "target = 20", "target = 21")
    sites.run(folder, "build", "--strict")
    changed = folder / "site"
    for page in ("burglar", "ability-roll", "gm-screen"):
        assert "21 or more succeeds" in words(article(changed, page))
        assert "20 or more" not in words(article(changed, page))
    assert "ordinary task succeeds 50% of the time" in words(article(changed, "ability-roll"))
    assert "38% Needs 12+" in words(article(changed, ""))
    for before, after in zip(
        *(article(one, "odds").select("svg") for one in (site, changed)), strict=True
    ):
        assert str(before) != str(after)
    assert rows(article(changed, "rulings").table) == rows(article(site, "rulings").table)


def test_an_awkward_name_stays_text(homebrew):
    page = article(homebrew, "cutpurse")
    assert words(page.h1) == sites.AWKWARD
    assert f"{sites.AWKWARD}: success by level" in words(page.figcaption)
    assert f"level 1 {sites.AWKWARD}" in words(page)
    html = (homebrew / "cutpurse" / "index.html").read_text(encoding="utf-8")
    assert "<b>" not in html
    assert "<em>x" not in html


def test_spell_slots_share_a_header(homebrew):
    groups = article(homebrew, "hedge-witch").select(".rp-group")
    assert [(words(one), one["colspan"]) for one in groups] == [
        ("Spells", "3"),
        ("Saving throws", "2"),
    ]
