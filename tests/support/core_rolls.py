"""The recipes for core rolls, as one folder of rules."""

from rulepress_macros.authoring.recipe_files import with_heading
from rulepress_macros.authoring.recipes import recipes
from tests.support import sites


def write_rules(book):
    """Parts with one path make one file, in which a lookup that two share is written once."""
    files = {}
    for recipe in recipes().values():
        for name, text in () if recipe.is_game else recipe.files.items():
            files.setdefault(name, []).extend(text.strip().split("\n\n"))
    for name, parts in files.items():
        sites.write(book / name, with_heading(name, "\n\n".join(dict.fromkeys(parts)) + "\n"))
    return book / "rules"
