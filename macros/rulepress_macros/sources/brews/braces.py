"""Homebrewery's curly blocks, spans and injectors, as the HTML that they stand for."""

import re
from html import escape

INJECTOR = "wbr"  # an empty element, which carries the styles of what is before it
_SETTINGS = r"""(?:[:=]"[^"\n]*"|[^"'{}\s])*+"""
_OPENING = re.compile(rf"([ >]*)\{{\{{({_SETTINGS}) *")
_CLOSING = re.compile(r"[ >]*\}\} *")
_SPAN = re.compile(rf"(?<!\\)\{{\{{(?!\{{)({_SETTINGS}) *((?:(?!\{{\{{|\}}\}}).)*+)\}}\}}")
_INJECTION = re.compile(rf"([*_`~]|\]\([^\s{{\]]*\) *)?(?<![\\{{$])\{{(?![%}}])({_SETTINGS})\}}")
_DEEPEST = 20


def left_open(text: str) -> int:
    """How many blocks are opened and not closed, or else the reverse."""
    lines = text.split("\n")
    return sum(bool(_OPENING.fullmatch(one)) - bool(_CLOSING.fullmatch(one)) for one in lines)


def as_html(page: str) -> str:
    lines, depth = [], 0
    for line in page.split("\n"):
        if opening := _OPENING.fullmatch(line):
            line, depth = f"{opening[1]}<div{_attributes(opening[2])}>", depth + 1
        elif "{" in line or "}" in line:
            line = _INJECTION.sub(_injector, line)
            for _ in range(_DEEPEST):
                line = _SPAN.sub(lambda span: f"<span{_attributes(span[1])}>{span[2]}</span>", line)
            if loose := re.match(rf"( *)\{{\{{(?=\w)({_SETTINGS}) +", line):
                line, depth = (
                    f"{loose[1]}<div{_attributes(loose[2])}>{line[loose.end() :]}",
                    depth + 1,
                )
            while "}}" in line and (depth or _CLOSING.fullmatch(line)):
                line, depth = line.replace("}}", "</div>", 1), max(0, depth - 1)
        lines.append(line)
    return "\n".join(lines)


def _injector(match: re.Match[str]) -> str:
    """A bare {name} in a sentence is a blank for the reader to fill."""
    markup, settings = match[1] or "", match[2]
    is_alone = not markup and match[0] == match.string.strip(" >")
    follows_markup = markup or match.string.endswith("}", 0, match.start())
    if is_alone or follows_markup or re.search(r"[a-z][:=]\S|^#\w", settings):
        return f"{markup}<{INJECTOR}{_attributes(settings)}{' data-block' * is_alone}>"
    return match[0]


def _attributes(settings: str) -> str:
    classes, styles, others = [], [], {}
    for setting in re.findall(r'(?:"[^"]*"|[^,])+', settings):
        setting = setting.replace('"', "")
        if named := re.fullmatch(r"([\w-]+)=(.*)", setting):
            others[named[1]] = named[2]
        elif ":" in setting:
            styles.append(setting)
        elif setting.startswith("#"):
            others["id"] = setting[1:]
        else:
            classes.append(setting)
    pairs = {"class": " ".join(classes), "style": ";".join(styles)} | others
    return "".join(f' {name}="{escape(value)}"' for name, value in pairs.items() if value)
