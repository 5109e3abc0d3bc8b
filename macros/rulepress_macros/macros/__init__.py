"""The macros that pages call. Each takes the site first; docs/authors/macros.md lists them."""

from collections.abc import Callable

from rulepress_macros.macros import claims, classes, dice, lists, mechanics, paper, tables, values

MACROS: dict[str, Callable[..., object]] = {
    name: getattr(module, name)
    for module in (values, dice, mechanics, classes, claims, paper, tables, lists)
    for name in module.__all__
}
