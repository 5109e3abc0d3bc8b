"""Turns a mistake in a page into a problem with a file, a line and a fix.

Left alone, mkdocs-macros publishes a traceback as the page, or exits and takes `serve` with it.
"""

import html
import inspect
import re
import traceback
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

from jinja2 import BaseLoader, Environment, TemplateSyntaxError, Undefined

from rulepress.diagnostics import Diagnostic, Weight
from rulepress.errors import RulepressError, excerpt, nearest
from rulepress_macros.pages.privacy import private_mark
from rulepress_macros.pages.reading import brew_marks
from rulepress_macros.pages.reading.code import without_code
from rulepress_macros.site import OpenPage, Site

_UNCALLED = re.compile(r"<function rulepress\.(\w+) at")
_SYNTAX_ADVICE = (
    'Put dice and names in straight "quotes", and close every {{ with }}. '
    "To show braces as they are, wrap them in {% raw %} and {% endraw %}."
)
_KINDS = {str: 'text in "quotes"', bool: "true or false"}


def guarded_macro(site: Site, macro: Callable[..., object]) -> Callable[..., object]:
    signature = inspect.signature(macro)

    def call(*arguments: object, **named: object) -> object:
        try:
            plain = [_unescaped(one) for one in arguments]
            named = {name: _unescaped(one) for name, one in named.items()}
            _check_arguments(signature, plain, named)
            return macro(site, *plain, **named)
        except RulepressError as error:
            _report(site, _calling_line(), f"{macro.__name__}(): {error}")
        return _carry_on()

    call.__qualname__ = f"rulepress.{macro.__name__}"  # what _UNCALLED looks for
    return call


def postponed(site: Site, draw: Callable[[], str]) -> Callable[[], str]:
    """Work that a macro leaves until later, whose mistakes still get its page and line."""
    page, line = site.page, _calling_line()

    def call() -> str:
        try:
            return draw()
        except RulepressError as error:
            site.diagnostics.add(_mistake(page, line, str(error)))
        return ""

    return call


def _unescaped(argument: object) -> object:
    """One macro's result, escaped for the page, may be another's argument."""
    return html.unescape(argument) if isinstance(argument, str) else argument


def _carry_on(*_arguments: object, **_named: object) -> int:
    """Stands in for what failed, so that one run finds every mistake in the page."""
    return 0


class _PublicText(BaseLoader):
    """What `{% include %}` brings into a page."""

    def __init__(self, files: BaseLoader) -> None:
        self._files = files

    def get_source(self, environment: Environment, template: str) -> Any:
        text, *rest = self._files.get_source(environment, template)
        if private_mark(text):
            raise RulepressError(f"{template} is private, so no page may include it")
        return text, *rest


def guard_pages(site: Site, environment: Environment) -> None:
    environment.loader = environment.loader and _PublicText(environment.loader)
    compile_page = environment.from_string
    marks = [
        getattr(environment, f"{kind}_start_string") for kind in ("block", "variable", "comment")
    ]

    def render(markdown: str, /, **variables: Any) -> str:
        if not any(mark in markdown for mark in marks):
            return markdown
        try:
            output = compile_page(markdown).render(variables)
        except TemplateSyntaxError as error:
            advice = f"{str(error.message).rstrip('.')}. {_SYNTAX_ADVICE}"
            if brew_marks.MARKUP.search(without_code(markdown)):
                advice = f"{brew_marks.WHAT} {brew_marks.FIX}"
            _report(site, error.lineno, advice)
            return ""
        except Exception as error:  # a page can run any code, so anything can go wrong
            frames = traceback.extract_tb(error.__traceback__)
            line = next((one.lineno for one in frames if one.filename == "<template>"), None) or 1
            unknown = re.match(r"'(\w+)' is undefined", str(error))
            if unknown is None or unknown[1] in variables:
                _report(
                    site, line, f"{str(error).rstrip('.')}. Correct the macro call on this line."
                )
                return ""
            meant = nearest(unknown[1], environment.globals, cutoff=0.75)
            advice = f"Did you mean “{meant}”?" if meant else 'Text needs "quotes".'
            _report(site, line, f"There is no macro or variable “{unknown[1]}”. {advice}")
            return render(markdown, **variables, **{unknown[1]: _carry_on})
        for name in _UNCALLED.findall(output):
            use = re.search(rf"\{{\{{\s*{name}\b(?!\s*\()", markdown)
            line = markdown.count("\n", 0, use.start() if use else 0) + 1
            _report(site, line, f"{name} needs brackets after it, as in {name}(…).")
        return output

    vars(environment)["from_string"] = lambda markdown: SimpleNamespace(
        render=partial(render, markdown)
    )


def _check_arguments(
    signature: inspect.Signature, arguments: list[object], named: dict[str, object]
) -> None:
    for value in (*arguments, *named.values()):
        if isinstance(value, Undefined):
            str(value)  # raises the error that names the missing variable
    try:
        bound = signature.bind(None, *arguments, **named)
    except TypeError as error:
        takes = ", ".join(list(signature.parameters)[1:]) or "nothing"
        raise RulepressError(f"{error}. It takes: {takes}.") from None
    for name, value in list(bound.arguments.items())[1:]:
        parameter = signature.parameters[name]
        if parameter.kind is parameter.VAR_KEYWORD:
            continue  # a mechanic checks its own inputs
        for one in value if parameter.kind is parameter.VAR_POSITIONAL else [value]:
            if not isinstance(one, parameter.annotation):
                kind = _KINDS.get(parameter.annotation) or (
                    _KINDS[str] if isinstance("", parameter.annotation) else "a whole number"
                )
                raise RulepressError(f"{name} must be {kind}, not {excerpt(one)}.")


def _calling_line() -> int:
    for frame, line in traceback.walk_stack(None):
        if template := frame.f_globals.get("__jinja_template__"):
            return int(template.get_corresponding_lineno(line))
    return 1


def _mistake(page: OpenPage, line: int, advice: str) -> Diagnostic:
    return Diagnostic(line + page.lines_of_front_matter, advice, "", Weight.ERROR, page.file)


def _report(site: Site, line: int, advice: str) -> None:
    mistake = _mistake(site.page, line, advice)
    # A second fault on a line is usually an echo of the first.
    if all((one.file, one.at) != (mistake.file, mistake.at) for one in site.diagnostics.errors):
        site.diagnostics.add(mistake)
