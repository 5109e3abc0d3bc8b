"""An MDX text as a tree of Markdown and elements, without its imports, exports and comments."""

import re
from dataclasses import dataclass, field
from typing import Any

from rulepress.errors import RulepressError
from rulepress_macros.pages.reading.code import CODE
from rulepress_macros.pages.tree import VOID
from rulepress_macros.sources.editing.escaping import as_markdown
from rulepress_macros.sources.editing.omissions import RUNS
from rulepress_macros.sources.jsx.literals import (
    COMMENT,
    DEEPEST,
    brace_end,
    statement_end,
    value_of,
)

_MARK = re.compile(
    r"^(?P<wrapper>`{3,})mdx-code-block *\n(?P<wrapped>(?s:.*?))^(?P=wrapper) *$"
    rf"|{CODE}|\\.|\$\$(?s:.*?)\$\$|\$[^\s${{][^$\n]*(?<=\S)\$(?!\d)|<!--(?s:.*?)(?:-->|\Z)"
    r"|\{#[\w-]+\}|\{/\* *#(?P<anchor>[\w-]+) *\*/\}|(?P<admonition>^[ \t]*:::+\w.*)"
    r"""|(?P<statement>^(?:import +(?:[{*"']|[\w$]+(?: *,| +from\b))"""
    r"|export +(?:[{*]|(?:const|let|var|default|function|async|class)\b)))"
    r"|(?P<brace>\{)|</ *(?P<closing>[\w.-]*) *>|<(?P<opening>[A-Za-z][\w.-]*(?=[\s/>])|(?=>))",
    re.M,
)
_PROPERTY = re.compile(
    r"""\s*(?:(?P<end>/?\s*>)|(?=\{)|(?P<name>[\w:-]+)"""
    r"""(?:\s*=\s*(?:(?P<quoted>"[^"]*"|'[^']*'|[\w%]+)|(?P<code>(?=\{))))?)"""
)
_IMPORT = re.compile(r"""\bimport +([\w$]+)(?: *, *\{[^{}]*\})? +from +["']([^"'\n]+)""")
_CONSTANT = re.compile(r"^export +const +([\w$]+) *=((?s:.*?));?\s*(?=^export|^import|\Z)", re.M)
_REQUIRED = re.compile(r"""(?:require|useBaseUrl)\(\s*["']([^"']+)["']\s*\)(?:\.default)?""")


@dataclass
class Element:
    name: str
    properties: dict[str, Any] = field(default_factory=dict)
    children: "list[Element | str]" = field(default_factory=list)


class Parser:
    def __init__(self, settings: dict[str, Any], remarks: list[str]) -> None:
        self.names: dict[str, Any] = {"frontmatter": settings, "frontMatter": settings}
        """The front matter, constants, and the address of each import."""
        self._remarks = remarks

    def parse(self, text: str) -> Element:
        opened, at = [Element("")], 0
        while mark := _MARK.search(text, at):
            children = opened[-1].children
            children.append(text[at : mark.start()])
            at = mark.end()
            if mark["wrapper"]:  # Docusaurus reads what is in this fence as if it were not
                text, at = mark["wrapped"] + text[at:], 0
            elif mark["statement"]:
                at = statement_end(text, mark.start())
                self._declare(text[mark.start() : at])
            elif mark["brace"]:
                code, at = self._braced(text, mark.start())
                children.append(self._words(code))
            elif mark["opening"] is not None and (tag := self._tag(text, at)):
                properties, is_empty, at = tag
                children.append(element := Element(mark["opening"], properties))
                opened += [] if is_empty or element.name in VOID else [element]
                if len(opened) > DEEPEST:
                    raise RulepressError(f"Its tags are nested over {DEEPEST} deep. Close each.")
            elif mark["closing"] is not None:
                while mark["closing"] in (one.name for one in opened[1:]):
                    if opened.pop().name == mark["closing"]:
                        break
            else:
                children.append(f"{{#{mark['anchor']}}}" if mark["anchor"] else mark[0])
        opened[-1].children.append(text[at:])
        self._remarks += (
            f"<{one.name}> is never closed, so it runs to the end of the page."
            for one in opened[1:]
        )
        return opened[0]

    def _declare(self, code: str) -> None:
        self.names |= dict(_IMPORT.findall(code))
        self.names |= {name: value_of(value) for name, value in _CONSTANT.findall(code)}

    def _braced(self, text: str, start: int) -> tuple[str, int]:
        end = brace_end(text, start)
        if end is None:
            line = text[start:].partition("\n")[0][:40]
            raise RulepressError(f"The {{ of “{line}” is never closed. Close it, or type \\{{.")
        return text[start + 1 : end - 1], end

    def _tag(self, text: str, at: int) -> tuple[dict[str, Any], bool, int] | None:
        """Its properties, whether it closes itself, and its end."""
        properties: dict[str, Any] = {}
        while one := _PROPERTY.match(text, at):
            at, name = one.end(), one["name"]
            if one["end"]:
                return properties, one["end"] != ">", at
            if name is None or one["code"] is not None:
                code, at = self._braced(text, at)
                is_class = name in ("class", "className")  # any name in its code may be one
                properties[name or "…"] = code if is_class else self._value(code)
            elif quoted := one["quoted"]:
                properties[name] = quoted[1:-1] if quoted[0] in "\"'" else quoted
            else:
                properties[name] = True
        return None

    def _value(self, code: str) -> Any:
        if required := _REQUIRED.fullmatch(code.strip()):
            return required[1]
        if not re.fullmatch(r"\s*[\w$.]+\s*", code) or value_of(code) is not None:
            return value_of(code)
        value: Any = self.names
        for key in code.strip().removesuffix(".src").split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def _words(self, code: str) -> str:
        if not re.sub(COMMENT, "", code).strip():
            return ""
        if isinstance(value := self._value(code), str):
            return re.sub(r"(?<!\\)\{$", r"\\{", as_markdown(value))  # the next may begin with one
        self._remarks.append(RUNS)
        return "…"  # so that a sentence is not taken for whole
