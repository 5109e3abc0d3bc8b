"""What a dead link may have meant."""

from rulepress_macros.pages.targets import Targets


def test_names_are_suggested_only_until_the_comparisons_run_out(monkeypatch):
    monkeypatch.setattr("rulepress_macros.pages.targets._MOST_COMPARISONS", 2)
    targets = Targets({"marshes.md": "marshes/", "weather.md": "weather/"})
    meant = [targets.nearest(name) for name in ("marshs.md", "weathr.md", "marshs.md")]
    assert meant == ["marshes.md", None, "marshes.md"]
