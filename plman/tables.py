"""From a saved table, CSV or XLSX, to rows of text. What the columns mean is the caller's job."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from plman.errors import InputError
from plman.sources import decode
from plman.wording import word

MOST_BYTES = 10 << 20
MOST_UNPACKED_BYTES = 30 << 20
MOST_ROWS = 1 << 20
"""Of one sheet, as in Excel."""
MOST_CELLS = 2_000_000

_DELIMITERS = "\t;|,"  # from the least likely to be part of a name or a number
_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "Excel 97-2003 (.xls)",
    rb"PK\x03\x04.{26}mimetype.{0,40}application/vnd\.oasis": "OpenDocument (.ods)",
    rb"%PDF-": "PDF",
    rb"(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": "HTML/XML",
}
_LAST_LINE = "\x00"


class TableError(InputError):
    """`plman.wording.message` says it in another language."""

    def __init__(self, code: str, **details: object) -> None:
        self.code, self.details = code, {name: str(value) for name, value in details.items()}
        self.message = word(code, self.details)
        super().__init__(self.message)


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it: from 1, counting blank rows."""
    cells: list[str]
    """Trimmed, and without empty ones at the end."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_table(data: bytes) -> list[Row]:
    """The rows that are not blank, of the first sheet that has any."""
    return next(iter(read_sheets(data).values()), [])


def read_sheets(data: bytes, most_filled_rows: int = MOST_ROWS) -> dict[str, list[Row]]:
    """Each visible sheet that has rows, by name. A text file is one sheet, named ""."""
    if len(data) > MOST_BYTES:
        raise TableError("too_large", limit=MOST_BYTES >> 10)
    for start, kind in _OTHER_FORMATS.items():
        if re.match(start, data, re.DOTALL | re.IGNORECASE):
            raise TableError("table_format", kind=kind)
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data, most_filled_rows)
    return _tidy([("", _text_rows(decode(data)))], most_filled_rows)


def read_file(path: str | Path) -> bytes:
    """No more of a file than the readers need to refuse it."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def _tidy(
    sheets: Iterable[tuple[str, Iterable[list[str]]]], most_filled_rows: int
) -> dict[str, list[Row]]:
    tidy: dict[str, list[Row]] = {}
    count = filled = 0
    for name, rows in sheets:
        for number, cells in enumerate(rows, start=1):
            count += len(cells) or 1
            _check_length(number, count)
            cells = [cell and _trimmed(cell) for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                if (filled := filled + 1) > most_filled_rows:
                    raise TableError("table_too_many_rows", rows=most_filled_rows)
                tidy.setdefault(name, []).append(Row(number, cells))
    return tidy


def _check_length(rows: int, cells: int) -> None:
    if rows > MOST_ROWS or cells > MOST_CELLS:
        raise TableError("table_too_long", rows=MOST_ROWS, cells=MOST_CELLS)


def _trimmed(cell: str) -> str:
    if not cell.isascii():
        cell = re.sub("[\u200b\u200e\u200f\ufeff]", "", unicodedata.normalize("NFC", cell))
    cell = cell.strip()
    # ="007" is how exports stop Excel from dropping the zeros.
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _text_rows(text: str) -> Iterator[list[str]]:
    text = text.removesuffix("\x1a")
    if re.search("[\x00-\x08]", text):
        raise TableError("not_a_table")
    if declared := re.match(r'"?sep=(.)"?\n', text):  # a hint for Excel, which hides the line
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = _delimiter(text)
    # Counted first, since a cell takes far more memory once it is read.
    _check_length(rows := text.count("\n"), rows + text.count(delimiter))
    # An unclosed quote swallows the rest of the file, and so the extra last line too.
    lines = io.StringIO(f"{text}\n{_LAST_LINE}")
    number = 1
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            if cells == [_LAST_LINE]:
                return
            if cells and cells[-1].endswith(_LAST_LINE):
                break
            yield cells
            number += 1
    except (csv.Error, ValueError):
        pass  # the cell outgrew the csv module's limit first
    raise TableError("table_open_quote", row=number)


def _delimiter(text: str) -> str:
    """The one on most lines. `csv.Sniffer` is misled by titles and by "Surname, Name"."""
    unquoted = re.sub(r'"[^"]*"', "", text[:100_000])
    lines = list(islice(filter(str.strip, unquoted.split("\n")), 200))
    counts = {each: sum(each in line.strip(" \t") for line in lines) for each in _DELIMITERS}
    return next((each for each in _DELIMITERS if 2 * counts[each] > max(counts.values())), ",")


def _workbook(data: bytes, most_filled_rows: int) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    try:
        # zipfile reads no further than the sizes that the archive declares.
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise TableError("table_too_large_unpacked", limit=MOST_UNPACKED_BYTES >> 20)
            _check_length(0, sum(_elements(archive, part) for part in archive.infolist()))
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about styles
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            shown = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            return _tidy(((sheet.title, _sheet_rows(sheet)) for sheet in shown), most_filled_rows)
    except TableError:
        raise
    except Exception:  # openpyxl raises whatever a damaged file leads it to
        raise TableError("not_a_table") from None


def _elements(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> int:
    """About one for each cell. openpyxl builds a whole row of them before it can be counted."""
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise TableError("not_a_table")  # Python unpacks the other methods without any bound
    with archive.open(part) as file:
        xml = file.read(part.file_size)
    return xml.count(b"<") - xml.count(b"</") - xml.count(b"<v>")


def _sheet_rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs declare a wrong size
    for row in sheet.iter_rows():
        yield ["" if cell.value is None else _shown(cell.value, cell.number_format) for cell in row]


def _shown(value: object, number_format: str) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int and (zeros := re.fullmatch(r"(0+)(;.*)?", number_format)):
        return str(value).zfill(len(zeros[1]))
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return str(value)
