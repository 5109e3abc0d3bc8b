"""A file, as each of the grids that it might hold."""

from dataclasses import replace
from pathlib import Path

from rulepress.errors import RulepressError
from rulepress_macros.authoring.sheets.plain_text import read_text_grids
from rulepress_macros.authoring.sheets.web_pages import read_markup_grids, uneven_header
from rulepress_macros.authoring.sheets.workbooks import read_workbook
from rulepress_macros.level_tables.worksheet import Worksheet
from rulepress_macros.sources.decoding import decoded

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
    text, encoding = decoded(path.read_bytes())
    if "\0" in text:
        raise RulepressError(
            "This is not a text file. Save the table as .xlsx, or as CSV in UTF-8."
        )
    grids, cause = read_markup_grids(text), uneven_header(text)
    if grids:
        return [*grids, Worksheet("", [], fault=cause)] if cause else grids
    return [replace(grid, likely_cause=cause) for grid in read_text_grids(text, encoding)]
