"""Input past each stated limit is refused, with that limit, in little memory.

The limits of a running game are in tests/plman/misbehaving.toml, under the sandbox's own cap.
"""

import io
import re
import resource
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from plman.cli import main
from tests.builders import CORRIDOR, maze
from tests.fuzzing.inputs import workbook, zipped

MIB = 1 << 20
FORECAST = "forecast --week 1 --students huge --scores a --past-scores b --past-outcomes c"
ROSTER = "/courses/logic/staff/people/roster"
MAZES = "/courses/logic/staff/mazes/upload"


@contextmanager
def memory_cap(more=128 * MIB):
    used = int(re.search(r"VmData:\s+(\d+)", Path("/proc/self/status").read_text())[1]) << 10
    before = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, (used + more, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)


def bomb(name, mebibytes, others=None):
    """A zip with one file that unpacks to this size."""
    data = io.BytesIO(zipped(others or {}))
    with (
        zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive,
        archive.open(name, "w") as file,
    ):
        for _ in range(mebibytes):
            file.write(b" " * MIB)
    return data.getvalue()


def test_the_cap_holds():
    with memory_cap(), pytest.raises(MemoryError):
        bytearray(256 * MIB)


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cards").mkdir()
    for name in ("huge", "cards/huge.toml"):
        with Path(name).open("wb") as file:
            file.truncate(8 << 30)  # sparse
    Path("maze.pl").write_text(CORRIDOR)
    Path("right.pl").write_text("do(move(right)).")
    Path("wide.pl").write_text(maze("@" + "." * 200))
    Path("wide.txt").write_text("@" + "." * 200)


@pytest.mark.parametrize(
    ("command", "limit"),
    [
        ("grade maze.pl huge --stage 1", "256 KiB"),
        ("grade huge right.pl --stage 1", "1024 KiB"),
        ("grade wide.pl right.pl --stage 1", "200"),
        (f"grade maze.pl right.pl --stage 1 --seed {2**63}", str(2**63 - 1)),
        ("play maze.pl right.pl -n -m 1000001", "1000000"),
        ("play -n -r huge", "256 MiB"),
        ("maze convert huge", "1024 KiB"),
        ("maze convert wide.txt", "200 by 200"),
        ("predict maze.pl --model huge", "1 MiB"),
        ("calibrate cards --out m.json", "1 MiB"),
        ("calibrate . --ratings huge --out m.json", "10240 KiB"),
        ("roster huge", "10240 KiB"),
        (FORECAST, "10240 KiB"),
        ("course logic --set huge", "1 MiB"),
    ],
)
def test_a_command_names_its_limit(files, command, limit):
    arguments = command.split()
    CliRunner().invoke(main, [arguments[0], "--help"])  # imports it
    with memory_cap():
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert limit in result.output
    assert result.exit_code == 1 or "Mark: 0.000" in result.output


UPLOADS = {
    "at most 51200 KiB": lambda: bytes(50 * MIB + 1),
    "at most 5000 files": lambda: zipped({f"{n}.txt": "" for n in range(5001)}),
    "at most 16 MiB of Prolog": lambda: zipped({f"{n}.pl": " " * MIB for n in range(17)}),
    "at most 500 mazes": lambda: zipped({f"{n}.pl": CORRIDOR for n in range(501)}),
    "1024 KiB": lambda: bomb("maze.pl", 200),
}


@pytest.mark.parametrize("limit", UPLOADS)
def test_a_zip_of_mazes_is_refused_with_its_limit(teacher, limit):
    form = {"files": (io.BytesIO(UPLOADS[limit]()), "mazes.zip")}
    with memory_cap():
        assert limit in teacher.post(MAZES, data=form, follow_redirects=True).text


SHEET = "xl/worksheets/sheet1.xml"
ROSTERS = {
    "10240 KiB": lambda: b" " * (10 * MIB + 1),
    "at most 15360 KiB": lambda: b" " * 15 * MIB,
    "10000 rows": lambda: b"ID,Name\n" + b"1,Ana\n" * 999_000,
    "1048576 rows": lambda: b"\n" * 2 * MIB,
    "2000000 cells": lambda: b"," * 3 * MIB,
    "30 MiB": lambda: bomb("xl/sharedStrings2.xml", 200, workbook([["ID", "Name"]])),
}
FULL_ROSTERS = {
    "short rows": lambda: b"ID,Name\n" + b"12,ab\n" * (10 * MIB // 6 - 2),
    "one row": lambda: b"ab," * (10 * MIB // 3),
    "wide sheet": lambda: zipped(
        workbook([["ID"]])
        | {SHEET: workbook([["ID"]])[SHEET].replace("</row>", "<c/>" * 7 * MIB + "</row>")}
    ),
}


@pytest.mark.parametrize("limit", ROSTERS)
def test_a_roster_is_refused_with_its_limit(teacher, limit):
    form = {"file": (io.BytesIO(ROSTERS[limit]()), "roster.xlsx")}
    with memory_cap():
        assert limit in teacher.post(ROSTER, data=form, follow_redirects=True).text


@pytest.mark.parametrize("kind", FULL_ROSTERS)
def test_a_small_file_of_too_many_cells_is_refused(teacher, kind):
    form = {"file": (io.BytesIO(FULL_ROSTERS[kind]()), "roster.xlsx")}
    with memory_cap():
        assert "2000000 cells" in teacher.post(ROSTER, data=form, follow_redirects=True).text


@pytest.mark.parametrize("size", [256 * 1024 + 1, 100 * MIB])
def test_the_site_refuses_a_large_controller(ada, size):
    assignment, source = ada.deal(), b" " * size
    with memory_cap(32 * MIB):
        answer = ada.hand_in(assignment, source)
    assert answer.status_code in (413, 422)
    assert "256 KiB" in answer.json["error"]
