from rulepress.files import load_rulebook
from tests.support import sites
from tests.support.spreadsheets import add, contents


def test_the_example_goes_whole_and_the_book_still_builds(starter):
    add(sites.without_pdfs(starter), "Level,XP\n1,0\n")
    sites.edit(starter / "docs/scout.md", "## Advancement", "My prose.\n\n## Advancement")
    sites.write(
        starter / "docs/more/links.md", "See [the Scout](../scout.md#rolls) or [[scout]].\n"
    )
    with (starter / "rules/claims.toml").open("a", encoding="utf-8") as claims:
        claims.write(
            '\n[[claims]]\nsays = "A"\nclass = "scout"\ncolumn = "xp"\nlevel = 1\nvalue = 0\n'
        )
    others = '[A][s], [b](/scout), <a href="../scout.md#rolls">c</a>.\n\n[s]: ../scout.md\n'
    sites.write(starter / "docs/more/others.md", others)
    before = contents(starter)
    assert "Would delete" in sites.run(starter, "remove", "Scout", "--dry-run")
    assert contents(starter) == before

    sites.run(starter, "remove", "Scout")
    after = contents(starter)
    assert list(load_rulebook(starter / "rules").classes) == ["cutpurse"]
    assert after["docs/more/links.md"].strip() == b"See the Scout or scout."
    assert after["docs/more/others.md"].strip() == b"A, b, c."
    changed = [name for name in before if after.get(name) != before[name]]
    assert "docs/scout.md" in changed
    assert all(after[f".removed/scout/{name}"] == before[name] for name in changed)
    assert "No problems" in sites.run(starter, "check")


def test_a_book_with_no_class_left_builds(starter):
    sites.run(starter, "remove", "scout")
    assert not any(b"scout" in text.lower() for text in contents(starter / "docs").values() if text)
    assert "No problems" in sites.run(starter, "check")


def test_a_sentence_that_needs_the_class_stops_it(starter):
    sites.write(starter / "docs/lore.md", '# Lore\n\nThe {{ rule("scout.name") }} came first.\n')
    before = contents(starter)
    assert "lore.md: line 3" in sites.run(starter, "remove", "scout", status=1)
    assert "Did you mean “scout”" in sites.run(starter, "remove", "scuot", status=1)
    assert contents(starter) == before
