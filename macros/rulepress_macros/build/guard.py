"""Turns a mistake in a page into a problem with a file, a line and a fix.

Left alone, mkdocs-macros publishes a traceback as the page, or exits and takes `serve` with it.
"""

import html
import inspect
import re
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import Environment, TemplateSyntaxError, Undefined, UndefinedError

from rulepress.errors import RulepressError, excerpt, suggestion
from rulepress.files.problems import Problem
from rulepress_macros.build.site import Site

_KINDS = {str: 'text in "quotes"', bool: "true or false"}


def guarded_macro(site: Site, macro: Callable[..., object]) -> Callable[..., object]:
    signature = inspect.signature(macro)

    def call(*arguments: object, **named: object) -> object:
        try:
            # One macro's result, escaped for the page, may be another's argument.
            plain = [html.unescape(one) if isinstance(one, str) else one for one in arguments]
            _check_arguments(signature, plain, named)
            return macro(site, *plain, **named)
        except RulepressError as error:
            _report(site, _calling_line(), f"{macro.__name__}(): {error}")
            return 0  # carry on, so that one run finds every mistake in the page

    return call


def guard_pages(site: Site, environment: Environment) -> None:
    compile_page = environment.from_string

    class GuardedPage:
        def __init__(self, markdown: str) -> None:
            self.markdown = markdown

        def render(self, /, **variables: Any) -> str:
            try:
                return compile_page(self.markdown).render(variables)
            except TemplateSyntaxError as error:
                advice = (
                    "Close every {{ with }} and every quote, or wrap plain braces in {% raw %}."
                )
                _report(site, error.lineno, f"{error.message} {advice}")
            except Exception as error:  # a page can run any code, so anything can go wrong
                frames = traceback.extract_tb(error.__traceback__)
                line = next((one.lineno for one in frames if one.filename == "<template>"), None)
                _report(site, line or 1, _explain(error, environment))
            return ""

    environment.from_string = GuardedPage  # type: ignore[assignment]


def _explain(error: Exception, environment: Environment) -> str:
    if isinstance(error, UndefinedError) and (
        match := re.match(r"'(\w+)' is undefined", str(error))
    ):
        advice = suggestion(match[1], environment.globals)
        return f'There is no macro or variable “{match[1]}”. Text needs "quotes". {advice}'
    return f"{str(error).rstrip('.')}. Correct the macro call on this line."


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


def _report(site: Site, line: int, advice: str) -> None:
    file = site.page.file
    front_matter = file.content_string.count("\n") - (site.page.markdown or "").count("\n")
    problem = Problem(
        Path(file.abs_src_path or file.src_path), f"line {line + front_matter}", advice
    )
    # A second fault on a line is usually an echo of the first.
    if not any((one.file, one.place) == (problem.file, problem.place) for one in site.problems):
        site.problems.append(problem)
