"""An author's words as Markdown or HTML that shows just those words, with few backslashes."""

import html
import re

_MARKS = re.compile(
    r"""[*`] | \\(?![^\W_]|[ ]) | (?<![^\W_])_ | _(?![^\W_])
    | (?<=\[)[\[^!] | (?<=\^)\[ | \](?=[(\[{:]) | (?<=[~%=:])(?:(?<=~)~|(?<=%)%|(?<==)=|(?<=:):)
    | (?<=\{)[{%\#:] | \{(?=\s*(?:[.\#:]|[\w:-]+=)) | (?<!\S)\#(?=\d*[^\W\d])
    | (?<!\S)\^(?=[\w-]+\s*$)""",
    re.X,
)
_TAG = re.compile(r"<(?=[A-Za-z/!?]|$)")
_ENTITY = re.compile(r"&(?=#?\w+;)")
_BLOCK_START = re.compile(
    r"""^(?: (?=\#{1,6}(?:[ ]|$) | [>|] | [-+:~](?:[ ]|$) | [-=][-=\ |:]*$ | !!! | \?\?\? | [!?]>
    | \$\$ | /// | \[(?:[ xX]|TOC)\] ) | \d{1,9}(?=[.)](?:[ ]|$)) )""",
    re.X | re.M,
)
_UNFOLLOWABLE = re.compile(r"(?:javascript|vbscript|file):|data:(?!image/)", re.I)


def as_markdown(words: str) -> str:
    # A backslash would not keep <div hidden> from hiding what follows.
    return _TAG.sub("&lt;", _MARKS.sub(r"\\\g<0>", _ENTITY.sub("&amp;", words)))


def as_label(words: str) -> str:
    """For between a link's brackets."""
    return re.sub(r"(\\.)|[\[\]]", lambda one: one[1] or f"\\{one[0]}", as_markdown(words))


def as_html(words: str) -> str:
    escaped = html.escape(words, quote=False)
    return re.sub(r"`|\{(?=[{%#:])|%(?=%)", lambda mark: f"&#{ord(mark[0])};", escaped)


def as_paragraph(markdown: str) -> str:
    """Such that no line begins a list, a heading or the like."""
    return _BLOCK_START.sub(r"\g<0>\\", markdown)


def is_followable(address: str) -> bool:
    """Neither a script nor a file on the author's machine. Browsers skip spaces in a scheme."""
    return not _UNFOLLOWABLE.match(re.sub(r"[\x00- ]", "", html.unescape(address)))


def as_address(address: str) -> str:
    """Empty if it is not to be followed: write the link's words alone then."""
    if not is_followable(address):
        return ""
    unsafe = r"""[\s<>()"\\|{}`]|%(?=%)"""
    return re.sub(unsafe, lambda mark: "".join(f"%{one:02X}" for one in mark[0].encode()), address)


def fence_for(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])
