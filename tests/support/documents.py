"""Small .odt, .epub and HTML files, written as their programs write them."""

import zipfile
from pathlib import PurePosixPath

from rulepress_macros.sources.gathering import gathered
from rulepress_macros.sources.registry import READERS
from rulepress_macros.sources.source import Folder, SourceFile

_NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "style", "text", "table", "draw", "fo", "svg", "xlink")
)


def zipped(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def odt(path, text, styles="", parts=None):
    content = (
        f"<office:document-content {_NAMESPACES}><office:automatic-styles>{styles}"
        f"</office:automatic-styles><office:body><office:text>{text}</office:text></office:body>"
        "</office:document-content>"
    )
    return zipped(path, {"content.xml": content, **(parts or {})})


def epub(path, chapters, parts=None, items=""):
    """`chapters` are bodies by their names. Each uses OEBPS/style.css."""
    items += "".join(
        f'<item id="{name}" href="text/{name}.xhtml" media-type="application/xhtml+xml"/>'
        for name in sorted(chapters)
    )
    spine = "".join(f'<itemref idref="{name}"/>' for name in chapters)
    head = '<head><title>Chapter</title><link rel="stylesheet" href="../style.css"/></head>'
    return zipped(
        path,
        {
            "META-INF/container.xml": '<container><rootfile full-path="OEBPS/a.opf"/></container>',
            "OEBPS/a.opf": "<package><metadata><title>Marsh</title></metadata>"
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
            "OEBPS/style.css": "",
            **{
                f"OEBPS/text/{name}.xhtml": f"<html>{head}<body>{body}</body></html>"
                for name, body in chapters.items()
            },
            **(parts or {}),
        },
    )


def read(path):
    name = PurePosixPath(path.name)
    file = SourceFile(Folder(path.parent, [name], name), name)
    return next(filter(None, (reader(file) for reader in READERS)))


def site(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return gathered(Folder(root, sorted(map(PurePosixPath, files))), lambda _: None)
