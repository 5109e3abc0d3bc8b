import pytest

from tests.support import sites
from tests.support.reading import article, words

MISTAKES = {
    '{{ advancement_tabel("scout") }}': "Did you mean “advancement_table”",
    '{{ advancement_table("scuot") }}': "Did you mean “scout”",
    "{{ advancement_table(scout) }}": 'Text needs "quotes"',
    "{{ advancement_table() }}": "It takes: key",
    "{{ dice(3) }}": 'must be text in "quotes"',
    '{{ chance("3d6") }}': "has no comparison",
    '{{ rule("task_roll.traget") }}': "Did you mean “target”",
    '{{ roller("task_roll", score=99) }}': "from 3 to 18",
    '{{ successes_table("task_roll") }}': "will not do",
    "{{ typo }}": "no macro or variable “typo”",
    "{{ 1 / 0 }}": "division by zero",
    '{{ dice("d6" }}': "close every",
    "{{ chance(2d6>=7) }}": 'straight "quotes"',
    "{{ dice }}": "needs brackets",
}


def test_every_mistake_fails_the_build_with_its_page_line_and_fix(starter):
    for number, mistake in enumerate(MISTAKES):
        sites.write(
            starter / "docs" / f"page{number}.md", f"---\ntitle: Page\n---\n\n# Page\n\n{mistake}\n"
        )
    lines = sites.run(starter, "build", status=1).splitlines()
    for number, advice in enumerate(MISTAKES.values()):
        (line,) = [line for line in lines if f"page{number}.md: line 7: " in line]
        assert advice in line
    assert not list((starter / "site").rglob("*.html"))


@pytest.mark.parametrize("command", ["check", "build"])
def test_a_false_claim_and_a_bad_page_are_reported_together(starter, command):
    sites.edit(starter / "rules" / "claims.toml", "45%", "50%")
    sites.write(starter / "docs" / "bad.md", "{{ dise('d6') }}\n\n{{ dice('d0') }}")
    sites.edit(starter / "rules" / "classes" / "scout.toml", "requires", "requirs")
    (starter / "docs" / "old.md").write_bytes("café".encode("cp1252"))
    output = sites.run(starter, command, status=1)
    assert "5 problems" in output
    assert "stated as 50% and is 45% (9/20)" in output


def test_serve_follows_edits_survives_mistakes_and_prints_on_request(starter):
    rulebook, home = starter / "rules" / "rulebook.toml", starter / "docs" / "index.md"
    sites.edit(rulebook, "target = 22", "traget = 22")
    with sites.serving(starter) as address:
        sites.wait_for(address, "Did you mean “target”")
        sites.edit(rulebook, "traget = 22", "target = 23")
        sites.wait_for(address, "A total of 23 or more")
        sites.edit(home, "dice_box", "dice_bocks")
        sites.wait_for(address, "Did you mean “dice_box”")
        sites.edit(home, "dice_bocks", "dice_box")
        sites.wait_for(address, "A total of 23 or more")
        assert sites.fetch(f"{address}print/booklet-a4.pdf").startswith(b"%PDF")
        assert b"unregister" in sites.fetch(f"{address}service-worker.js")
    assert "Traceback" not in (starter / "serve.log").read_text(encoding="utf-8")


def test_one_macro_can_feed_another_by_position_or_by_name(starter):
    sites.edit(sites.without_pdfs(starter) / "rules" / "rulebook.toml", '"2d10"', '"2d10!"')
    (starter / "rules" / "claims.toml").unlink()
    calls = '{{ dice(rule("task_roll.dice")) }} {{ dice(expression=rule("task_roll.dice")) }}'
    sites.write(starter / "docs" / "index.md", calls)
    sites.run(starter, "build")
    assert [words(one) for one in article(starter / "site", "").select("p button")] == ["2d10!"] * 2
