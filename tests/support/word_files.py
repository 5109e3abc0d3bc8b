"""Small Word files, written as Word writes them."""

import io
import zipfile
from pathlib import PurePosixPath
from xml.sax.saxutils import escape

from PIL import Image

from rulepress_macros.sources import word
from rulepress_macros.sources.source import Folder, SourceFile

OFFICE = "http://schemas.openxmlformats.org"
RELATIONS = f"{OFFICE}/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="{OFFICE}/wordprocessingml/2006/main" xmlns:r="{RELATIONS}" '
    f'xmlns:wp="{OFFICE}/drawingml/2006/wordprocessingDrawing" '
    f'xmlns:a="{OFFICE}/drawingml/2006/main" xmlns:pic="{OFFICE}/drawingml/2006/picture" '
    f'xmlns:mc="{OFFICE}/markup-compatibility/2006" xmlns:v="urn:schemas-microsoft-com:vml" '
    f'xmlns:m="{OFFICE}/officeDocument/2006/math"'
)
BOLD, HIDDEN = "<w:b/>", "<w:vanish/>"


def setting(name, value):
    return f'<w:{name} w:val="{value}"/>'


def run(words, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{escape(words)}</w:t></w:r>'


def paragraph(*parts, style=None, settings=""):
    runs = "".join(part if part.startswith(("<w:", "<m:")) else run(part) for part in parts)
    return f"<w:p><w:pPr>{setting('pStyle', style) if style else ''}{settings}</w:pPr>{runs}</w:p>"


def heading(words, level=1):
    return paragraph(words, style=f"Heading{level}")


def item(*parts, name=1, depth=0, style=None):
    numbered = f"<w:numPr>{setting('ilvl', depth)}{setting('numId', name)}</w:numPr>"
    return paragraph(*parts, settings=numbered, style=style)


def cell(contents="", settings=""):
    blocks = contents if contents.startswith(("<w:p>", "<w:tbl>")) else paragraph(contents)
    return f"<w:tc><w:tcPr>{settings}</w:tcPr>{blocks}</w:tc>"


def row(*cells, settings=""):
    written = "".join(one if one.startswith("<w:tc>") else cell(one) for one in cells)
    return f"<w:tr><w:trPr>{settings}</w:trPr>{written}</w:tr>"


def table(*rows, settings=""):
    return f"<w:tbl><w:tblPr>{settings}</w:tblPr>{''.join(rows)}</w:tbl>"


def style(name, settings="", kind="paragraph", called=None):
    named = setting("name", called or name)
    return f'<w:style w:type="{kind}" w:styleId="{name}">{named}{settings}</w:style>'


def field(code, shown):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{shown}{end}"


def drawing(inside, attributes="", settings=""):
    return (
        f'<w:r><w:rPr>{settings}</w:rPr><w:drawing><wp:inline><wp:extent cx="952500" cy="1"/>'
        f"<wp:docPr {attributes}/><a:graphic><a:graphicData>{inside}</a:graphicData></a:graphic>"
        "</wp:inline></w:drawing></w:r>"
    )


def picture(name, attributes="", settings="", crop=""):
    fill = f'<pic:blipFill><a:blip r:embed="{name}"/><a:srcRect {crop}/></pic:blipFill>'
    return drawing(f"<pic:pic>{fill}</pic:pic>", attributes, settings)


def text_box(blocks, attributes=""):
    """Stored twice, as Word does."""
    box = f"<w:txbxContent>{blocks}</w:txbxContent>"
    new = drawing(box, attributes).removeprefix("<w:r><w:rPr></w:rPr>").removesuffix("</w:r>")
    return (
        f'<w:r><mc:AlternateContent><mc:Choice Requires="wps">{new}</mc:Choice><mc:Fallback>'
        f"<w:pict><v:shape><v:textbox>{box}</v:textbox></v:shape></w:pict></mc:Fallback>"
        "</mc:AlternateContent></w:r>"
    )


def png(colour):
    Image.new("RGB", (8, 4), colour).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def _relations(*relations):
    listed = "".join(
        f'<Relationship Id="{name}" Type="{RELATIONS}/{kind}" Target="{target}"'
        + ' TargetMode="External"' * (kind == "hyperlink")
        + "/>"
        for name, kind, target in relations
    )
    return f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{listed}</Relationships>'


def write(path, *blocks, media=None, links=None, styles="", paper="", **parts):
    """`parts` are such as numbering and footnotes. A picture's name is also its id."""
    headings = "".join(style(f"Heading{at}", called=f"heading {at}") for at in (1, 2, 3))
    parts |= {"styles": headings + styles}
    relations = _relations(
        *((name, name, f"{name}.xml") for name in parts),
        *((name, "image", f"media/{name}") for name in media or {}),
        *((name, "hyperlink", address) for name, address in (links or {}).items()),
    )
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels", _relations(("a", "officeDocument", "word/document.xml")))
        archive.writestr("word/_rels/document.xml.rels", relations)
        for name, xml in (
            parts | {"document": f"{paper}<w:body>{''.join(blocks)}</w:body>"}
        ).items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {NAMESPACES}>{xml}</w:{name}>")
        for name, content in (media or {}).items():
            archive.writestr(f"word/media/{name}", content)
    return path


def read(path):
    name = PurePosixPath(path.name)
    return word.read(SourceFile(Folder(path.parent, [name]), name))
