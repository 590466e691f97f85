"""Damaged files, made from good ones.

Each run tries the same inputs. PLMAN_FUZZ=N tries N times as many, and new ones.
"""

import io
import os
import re
import zipfile
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers
from openpyxl import Workbook

from plman.mazes.catalogue import shipped_mazes

SOLVED = [
    (card.text, (Path(__file__).parents[1] / "solutions" / f"{card.name}.pl").read_text())
    for card in shipped_mazes()
]

NUMBERS = [
    "0",
    "1",
    "2",
    "-1",
    "7",
    "007",
    "0.5",
    "1,5",
    "-0.0",
    "201",
    "1000001",
    "1e308",
    "1e999",
]
NUMBERS += ["nan", "inf", "²", "٣", str(2**31), str(2**63), str(-(2**64)), "9" * 400, "9" * 5000]
STRINGS = [
    "",
    " ",
    "\\u0000",
    "\\ud800",
    "\\xD800\\",
    "\\x110000\\",
    "\\n",
    "\x1b[2J",
    "/",
    ".",
    "..",
]
STRINGS += ["%s", "{0}", "~w~@", "[bold]", "=1+1", "ñ🙂", "İ", "x" * 5000, "Europe", '="']
STRINGS += ["0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59"]
WORDS = ["_", "X", "[]", "{}", "[[]]", "[_|_]", "f()", "f(X)", "_{a:1}", "null", "true", "a:b"]
WORDS += ["1r3", "1.0Inf", "1.5NaN", "0'", "end_of_file", "'$VAR'(1)", '"text"', "- 1", "a-b"]
WORDS += ["[" * 3000, "[" * 3000 + "]" * 3000, '{"a":' * 3000, "f(" * 3000 + "a" + ")" * 3000]
SIGNS = [*"()[]{}'\"`,;:.|\\%#=\t\n\r\0\x1a\x85\u2028\ufeff\u00a0“", ":-", "-->", "=>", "/*", ".\n"]

_TOKEN = re.compile(r""""[^"\n]*"|'[^'\n]*'|\w+|\s+|.""", re.S)
_ENCODINGS = ["utf-8"] * 12 + ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"]

# Hypothesis would also draw constants from whichever modules earlier tests have imported.
providers._get_local_constants = providers.Constants


def tries(count):
    times = os.environ.get("PLMAN_FUZZ")
    return settings(
        max_examples=count * int(times or 1),
        derandomize=not times,
        database=None,
        deadline=None,
        phases=[Phase.generate],  # A file has three changes at most, so there is little to shrink.
        suppress_health_check=list(HealthCheck),
    )


@st.composite
def damaged_text(draw, *samples):
    """Mostly, a value becomes an awkward one of its kind, so that the reader gets far."""
    chance = draw(st.randoms(use_true_random=True))
    tokens = _TOKEN.findall(re.sub(r"(?m)^%.*\n", "", chance.choice(samples)))
    values = [n for n, token in enumerate(tokens) if token[0].isalnum() or token[0] in "'\""]
    for _ in range(draw(st.integers(1, 3))):
        at = chance.choice(values) if chance.random() < 0.75 else chance.randrange(len(tokens))
        old, kind = tokens[at], chance.random()
        if kind < 0.5 and old[:1] in ("'", '"'):
            tokens[at] = old[0] + chance.choice(STRINGS) + old[0]
        elif kind < 0.6:
            tokens[at] = chance.choice(NUMBERS if old.isdigit() else WORDS + NUMBERS + STRINGS)
        elif kind < 0.8:
            tokens[at] = tokens[chance.choice(values)]
        else:
            other = chance.choice([*SIGNS, draw(st.text(max_size=4))])
            tokens[at] = chance.choice(["", old * 2, other, old + other])
    return "".join(tokens)


@st.composite
def damaged_bytes(draw, data):
    at = draw(st.integers(0, len(data)))
    return (
        data[:at] + draw(st.binary(max_size=4)) + data[at + draw(st.sampled_from([1, 4, 10**9])) :]
    )


@st.composite
def damaged(draw, *samples):
    """A text file, in one of the encodings that editors save."""
    data = draw(damaged_text(*samples)).encode(draw(st.sampled_from(_ENCODINGS)), "replace")
    return draw(damaged_bytes(data)) if draw(st.integers(0, 9)) == 9 else data


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return data.getvalue()


@st.composite
def damaged_zip(draw, files):
    """The damage is to one of these texts, to its name, or to the archive itself."""
    name, part = draw(st.sampled_from(sorted(files))), draw(st.integers(0, 3))
    method = draw(st.sampled_from([zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED, zipfile.ZIP_LZMA]))
    if part == 0:
        return draw(damaged_bytes(zipped(files, method)))
    if part == 1:
        renamed = draw(damaged_text(name)) or "/"
        return zipped({renamed if n == name else n: text for n, text in files.items()}, method)
    return zipped(files | {name: draw(damaged(files[name]))}, method)


TABLE = (
    'Lista 2027\nDNI;Apellidos, Nombre;Correo;Grupo\n007;"Núñez, Ana";ana@example.org;1\n8;Li;;2\n'
)


def workbook(rows):
    """The parts of an XLSX file."""
    book, saved = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        wanted = (
            name for name in archive.namelist() if "theme" not in name and "Props" not in name
        )
        return {name: archive.read(name).decode() for name in wanted}


tables = damaged(TABLE) | damaged_zip(workbook([["DNI", "Nombre"], [7, "Ana"], [1.5, True]]))
