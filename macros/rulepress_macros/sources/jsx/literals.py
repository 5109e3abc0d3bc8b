"""Where a piece of JavaScript ends, and its value if that is written out."""

import re
from typing import Any

from rulepress.errors import RulepressError

DEEPEST = 40
COMMENT = r"/\*(?s:.*?)(?:\*/|\Z)|(?<![:\w])//.*"
_STRING = r""""(?:[^"\\\n]|\\.)*+"|(?<!\w)'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\(?s:.))*+`"""
_TOKEN = re.compile(rf"(?P<comment>{COMMENT})|{_STRING}|-?\d[\w.]*|[\w$]+|\S")
_DEPTHS = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)
_WORDS = {"true": True, "false": False}


def brace_end(text: str, start: int) -> int | None:
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if not depth:
            return token.end()
    return None


def statement_end(text: str, start: int) -> int:
    """An import or an export runs to an empty line outside its brackets."""
    depth, end = 0, start
    for token in _TOKEN.finditer(text, start):
        gap = text[end : token.start()]
        if depth <= 0 and (gap.count("\n") > 1 or ("\n" in gap and token[0] in "#<")):
            break
        depth, end = depth + _DEPTHS.get(token[0], 0), token.end()
    return end


def value_of(code: str) -> Any:
    """Text, a truth, a list or a dict. None stands for whatever would have to be run."""
    tokens = [one[0] for one in _TOKEN.finditer(code) if not one["comment"]]
    return _value(tokens, 0)


def _value(tokens: list[str], depth: int) -> Any:
    if depth > DEEPEST:
        raise RulepressError(f"Its lists and objects are nested over {DEEPEST} deep. Flatten them.")
    if len(tokens) == 1:
        return _single(tokens[0])
    if not tokens or tokens[0] + tokens[-1] not in ("[]", "{}"):
        return None
    items, level = [list[str]()], 0
    for token in tokens[1:-1]:
        level += _DEPTHS.get(token, 0)
        if token == "," and not level:
            items.append([])
        else:
            items[-1].append(token)
    if tokens[0] == "[":
        return [_value(item, depth + 1) for item in items if item]
    pairs = (item for item in items if item[1:2] == [":"])
    return {_key(key): _value(value, depth + 1) for key, _, *value in pairs}


def _key(token: str) -> str:
    return text if isinstance(text := _single(token), str) else token


def _single(token: str) -> str | bool | None:
    if token[0] in "\"'`" and len(token) > 1 and not (token[0] == "`" and "${" in token):
        return re.sub(r"\\(u[\da-fA-F]{4}|.)", _unescaped, token[1:-1])
    return token if re.match(r"-?\d", token) else _WORDS.get(token)


def _unescaped(escape: re.Match[str]) -> str:
    if len(escape[1]) == 1:
        return " " if escape[1] in "nrt" else escape[1]
    return chr(int(escape[1][1:], 16)).encode(errors="ignore").decode()
