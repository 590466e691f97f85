import struct
import tracemalloc
import zipfile

import pytest

from tests.webapp.authoring.authors import hall, zipped
from tests.webapp.sites import RIGHT
from webapp.authoring import uploads
from webapp.authoring.uploads import Kind, read_uploads
from webapp.objections import Objection

RATED = f"%%% DIF:\t4\n% Cañón\n{hall(3)}"
COURSE = {
    "plman/maps/Fase 2/mapa1.pl": RATED.replace("\n", "\r\n").encode("latin-1"),
    "plman/maps/f1/mapa1.pl": hall(2).encode("utf-16"),
    "plman/copia.pl": hall(2),
    "plman/sol1.pl": f"% map(x), initMap\n{RIGHT}",
    "plman/pl-man-game/main.pl": hall(9),
    "plman/notes.pdf": b"%PDF-",
    "plman/word.pl": b"%PDF-",
    "__MACOSX/plman/._mapa1.pl": b"\0\5\26\7",
}


def test_a_courses_zip_gives_its_mazes_once_and_a_report(author):
    for fate in ("Added as a draft <b>2", "Already here <b>3"):
        report = author.upload({"course.ZIP": zipped(COURSE)}).text
        assert fate in report
        assert all(path in report for path in COURSE)
        assert author.uploaded() == {
            "plman/maps/Fase 2/mapa1.pl": [RATED],
            "plman/maps/f1/mapa1.pl": [hall(2)],
        }


def test_a_corrected_file_is_a_version_and_a_namesake_is_a_maze(author):
    corrected = f"{hall(3)}\n% Corrected\n"
    other = "map(['#  .#']).\nnum_dots(1).\npacman_start(1,0).\ninitMap.\n"
    first, second, third = (author.add(text) for text in (hall(3), corrected, other))
    assert first == second != third


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_names_without_a_stated_encoding(encoding):
    name = "Árbol/cañón.pl".encode(encoding)
    data = zipped({"x" * len(name): hall(1)}).replace(b"x" * len(name), name)
    assert [file.path for file in read_uploads([("a.zip", data)])] == ["Árbol/cañón.pl"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "Choose a maze"),
        ({"a.zip": zipped({"a.pl": hall(1)})[:-30]}, "a.zip is not a zip"),
        ({"a.pl": RIGHT.encode()}, "No maze was found"),
    ],
)
def test_an_upload_with_no_maze_says_why(author, files, cause):
    assert cause in author.upload(files).text
    assert author.uploaded() == {}


def understated(data):
    """The zip's one entry claims to be 100 bytes long."""
    size = data.index(b"PK\1\2") + 24
    return data[:size] + struct.pack("<I", 100) + data[size + 4 :]


@pytest.mark.parametrize(
    ("build", "refusal"),
    [
        (lambda: zipped({f"{n}.pl": b" " * (1 << 20) for n in range(17)}), "16 MiB"),
        (lambda: zipped({str(n): "" for n in range(uploads.MOST_FILES + 1)}), "5000 files"),
        (lambda: zipped({f"{n}.pl": hall(1) for n in range(501)}), "500 mazes"),
        (lambda: zipped({"a.pl": b" " * (40 << 20)}), None),
        (lambda: understated(zipped({"a.pl": b" " * (40 << 20)})), None),
        (lambda: understated(zipped({"a.pl": b" " * (20 << 20)}, zipfile.ZIP_BZIP2)), None),
    ],
)
def test_a_zip_bomb_is_never_unpacked(build, refusal):
    upload = [("a.zip", build())]
    tracemalloc.start()
    try:
        if refusal:
            with pytest.raises(Objection, match=refusal):
                read_uploads(upload)
        else:
            assert [file.kind for file in read_uploads(upload)] == [Kind.UNREADABLE]
        assert tracemalloc.get_traced_memory()[1] < 5 << 20
    finally:
        tracemalloc.stop()
