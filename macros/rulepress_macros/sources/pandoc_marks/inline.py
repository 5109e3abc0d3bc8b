"""Pandoc's marks within a line: spans, attributes, raw LaTeX and code that would be run."""

import re

from rulepress_macros.pages.reading.code import CODE, outside_code
from rulepress_macros.sources.editing.omissions import RUNS, Omissions
from rulepress_macros.sources.hiding.declarations import points
from rulepress_macros.sources.marks import ELEMENT
from rulepress_macros.sources.pandoc_marks.attributes import BRACES, Attributes

HIDDEN = "What is hidden, or shown only in a certain profile or format, is left out."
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
_COMMENTED = (
    r"\\iffalse\b(?:\\if(?!f\b|thenelse)[a-z]+\b(?s:.*?)(?:\\fi\b|\Z)|(?!\\fi\b)(?s:.))*+(?:\\fi)?"
    r"|\\begin\{comment\}(?s:.*?)(?:\\end\{comment\}|\Z)"
)


def with_hiding(text: str, omissions: Omissions) -> str:
    """LaTeX's comments go, and HTML that a style hides is marked so that no build shows it."""

    def hidden(mark: re.Match[str]) -> str:
        if mark["tag"] and not Attributes.read(mark["given"]).hides(omissions, mark["tag"]):
            return mark[0]
        omissions.remarks.append(HIDDEN)
        return f"<{mark['tag']} hidden{mark['given']}>" if mark["tag"] else ""

    tag = r"<(?P<tag>[A-Za-z][\w-]*+)(?![^<>]*\shidden\b(?![^<>=]*[\"']))(?P<given>\s[^<>]*)>"
    return outside_code(f"(?P<gap>(?<=\\n\\n))?(?:{_COMMENTED})(?(gap)\\n*)|{tag}", hidden, text)


def plain_inline(text: str, omissions: Omissions, *, runs_code: bool, observes: bool) -> str:
    """A page that `observes` has Observable's code, and so `${this}` is code too."""

    def plain(mark: re.Match[str]) -> str:
        if (mark["runs"] and runs_code) or (mark["observed"] and observes):
            omissions.leave_out(mark[0], RUNS)
            return ELEMENT
        attributes = Attributes.read(mark["styled"] or mark["linked"] or mark["span"] or "")
        if mark["raw"] or attributes.hides(omissions, "span"):
            omissions.leave_out(mark[0], RAW if mark["raw"] else HIDDEN)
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

    # Code within a sentence leaves a sign, so that the sentence is not taken for whole.
    alone = rf"(?<=\n\n){ELEMENT} *(?:\n\n+|\n?\Z)"
    return re.sub(alone, "", _MARK.sub(plain, text)).replace(ELEMENT, "…")


def _picture(typed: str, attributes: Attributes) -> str:
    """A browser would take a width of 3in for 3 pixels."""
    kept = [f"#{attributes.name}"] if attributes.name else []
    for side in ("width", "height"):
        size = attributes.values.get(side, "")
        if re.fullmatch(r"[\d.]{1,9}%", size):
            kept.append(f"{side}={size}")
        elif length := points(size[:20]):
            kept.append(f"{side}={round(length * 96 / 72)}")
    if typed.startswith("![]") and (words := attributes.values.get("fig-alt")):
        typed = f"![{re.sub(r'[][]', '', words)}{typed[2:]}"
    return f"{typed}{{{' '.join(kept)}}}" if kept else typed
