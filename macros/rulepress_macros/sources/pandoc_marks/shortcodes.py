"""Quarto's `{{< include … >}}` and its like, and the child documents of R Markdown."""

import re
from typing import Any

from rulepress_macros.pages.reading.code import CODE
from rulepress_macros.pages.reading.front_matter import FrontMatter
from rulepress_macros.sources.editing.escaping import as_address
from rulepress_macros.sources.editing.including import Includes
from rulepress_macros.sources.pandoc_marks.project import Project, value_at
from rulepress_macros.sources.source import SourceFile

_MARK = re.compile(
    r"^```+ *\{r\b(?![^\n]*\beval *=)[^\n]*?\bchild *= *"
    r"""(?P<children>c\([^()\n]*\)|"[^"\n]*"|'[^'\n]*')[^\n]*\}\s*```+"""
    rf"|{CODE}|<!--(?s:.*?)(?:-->|\Z)|%%(?s:.*?)%%|\{{\{{\{{<.*?>\}}\}}\}}"
    r"|\{\{< *(?P<name>[\w-]+) *(?P<words>[^\n]{0,1000}?) *>\}\}",
    re.M,
)


class Shortcodes:
    def __init__(self, file: SourceFile, project: Project | None, remarks: list[str]) -> None:
        self._file, self._project, self._remarks = file, project, remarks
        self._root = project.root if project else file.path.parent
        self._includes = Includes(file, remarks)

    def filled(self, text: str) -> str:
        return _MARK.sub(self._one, text)

    def _one(self, mark: re.Match[str]) -> str:
        if mark["children"]:
            return "\n\n".join(map(self._file_at, re.findall("[\"'](.*?)[\"']", mark["children"])))
        if not (name := mark["name"]):
            return mark[0]
        words = mark["words"].strip("\"'")
        if name == "include":
            before = mark.string[mark.string.rfind("\n", 0, mark.start()) + 1 : mark.start()]
            return self._file_at(words).replace("\n", "\n" + before * (not before.strip("> \t")))
        if name == "video" and (address := re.match(r"https?://[^\s\"']+", words)):
            return f"<{as_address(address[0])}>"
        if type(value := self._value(name, words)) in (str, int, float):
            return str(value)
        if name != "pagebreak":
            self._remarks.append(f"The shortcode “{name}” is left out. Write out what it showed.")
        return ""

    def _file_at(self, address: str) -> str:
        near = [self._file.path.parent, self._includes.open[-1].parent]
        return self._includes.text(
            address, [self._root] if address[:1] == "/" else near, self.filled
        )

    def _value(self, name: str, key: str) -> Any:
        folder, variables = self._file.folder, self._root / "_variables.yml"
        if name == "var" and variables in folder:
            return value_at(folder.settings_of(variables), key)
        if name == "meta":
            own = value_at(FrontMatter.read(self._file.text).typed, key)
            return own or (self._project and self._project.setting(key))
        return None
