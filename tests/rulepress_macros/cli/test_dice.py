"""From an import to the buttons, `rulepress dice` and `check`."""

import json

import pytest

from tests.support import reading, sites

MARSH = """# Marsh

## Bog newt

**Hit Points** 9 (2d8)

### Actions

***Bite.*** *Melee Weapon Attack:* **+4** to hit. *Hit:* 5 (1d6+2) damage
plus 3 (1d6) poison damage, and the target is sick for 1d4 days.

## Reed cat

Claws +7 vs. AC, d6+d6. It hoards 1d4+1 x 10 gp.
"""


def imported(tmp_path, text):
    sites.write(tmp_path / "notes/index.md", "# Home\n")
    sites.write(tmp_path / "notes/marsh.md", text)
    said = sites.run(tmp_path, "new", "book", "--from", "notes")
    sites.without_pdfs(tmp_path / "book")
    return tmp_path / "book", said


def listed(book):
    return json.loads(sites.run(book, "dice", "--json"))


def page(book):
    sites.run(book, "build")
    return reading.article(book / "site", "marsh")


def test_an_import_writes_attacks_down_and_asks_about_the_rest(tmp_path):
    book, said = imported(tmp_path, MARSH)
    found = listed(book)
    assert [tuple(one.values())[:5] for one in found["dice"] if one["text"][0] == "+"] == [
        ("marsh.md", 9, "+4 to hit", "d20+4", "Bog newt: Bite"),
        ("marsh.md", 14, "+7 vs. AC", "d20+7", "Reed cat: Claws"),
    ]
    assert [one["line"] for one in found["dice"] if one["text"] == "1d6"] == [10]
    assert [one["text"] for one in found["in_doubt"]] == ["d6+d6", "1d4+1 x 10"]
    answer = '"dX+dX" = "max(dX,dX)"'
    assert answer in said.partition("Needs attention")[2]
    assert answer in sites.run(book, "dice")

    sites.edit(book / "rules/rulebook.toml", "[dice_forms]\n", f"[dice_forms]\n{answer}\n")
    assert [one["dice"] for one in listed(book)["dice"] if "+d" in one["text"]] == ["max(d6,d6)"]


def test_buttons_hold_whole_phrases_and_an_attack_has_its_damage(tmp_path):
    article = page(imported(tmp_path, MARSH)[0])
    requests = {one.text: json.loads(one["data-roll"]) for one in article.select("[data-roll]")}
    damage = [(one["dice"], one["title"]) for one in requests["+4 to hit"]["damage"]]
    assert damage == [("1d6+2", "Bog newt: Bite"), ("1d6", "Bog newt: Bite")]
    assert requests["+4 to hit"]["damage"][1]["written"] == "1d6 poison"
    assert requests["d6+d6"]["action"] == "roll_apart"
    assert not any("1d4+1" in text for text in requests)
    assert "Attack: +4 to hit. Hit: 5 (1d6+2) damage" in reading.words(article)


def test_a_wording_that_no_language_has_is_offered_and_not_guessed(tmp_path):
    book, said = imported(tmp_path, "# Marsh\n\n" + "Bite +2 strike, 1d6.\n\n" * 3)
    assert '[dice_forms] "+N strike" = "d20+N"' in " ".join(said.split())
    assert {one["text"] for one in listed(book)["dice"]} == {"1d6"}


def test_a_form_that_no_page_has_is_reported(tmp_path):
    book, _ = imported(tmp_path, MARSH)
    assert "No problems found" in sites.run(book, "check")
    sites.edit(book / "rules/rulebook.toml", "vs. AC", "vs. PD")
    assert "dice_forms.+N vs. PD: No page has this form" in sites.run(book, "check", status=1)
    sites.edit(book / "mkdocs.yml", "careful_reading: true", "careful_reading: false")
    assert "No page has this form" in sites.run(book, "check")


def test_a_comment_writes_no_rule(tmp_path):
    book, _ = imported(tmp_path, "# Marsh\n\n<!-- Bite +9 vs. Fortitude -->\n")
    assert "Fortitude" not in (book / "rules/rulebook.toml").read_text(encoding="utf-8")


def test_a_phrase_may_wrap_or_be_kept_from_wrapping(tmp_path):
    text = "# Marsh\n\nFlees on 1 or 2 on\na d6, for d4-1\xa0(min\n1). It gains\n+1 to hit.\n"
    found = listed(imported(tmp_path, f"{text}\nBite +2 to hit.")[0])["dice"]
    assert [one["dice"] for one in found] == ["1-2 on d6", "d4-1 (min 1)", "d20+2"]


def test_lines_are_found_in_a_book_that_mkdocs_reads(tmp_path):
    book, _ = imported(tmp_path, "# Marsh\n\nSome 1d6 eels.\n\nThen\n1d6 more.\n")
    sites.edit(book / "mkdocs.yml", "markdown: github", "markdown: mkdocs")
    assert [one["line"] for one in listed(book)["dice"]] == [3, 6]


def test_a_wrong_average_is_reported_until_an_erratum_records_it(tmp_path):
    book, _ = imported(tmp_path, "# Marsh\n\n- Bite 4 (1d4+1)\n- Harpoon 11 (2d6+3) damage\n")
    said = sites.run(book, "check", status=1)
    assert "marsh.md: line 4: “11 (2d6+3)” has dice that average 10." in said
    assert "1 problem" in said

    sites.edit(book / "docs/marsh.md", "- Bite", "<!-- erratum 11: As <first> printed. -->\n- Bite")
    assert "No problems found" in sites.run(book, "check")
    assert "Erratum: As <first> printed." in reading.words(page(book))

    sites.edit(book / "docs/marsh.md", "(2d6+3)", "(2d6+4)")
    assert "where nothing is wrong" in sites.run(book, "check", status=1)


@pytest.mark.parametrize(
    "text",
    [
        "3 (1d4+1), HD 3 (3d8), STR 12 (3d6), on 5 or 6 (1d6), 40 (1d6)",
        "Wolves 2 (2d6), rats 5 (3d6), bats 1 (1d10), eels 5 (2d6), owls 1 (1d4)",
    ],
)
def test_a_number_that_is_no_average_is_no_slip(tmp_path, text):
    assert "No problems found" in sites.run(imported(tmp_path, f"# Marsh\n\n{text}\n")[0], "check")
