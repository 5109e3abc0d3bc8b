"""Every released macro, called from a page by position and by name, with and without defaults."""

from dataclasses import dataclass, field

import pytest

from tests.released.copies import burglar_site
from tests.support.reading import article, squeezed

CLASS = {"key": "burglar"}
ROUNDING = {"places": 0, "exact": False}


@dataclass
class Call:
    macro: str
    arguments: dict
    shows: str
    defaults: dict = field(default_factory=dict)
    """The arguments that follow, with the values that leaving them out means."""
    unnamed: tuple = ()
    named: dict = field(default_factory=dict)

    def spellings(self):
        everything = self.arguments | self.defaults
        forms = [([*self.arguments.values()], {}), ([], everything)]
        if not self.unnamed:
            forms.append(([*everything.values()], {}))
        return list(dict.fromkeys(self.spelled(*form) for form in forms))

    def spelled(self, by_position, by_name):
        parts = [repr(value) for value in (*self.unnamed, *by_position)]
        parts += [f"{name}={value!r}" for name, value in (by_name | self.named).items()]
        return f"{{{{ {self.macro}({', '.join(parts)}) }}}}"


CALLS = [
    Call("rule", {"key": "pool.difficulties"}, "4, 5 and 6", {"conjunction": "and"}),
    Call("rule", {"key": "pool.difficulties", "conjunction": "or"}, "4, 5 or 6"),
    Call("rule", {"key": "burglar.abilities.stealth.tasks.open.modifier"}, "−6"),
    Call("rule", {"key": "figures.example_award"}, "100"),
    Call("signed", {"value": 4}, "+4"),
    Call("dice", {"expression": "2d6+1"}, "2d6+1"),
    Call("chance", {"expression": "3d6>=10"}, "63%", ROUNDING),
    Call("chance", {"expression": "3d6>=10", "places": 1}, "62.5%"),
    Call("chance", {"expression": "3d6>=10", "places": 0, "exact": True}, "5/8"),
    Call("mean", {"expression": "4d6kh3"}, "12.24", {"places": 2}),
    Call(
        "mechanic_chance",
        {"mechanic": "ability_roll"},
        "63%",
        {"outcome": "success", **ROUNDING, "alternative_dice": False},
    ),
    *(
        Call(
            "mechanic_chance",
            {"mechanic": mechanic, "outcome": outcome, "places": 0, "exact": True},
            chance,
            named=inputs,
        )
        for mechanic, outcome, inputs, chance in [
            ("ability_roll", "failure", {"score": 10, "bonus": 4, "modifier": 0}, "5/108"),
            ("ability_roll", "critical_success", {"score": 12}, "1/216"),
            ("ability_roll", "critical_failure", {"score": 3}, "35/216"),
            ("ability_roll", "success", {"alternative_dice": True}, "11/20"),
            ("d100_under", "success", {"score": 13}, "13/20"),
            ("pool", "botch", {"skilled": True}, "1/36"),
            ("pool", "plain_failure", {"difficulty": 5, "skilled": True}, "5/12"),
            ("pool", "one_success", {"difficulty": 5, "skilled": True, "bonus": True}, "4/9"),
            ("pool", "extra_successes", {"difficulty": 5, "skilled": True, "bonus": True}, "7/27"),
            ("saving_roll", "success", {"score": 18, "level": 2}, "215/324"),
        ]
    ),
    Call(
        "task_chance",
        CLASS | {"task": "stealth.open"},
        "50%",
        {"level": None, "score": None, "alternative_dice": False, **ROUNDING},
    ),
    Call("task_chance", CLASS | {"task": "climbing.rope", "level": 5, "score": 12}, "84%"),
    Call("level_value", CLASS | {"column": "save", "level": 7}, "9"),
    Call("level_value", CLASS | {"column": "xp", "level": 13}, "492,000"),
    Call("level_value", CLASS | {"column": "hit_dice", "level": 4}, "4d6−4"),
    Call("sample", CLASS, "level 3 Burglar"),
    Call("swap_effect", {"mechanic": "ability_roll"}, "d20 helps from 0 to 8"),
    Call("dice_box", {}, "Roll", {"expression": ""}),
    Call("odds_lab", {}, "At least", unnamed=("3d6", "d20")),
    Call("distribution_table", {}, "16.67%", {"view": "exactly", "exact": False}, ("2d6", "d12")),
    Call("distribution_table", {}, "7/12", {}, ("2d6",), {"view": "at_least", "exact": True}),
    Call("distribution_table", {}, "8.33%", {}, ("2d6",), {"view": "at_most"}),
    Call("distribution_chart", {}, "d12", {"view": "exactly"}, ("2d6", "d12")),
    Call("roller", {"mechanic": "ability_roll"}, "84%", named={"score": 12}),
    Call("odds_table", {"mechanic": "pool"}, "88% 70% 42%"),
    Call("criticals_table", {"mechanic": "ability_roll"}, "ritical"),
    Call("successes_table", {"mechanic": "pool"}, "44"),
    Call("pool_chart", {"mechanic": "pool"}, "otch"),
    Call("background_counter", {}, "Background"),
    Call("comparison_table", {}, "Saving roll"),
    Call("comparison_chart", {}, "Saving roll"),
    Call("class_summary", CLASS, "Dexterity 13 or more earns +15% XP"),
    Call("features", CLASS, "may found a guild"),
    Call("character_panel", CLASS, "Play view"),
    Call("advancement_table", CLASS, "8 117,000 8d6−8 8"),
    Call("bonus_table", CLASS, "7 +4 +4 +6 +4 +6"),
    Call("bonus_chart", CLASS, "Stealth"),
    Call("task_table", CLASS, "Climb with a rope", {"ability": None}),
    Call("task_table", CLASS | {"ability": "stealth"}, "lit or open area"),
    Call("modifier_table", CLASS, "Climb a sheer face"),
    Call("sample_roll", CLASS | {"task": "climbing.rope"}, "91%"),
    Call("success_table", CLASS | {"ability": "stealth"}, "50 63 74"),
    Call("success_chart", CLASS, "Climbing", {"ability": None}),
    Call("heat_map", CLASS | {"task": "stealth.open"}, "Stealth"),
    Call("opposed_table", CLASS, "atcher"),
    Call("opposed_roller", CLASS, "atcher"),
    Call("claims_table", {}, "mostly succeeds"),
    Call("errata", {}, "A target of 21 would give the intended 50%."),
    Call("downloads", {}, "without PDFs"),
    Call("party_roster", {}, "Print the party roster"),
]
FILTERED = "{{ (rule('ability_roll.target') - 22) | signed }}"


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    """The text that each spelling gives, without spaces. Rules keep them apart on the page."""
    spellings = [FILTERED, *(one for call in CALLS for one in call.spellings())]
    page = "# Burglar\n\n" + "".join(f"---\n\n{one}\n\n" for one in spellings) + "---\n"
    site = burglar_site(tmp_path_factory.mktemp("macros"), page)
    texts = []
    for part in article(site, "burglar").find_all(recursive=False):
        if part.name == "hr":
            texts.append("")
        elif texts:
            labels = [one["aria-label"] for one in part.select("[aria-label]")]
            texts[-1] += squeezed("".join([part.get_text(), *labels]))
    return dict(zip(spellings, texts[:-1], strict=True))


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.macro)
def test_a_macro_keeps_its_arguments_and_defaults(shown, call):
    first, *others = (shown[spelling] for spelling in call.spellings())
    assert squeezed(call.shows) in first
    assert others == [first] * len(others)


def test_a_rule_does_arithmetic_and_signed_is_a_filter(shown):
    assert shown[FILTERED] == "−2"
