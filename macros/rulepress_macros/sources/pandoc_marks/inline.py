"""Pandoc's marks within a line: spans, attributes, raw LaTeX and code that would be run."""

import re

from rulepress_macros.pages.reading.code import CODE
from rulepress_macros.sources.pandoc_marks.attributes import BRACES, Attributes

HIDDEN = "What is hidden, or shown only in a certain profile or format, is left out."
RUNS = "Code is never run, so it is left out with whatever it would have shown."
RAW = "Raw LaTeX, HTML or Typst is left out. Write in Markdown whatever it showed."

_WORDS = r"(?:[^\[\]\\\n]|\\.|\n(?!\s*\n))"
_BRACKETED = rf"(?:{_WORDS}|\[(?:{_WORDS}|\[{_WORDS}*+\])*+\])*+"
SPAN = rf"(?<![\]\\])\[(?!\[[^\[\]]*\]\])(?P<words>{_BRACKETED})\](?P<span>{BRACES})"
LAYOUT = (
    r"\\(?:newpage|clearpage|cleardoublepage|pagebreak|columnbreak|tableofcontents|listoftables|"
    r"listoffigures|(?:front|main|back)matter|appendix|noindent|centering|[hv]fill|onecolumn|"
    r"twocolumn|(?:small|med|big)skip|(?:[hv]space\*?|index|label|(?:this)?pagestyle)"
    r"\{(?:[^{}\n]|\{[^{}\n]*\})*+\})"
    r"(?![A-Za-z])(?:\{\})?"
)
_MARK = re.compile(
    r"(?P<runs>(?<!`)`(?:\{(?:r|python|julia|ojs)\}|r) [^`\n]+`)"
    rf"|(?P<code>{CODE})(?:(?P<raw>\{{=\w+\}})|(?P<styled>{BRACES}))?"
    r"|(?P<sign>\$\\(?:times|cdot)\$|\\(?:newline|copyright)\b)"
    r"|(?P<observed>\$\{[^{}\n]+\})|<!--(?s:.*?)(?:-->|\Z)|\$\$(?s:.*?)\$\$|\$\S[^$\n]*(?<=\S)\$(?!\d)"
    r"|<(?P<tag>pre|script|style)\b(?s:.*?)(?:</(?P=tag)>|\Z)|<\w[^<>\n]*>|\]\([^()\s]*\)|://\S+"
    r"|(?P<dash>(?<=\w)---?(?=\w)|(?<=[\w.,] )---?(?= \w))"
    r"|(?<![\[\\^~])(?P<shift>[\^~])(?P<shifted>[\w+*-]+)(?P=shift)(?!~)"
    rf"|(?P<link>!?\[{_BRACKETED}\]\((?:[^()\n]|\([^()\n]*\))*+\))(?P<linked>{BRACES})"
    rf"|{SPAN}|(?<!\\)(?:(?P<layout>{LAYOUT})|\\(?P<style>textbf|textit|emph|textsc)"
    r"\{(?P<styled_words>[^{}\n]*)\}|(?P<space>\\ ))",
    re.M,
)
_AROUND = {"underline": "<u>{}</u>", "ul": "<u>{}</u>", "mark": "=={}=="}
_AROUND |= {"^": "<sup>{}</sup>", "~": "<sub>{}</sub>"}
_AROUND |= {"textbf": "**{}**", "textit": "*{}*", "emph": "*{}*"}
_SIGNS = {"times": "×", "cdot": "·", "newline": "<br>", "copyright": "©"}
_PIXELS = {"in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96 / 72, "px": 1, "": 1}


def plain_inline(text: str, remarks: list[str], *, runs_code: bool) -> str:
    has_observable = runs_code and RUNS in remarks

    def plain(mark: re.Match[str]) -> str:
        if (mark["runs"] and runs_code) or (mark["observed"] and has_observable):
            remarks.append(RUNS)
            return "…"  # so that the sentence is not taken for whole
        if mark["raw"]:
            remarks.append(RAW)
            return ""
        attributes = Attributes.read(mark["styled"] or mark["linked"] or mark["span"] or "")
        if attributes.hides:
            remarks.append(HIDDEN)
            return ""
        if mark["link"]:
            link = mark["link"][0] + _MARK.sub(plain, mark["link"][1:])
            return _picture(link, attributes) if link[0] == "!" else link + attributes.anchor
        if mark["span"]:
            words = _MARK.sub(plain, mark["words"])
            for name in attributes.classes:
                words = _AROUND.get(name, "{}").format(words)
            is_named = re.fullmatch(r"[\w:.-]+", attributes.name)
            return f'<span id="{attributes.name}">{words}</span>' if is_named else words
        if mark["style"]:
            return _AROUND.get(mark["style"], "{}").format(mark["styled_words"])
        if mark["sign"]:
            return _SIGNS[mark["sign"].strip("$\\")]
        if mark["dash"]:
            return "\N{EN DASH}" if mark["dash"] == "--" else "\N{EM DASH}"
        if mark["shift"]:
            return _AROUND[mark["shift"]].format(mark["shifted"])
        if mark["space"]:
            return "\N{NO-BREAK SPACE}"
        return "" if mark["layout"] else mark["code"] or mark[0]

    return _MARK.sub(plain, text)


def _picture(typed: str, attributes: Attributes) -> str:
    """A browser would take a width of 3in for 3 pixels."""
    kept = [f"#{attributes.name}"] if attributes.name else []
    for side in ("width", "height"):
        size = re.fullmatch(r"(\d*\.?\d+)(%|in|cm|mm|pt|px|)", attributes.values.get(side, ""))
        if size:
            value = size[0] if size[2] == "%" else round(float(size[1]) * _PIXELS[size[2]])
            kept.append(f"{side}={value}")
    if typed.startswith("![]") and (words := attributes.values.get("fig-alt")):
        typed = f"![{re.sub(r'[][]', '', words)}{typed[2:]}"
    return f"{typed}{{{' '.join(kept)}}}" if kept else typed
