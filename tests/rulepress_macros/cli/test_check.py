from tests.support import sites


def test_errors_come_first_repeats_are_grouped_and_counts_come_last(starter):
    links = "\n".join(f"[spell](spell{number}.md)" for number in range(40))
    sites.write(starter / "docs" / "a.md", f"{links}\n\n+--+\n\n[again](gone.md)")
    sites.write(starter / "docs" / "z.md", "[b](gone.md)\n\n{{ dise('d6') }}")
    lines = sites.run(starter, "check", status=1).splitlines()
    assert lines[0] == "Errors:"
    assert "z.md: line 3: There is no macro or variable “dise”" in lines[1]
    assert "  42 of one kind:" in lines
    assert lines.count("    Correct the link, or add the file to docs.") == 1
    assert "      and 40 more, at line 2-40, 44" in lines
    assert lines[-1] == "44 problems in 2 files: 1 error, 43 warnings."
    assert len(lines) < 20
    assert "line 39: The link to “spell38.md”" in sites.run(starter, "check", "--all", status=1)


def test_a_warning_fails_check_and_strict_but_not_a_plain_build(starter):
    sites.write(sites.without_pdfs(starter) / "docs" / "a.md", "# A\n\n[[Nowhere]]")
    for command, status in (("check", 1), ("build --strict", 1), ("build", 0)):
        assert "a.md: line 3: The link" in sites.run(starter, *command.split(), status=status)


def test_the_dead_links_of_an_older_book_gain_their_lines(starter):
    sites.edit(sites.without_pdfs(starter) / "mkdocs.yml", "      markdown: github\n", "")
    sites.write(starter / "docs" / "a.md", "# A\n\n[gone](gone.md)")
    assert "a.md: line 3: It has a link 'gone.md'" in sites.run(starter, "check", status=1)


def test_a_slip_in_the_settings_is_an_error(starter):
    sites.edit(starter / "mkdocs.yml", "markdown: github", "markdown: gitbub")
    lines = sites.run(starter, "check", status=1).splitlines()
    assert "gitbub" in lines[1]
    assert lines[-1] == "1 problem: 1 error, 0 warnings."
