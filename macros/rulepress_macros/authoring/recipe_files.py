"""The rules and the page that are written round a recipe's mechanic."""

from collections.abc import Iterable, Mapping
from typing import Any

import tomlkit

from rulepress.files.shapes import USUAL_ATTRIBUTES
from rulepress.prose.moves import STAT
from rulepress_macros.authoring.recipes import RULEBOOK, Recipe

_SCHEMAS = {"rulebook.toml": "schemas/rulebook.json", "claims.toml": "schemas/claims.json"}
_ATTRIBUTES = "# The key is what class files and links use; the name is what readers see.\n"
_PHRASES = f"# Words of your pages that roll a mechanic. {STAT} is any attribute.\n"


def example_files(recipe: Recipe) -> dict[str, str]:
    """The rules and pages of a book that has none of its own, by their paths."""
    files = recipe.files
    if not recipe.is_game:
        phrases = recipe.phrases[:1]
        files[RULEBOOK] = rules_round(recipe, files[RULEBOOK], USUAL_ATTRIBUTES, phrases)
        examples = [phrase.replace(STAT, USUAL_ATTRIBUTES["str"]) for phrase in phrases]
        prose = "".join(f"Your own words roll it too, as in “{one}”.\n\n" for one in examples)
        title = f'{{{{ rule("{recipe.mechanic or recipe.name}.name") }}}}'
        files["docs/index.md"] = f"# {title}\n\n{prose}{_roll(recipe)}{_characters(recipe)}"
    return {path: with_heading(path, text) for path, text in files.items()}


def characters_page(recipe: Recipe) -> str:
    roll = f'\n## {{{{ rule("{recipe.mechanic}.name") }}}}\n\n{_roll(recipe)}'
    return f"# Characters\n\n{_panels(recipe)}{roll if recipe.mechanic else ''}".rstrip() + "\n"


def rules_round(
    recipe: Recipe, core: str, attributes: Mapping[str, str], phrases: Iterable[str]
) -> str:
    """`core`, with characters who can make its roll. Any scores or rolls of its own stand."""
    own = tomlkit.parse(core)
    parts = [_ATTRIBUTES + section("attributes", attributes)]
    if "scores" not in own:
        parts.append(section("scores", recipe.scores))
    parts.append(core.strip() + "\n")
    if recipe.mechanic and "rolls" not in own:
        title = own.unwrap()["mechanics"][recipe.mechanic]["name"].lower()
        rolls = {
            f"{key}_roll": {
                "name": f"{name} {title}",
                "mechanic": recipe.mechanic,
                "attribute": key,
            }
            for key, name in attributes.items()
        }
        parts.append(section("rolls", rolls))
    if tied := section("phrases", dict.fromkeys(phrases, recipe.mechanic)):
        parts.append(_PHRASES + tied)
    return "\n".join(filter(None, parts))


def with_heading(path: str, text: str) -> str:
    """A rules file begins with its schema, for editors, and its format."""
    if not path.endswith(".toml"):
        return text
    schema = _SCHEMAS.get(path.removeprefix("rules/"), "../schemas/class.json")
    return f"#:schema {schema}\n" + (text if text.startswith("format") else f"format = 1\n\n{text}")


def section(name: str, values: Mapping[str, Any]) -> str:
    """A table of TOML with a line for each value, or nothing if there is none."""
    lines = (f"{tomlkit.key(key).as_string()} = {_inline(one)}\n" for key, one in values.items())
    return f"[{name}]\n{''.join(lines)}" if values else ""


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_inline(one)}' for key, one in value.items())} }}"
    return str(tomlkit.item(value).as_string())


def _roll(recipe: Recipe) -> str:
    macros = ("roller", "odds_table") if recipe.mechanic else ()
    return "".join(f'{{{{ {macro}("{recipe.mechanic}") }}}}\n\n' for macro in macros)


def _characters(recipe: Recipe) -> str:
    return f"## Characters\n\n{_panels(recipe)}"


def _panels(recipe: Recipe) -> str:
    macros = ("character_panel", "advancement_table", "task_table")
    calls = [f'{macro}("{key}")' for key in recipe.classes for macro in macros]
    return "\n".join(
        f"{{{{ {call} }}}}\n" for call in calls or ("character_panel()", "task_table()")
    )
