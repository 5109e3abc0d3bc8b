"""A file, as each of the grids that it might hold."""

from pathlib import Path

from bs4 import UnicodeDammit

from rulepress.errors import RulepressError
from rulepress_macros.authoring.sheets.plain_text import read_text_grids
from rulepress_macros.authoring.sheets.web_pages import read_markup_grids
from rulepress_macros.authoring.sheets.workbooks import read_workbook
from rulepress_macros.authoring.sheets.worksheet import Worksheet

MOST_BYTES = 2 * 1024 * 1024


def read_grids(path: Path) -> list[Worksheet]:
    if path.stat().st_size > MOST_BYTES:
        raise RulepressError(
            f"The file is over the limit of {MOST_BYTES // 2**20} MB. Save the table alone."
        )
    suffix = path.suffix.lower()
    if suffix in (".xls", ".ods", ".numbers", ".pdf", ".docx", ".rtf"):
        raise RulepressError(f"{suffix} files cannot be read. Save the table as .xlsx or .csv.")
    if suffix in (".xlsx", ".xlsm"):
        return read_workbook(path)
    decoded = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text:
        raise RulepressError(
            "This is not a text file. Save the table as .xlsx, or as CSV in UTF-8."
        )
    encoding = (decoded.original_encoding or "utf-8").upper().replace("WINDOWS", "Windows")
    return read_markup_grids(text) or read_text_grids(text, encoding)
