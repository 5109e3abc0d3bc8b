"""LibreOffice's text documents."""

from urllib.parse import unquote
from xml.etree.ElementTree import Element

from rulepress.errors import RulepressError
from rulepress_macros.sources.archive import DamagedError, unpacked, xml_of
from rulepress_macros.sources.opendocument.hidden import INDEXES, Hider, passages
from rulepress_macros.sources.opendocument.styles import Styles, name_of
from rulepress_macros.sources.opendocument.tabbed import tabulate
from rulepress_macros.sources.opendocument.text import Text
from rulepress_macros.sources.pandoc.pictures import Pictures
from rulepress_macros.sources.source import Converted, Original, SourceFile
from rulepress_macros.sources.web.conversion import as_page, visible
from rulepress_macros.sources.web.parsing import tree_of
from rulepress_macros.sources.web.showing import HIDDEN

_INDEX = "Its index was left out, since the search takes its place."
_OBJECTS = "Its charts, formulas and embedded sheets were left out. Put them in again as pictures."
_MARGINS = "The headers, footers and backgrounds of its pages were left out."


def read(file: SourceFile) -> Converted | None:
    if file.ending != ".odt":
        return None
    parts = unpacked(file.on_disk)
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise RulepressError("It has a password. Save a copy without one.")
    roots = [xml_of(parts[name]) for name in ("styles.xml", "content.xml") if name in parts]
    body = roots[-1].find("{*}body/{*}text") if roots else None
    if body is None:
        raise DamagedError
    styles = Styles(roots)
    hider = Hider(body, styles)
    said = {
        HIDDEN: hider.count,
        _INDEX: any(name_of(one) in INDEXES for one in body.iter()),
        _OBJECTS: body.find(".//{*}object") is not None,
        _MARGINS: _has_margins(roots[0]),
    }
    page = tree_of(Text(body, styles).html)
    remarks = [remark for remark, holds in said.items() if holds]
    remarks += [*hider.colours.remarks(), *hider.signs.remarks(), *visible(page), *tabulate(page)]
    original = Original([*passages(body)], len(body.findall(".//{*}image/..")))
    pictures = Pictures(file.path, lambda address: parts.get(unquote(address).removeprefix("./")))
    return as_page(page, pictures, remarks, original=original)


def _has_margins(styles: Element) -> bool:
    masters = styles.findall("{*}master-styles")
    return any(
        any(map(str.isalpha, "".join(one.itertext()))) or one.find(".//{*}image") is not None
        for one in masters
    ) or any(one.attrib for one in styles.iterfind(".//{*}background-image"))
