"""Writes every CSV and XLSX download: `download("marks", header, rows)`.

A cell's Python type decides what it is: a `str` is always text, whatever it looks like. A page
offers the formats with `downloads` of templates/staff/parts.html.
"""

import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from enum import StrEnum

from flask import Response, abort, request, send_file

Cell = str | int | float | Decimal | datetime | None
"""A time is written as its own zone's clock shows it."""
Rows = Iterable[Sequence[Cell]]

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Also after a separator: a spreadsheet that expects the other one starts a cell there.
_FORMULA = re.compile(r'(?:^|(?<=[,;\t\n]))(?=[ "]*+[=+\-@＝＋－＠])')
_EXCELS_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_NARROWEST, _WIDEST = 9, 45


class Format(StrEnum):
    XLSX = "xlsx"
    CSV = "csv"
    CSV_DECIMAL_COMMA = "csv-comma"
    """With semicolons between cells. Where 2,228 is usual, 2.228 would be read as 2228."""


def download(name: str, header: Sequence[str], rows: Rows) -> Response:
    """In the format that the request's `format` names, or as XLSX. `name` has no extension."""
    kind = {each.value: each for each in Format}.get(request.values.get("format", "xlsx"))
    content = io.BytesIO(written(kind or abort(400), header, rows))
    media, extension = (_XLSX, "xlsx") if kind is Format.XLSX else ("text/csv", "csv")
    file_name = re.sub(r"[^\w.-]+", "-", name) + f".{extension}"
    return send_file(content, media, as_attachment=True, download_name=file_name)


def written(kind: Format, header: Sequence[str], rows: Rows) -> bytes:
    table = [header, *rows]
    if kind is Format.XLSX:
        return _xlsx(table)
    return _csv(table, ",", ".") if kind is Format.CSV else _csv(table, ";", ",")


def _csv(table: Rows, separator: str, point: str) -> bytes:
    """Text is quoted and numbers are not, which is all that CSV has to tell them apart."""

    def field(cell: Cell) -> str:
        if cell is None:
            return ""
        if isinstance(cell, str):
            return '"' + _FORMULA.sub("'", _printable(cell)).replace('"', '""') + '"'
        if isinstance(cell, datetime):
            return f"{cell:%Y-%m-%d %H:%M:%S}"
        return f"{Decimal(str(cell)):f}".replace(".", point)

    lines = (separator.join(map(field, row)) + "\r\n" for row in table)
    # Without the byte order mark, Excel garbles accents.
    return "".join(lines).encode("utf-8-sig")


def _xlsx(table: Sequence[Sequence[Cell]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("PLMan")
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(*table, strict=True), start=1):
        longest = max(len(str(cell)) for cell in column)
        width = min(max(longest + 2, _NARROWEST), _WIDEST)
        sheet.column_dimensions[get_column_letter(number)].width = width

    def typed(cell: Cell, font: Font | None = None) -> object:
        if not isinstance(cell, str):
            return cell.replace(tzinfo=None) if isinstance(cell, datetime) else cell
        text = WriteOnlyCell(sheet, _EXCELS_ESCAPE.sub("_x005F_", _printable(cell)))
        # The format keeps it text when someone edits the cell, too.
        text.data_type, text.number_format = "s", "@"
        if font:
            text.font = font
        return text

    sheet.append([typed(cell, Font(bold=True)) for cell in table[0]])
    for row in table[1:]:
        sheet.append([typed(cell) for cell in row])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n"))
