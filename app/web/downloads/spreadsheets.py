"""CSV that a spreadsheet opens rightly, whatever the names in it."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from app.web.assets import site
from engine import Refused

Cell = str | int | None
Separator = Literal["comma", "semicolon"]

BOM = "\ufeff".encode()  # without it, Excel does not take the file for UTF-8
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def _as_text(cell: Cell, other_separator: str) -> Cell:
    if not isinstance(cell, str):
        return cell
    # A spreadsheet that expects the other separator begins a cell after each one.
    return other_separator.join(
        f"'{part}" if unicodedata.normalize("NFKC", part).lstrip(' "').startswith(_STARTS_A_FORMULA) else part
        for part in cell.split(other_separator)
    )


def csv_rows(rows: Iterable[Sequence[Cell]], separator: Separator) -> bytes:
    own, other = (",", ";") if separator == "comma" else (";", ",")
    text = io.StringIO()
    csv.writer(text, delimiter=own).writerows([_as_text(cell, other) for cell in row] for row in rows)
    return text.getvalue().encode()


def known_language(typed: str) -> str:
    if (language := typed.strip().lower()) in site().languages:
        return language
    raise Refused("bad_request", f'"language" must be one of {", ".join(site().languages)}.')


def words_in(language: str) -> dict[str, Any]:
    return site().languages[known_language(language)]


def download_headers(file_name: str) -> dict[str, str]:
    return {"cache-control": "no-store", "content-disposition": f'attachment; filename="{file_name}"'}
