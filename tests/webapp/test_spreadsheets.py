import csv
import io
from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from flask import Flask
from openpyxl import load_workbook

from webapp.spreadsheets import Format, download, written

FORMULAS = [
    "=1+1",
    "+1",
    "-1+2",
    "@SUM(A1)",
    " =1",
    "\t=1",
    "\r=1",
    "a;=1",
    "a,=1",
    'a;"=1',
    "\n=1",
]
TEXTS = ["00123", "1E5", "1-2", "Muñoz Ñ, 李", 'O\'Neil "Jo"; Jr', "two\nlines", "#N/A", "Ana-Mª"]


def sheet_of(rows):
    content = written(Format.XLSX, ["h"] * len(rows[0]), rows)
    return list(load_workbook(io.BytesIO(content)).active.iter_rows(min_row=2))


def cells_of(kind, rows, separator):
    text = written(kind, ["h"], rows).decode("utf-8-sig")
    return [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row][1:]


def test_text_is_text_in_xlsx():
    texts = [text for text in FORMULAS + TEXTS if "\r" not in text]
    [row] = sheet_of([texts])
    assert [(cell.value, cell.data_type) for cell in row] == [(text, "s") for text in texts]


@pytest.mark.parametrize(("kind", "own"), [(Format.CSV, ","), (Format.CSV_DECIMAL_COMMA, ";")])
def test_a_csv_keeps_text_and_has_no_formula_however_it_is_split(kind, own):
    assert cells_of(kind, [TEXTS], own) == TEXTS
    for separator in ",;\t":
        cells = cells_of(kind, [[1, text] for text in FORMULAS], separator)
        assert not [cell for cell in cells if cell.strip(' "').startswith(tuple("=+-@"))]


def test_control_characters_break_neither_format():
    name = "a\0b\x1b[2J\uffff\ud800"
    assert sheet_of([[name]])[0][0].value == "a\ufffdb\ufffd[2J\ufffd\ufffd"
    assert cells_of(Format.CSV, [[name]], ",") == ["a\ufffdb\ufffd[2J\ufffd\ufffd"]


def test_numbers_are_numbers_with_either_decimal_sign():
    noon = datetime(2027, 1, 2, 12, tzinfo=ZoneInfo("Europe/Madrid"))
    row = ["007", Decimal("2.228"), -1, 1e-7, None, noon]
    lines = [
        written(kind, ["ñ"], [row]).decode() for kind in (Format.CSV, Format.CSV_DECIMAL_COMMA)
    ]
    assert lines == [
        '\ufeff"ñ"\r\n"007",2.228,-1,0.0000001,,2027-01-02 12:00:00\r\n',
        '\ufeff"ñ"\r\n"007";2,228;-1;0,0000001;;2027-01-02 12:00:00\r\n',
    ]
    values = [cell.value for cell in sheet_of([row])[0]]
    assert values == ["007", 2.228, -1, 1e-7, None, noon.replace(tzinfo=None)]


def test_a_download_has_a_safe_name_and_the_format_asked_for():
    app = Flask(__name__)
    app.get("/")(lambda: download('a/b"\r\nc', ["h"], []))
    get = app.test_client().get
    assert get("/").headers["Content-Disposition"] == "attachment; filename=a-b-c.xlsx"
    assert get("/?format=csv-comma").content_type == "text/csv; charset=utf-8"
    assert get("/?format=pdf").status_code == 400
