"""The least that makes a Word file of some paragraphs."""

from collections.abc import Mapping, Sequence
from xml.sax.saxutils import quoteattr

from rulepress_macros.sources.archive import packed
from rulepress_macros.sources.docx.names import MATH, R, W
from rulepress_macros.sources.docx.numbering import Item

_NAMESPACES = f'xmlns:w="{W[1:-1]}" xmlns:r="{R[1:-1]}" xmlns:m="{MATH[1:-1]}"'
_RELATIONS = "http://schemas.openxmlformats.org/package/2006/relationships"
_STYLES = ("Quote", "Source Code", *(f"heading {level}" for level in range(1, 7)))


def document(
    body: str, notes: Mapping[int, str], lists: Sequence[Item], addresses: Mapping[str, int]
) -> bytes:
    """`lists` has the first item of each."""
    parts = {
        "document": f"<w:body>{body}</w:body>",
        "footnotes": "".join(
            f'<w:footnote w:id="{name}">{note}</w:footnote>' for name, note in notes.items()
        ),
        "styles": "".join(
            f'<w:style w:type="paragraph" w:styleId="{name}"><w:name w:val="{name}"/></w:style>'
            for name in _STYLES
        ),
        "numbering": "".join(_list(position, first) for position, first in enumerate(lists, 1)),
    }
    files = {
        f"word/{name}.xml": f"<w:{name} {_NAMESPACES}>{xml}</w:{name}>"
        for name, xml in parts.items()
    }
    links = _relations("hyperlink", {f"link{at}": address for address, at in addresses.items()})
    files |= {f"word/_rels/{name}.xml.rels": links for name in ("document", "footnotes")}
    files["_rels/.rels"] = _relations("officeDocument", {"main": "word/document.xml"})
    return packed({name: xml.encode() for name, xml in files.items()})


def _list(position: int, first: Item) -> str:
    return (
        f'<w:abstractNum w:abstractNumId="{position}"><w:lvl w:ilvl="{first.depth}">'
        f'<w:start w:val="{first.number}"/><w:numFmt w:val={quoteattr(first.kind)}/>'
        f'<w:lvlText w:val="%1."/></w:lvl></w:abstractNum>'
        f'<w:num w:numId="{position}"><w:abstractNumId w:val="{position}"/></w:num>'
    )


def _relations(kind: str, targets: Mapping[str, str]) -> str:
    relations = "".join(
        f'<Relationship Id="{name}" Type="{R[1:-1]}/{kind}" Target={quoteattr(target)}/>'
        for name, target in targets.items()
    )
    return f'<Relationships xmlns="{_RELATIONS}">{relations}</Relationships>'
