import io
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook

from plman import tables
from plman.tables import Row, TableError, read_sheets, read_table

ROWS = [["id", "name"], ["007", "Núñez, Íñigo"], ["12", "O'Hara"]]


def cells(data):
    return [row.cells for row in read_table(data)]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(parts, compression=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize(
    "text",
    [
        'id,name\n007,"Núñez, Íñigo"\n12,O\'Hara',
        'id, name\r\n007, "Núñez, Íñigo"\r\n\r\n,\r\n12, O\'Hara\xa0\r\n',
        "id;name;;\r007;Núñez, Íñigo;;\r12;O'Hara;;\r",
        "id\tname\n007\tNúñez, Íñigo\n12\tO'Hara\n",
        'sep=|\nid|name\n="007"|Núñez, Íñigo\n12|O\'Hara\n',
    ],
)
def test_however_it_is_saved_text_gives_the_same_cells(text, encoding):
    assert cells(text.encode(encoding)) == ROWS


def test_titles_do_not_hide_the_delimiter_and_rows_keep_their_numbers():
    rows = read_table(b"Logic, 2027\nGroup 1, Monday\n\nid;name\n1;Ruiz, Ana\n2;Gil, Eva\n")
    assert rows[2:4] == [Row(4, ["id", "name"]), Row(5, ["1", "Ruiz, Ana"])]
    assert cells(b'id,groups\n1,"A;B"\n2,"A;C"')[1] == ["1", "A;B"]


def test_a_workbook_gives_what_its_cells_show():
    book = Workbook()
    book.create_sheet("Hidden").append(["secret"])
    book["Hidden"].sheet_state = "hidden"
    sheet = book.create_sheet("Class")
    sheet.append([])
    sheet.append(["007", 42, 12345678.0, 7.5, None, datetime(2027, 1, 2), None])
    sheet["B2"].number_format = "00000"
    assert read_sheets(saved(book)) == {
        "Class": [Row(2, ["007", "00042", "12345678", "7.5", "", "2027-01-02"])]
    }


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"\.xls"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}, 0), r"\.ods"),
        (b"<html><table>", "HTML"),
        (zipped({"word/document.xml": ""}), "not a CSV or XLSX"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not a CSV or XLSX"),
        (b'id,name\n1,"Ana\n2,Eva\n', "Row 2 opens a quotation mark"),
        (b'id,name\n1,"Ana\n' + b"2,Eva\n" * 50_000, "Row 2 opens a quotation mark"),
        (b"a" * (tables.MOST_BYTES + 1), "limit of 10240 KiB"),
        (b"," * tables.MOST_CELLS, "at most"),
        (zipped({"xl/sharedStrings.xml": b" " * (31 << 20)}), "limit of 30 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(data, cause):
    with pytest.raises(TableError, match=cause):
        read_table(data)


def test_a_small_workbook_cannot_claim_endless_rows():
    book = Workbook()
    book.active["A7"] = "far"
    with zipfile.ZipFile(io.BytesIO(saved(book))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b'<row r="7"', b'<row r="99999999999"')
    with pytest.raises(TableError, match="at most"):
        read_table(zipped(parts))
