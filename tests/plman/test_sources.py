import pytest

from plman.errors import ControllerError, InputError, MazeError
from plman.sources import decode, program_text, read_program

TEXT = "% Dispara al añadir\ndo(use(up)) :- havingObject(appearance('¬')).\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1", "cp1252"])
def test_a_file_as_editors_save_it_gives_the_same_text(encoding, newline):
    assert program_text(TEXT.replace("\n", newline).encode(encoding), "controller") == TEXT


def test_the_end_of_file_mark_of_dos_is_dropped():
    assert program_text(b"a.\r\n\x1a", "controller") == "a.\n"


def test_an_empty_file_is_empty_text():
    assert program_text(b"", "controller") == ""


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj", "PDF"),
        (b"PK\x03\x04\x14\x00\x06\x00", "Word"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Word"),
        (b"{\\rtf1\\ansi do(move(up)).}", "RTF"),
        (b"\x7fELF\x02\x01\x01\x00", "not text"),
        (b"%" * ((256 << 10) + 1), "256 KiB"),
    ],
)
def test_what_is_not_a_program_is_refused_by_name(data, words):
    with pytest.raises(ControllerError, match=words):
        program_text(data, "controller")


def test_the_limits_are_inclusive_and_differ():
    assert program_text(b"%" * (256 << 10), "controller")
    assert program_text(b"%" * (1 << 20), "maze")
    with pytest.raises(MazeError, match="1024 KiB"):
        program_text(b"%" * ((1 << 20) + 1), "maze")


def test_an_endless_file_is_refused_without_reading_it_all():
    with pytest.raises(ControllerError, match="larger"):
        read_program("/dev/zero", "controller")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"maze .*nowhere\.pl: No such file"):
        read_program(tmp_path / "nowhere.pl", "maze")


def test_a_stray_byte_garbles_nothing_else():
    assert decode(b"Lii\xd7\x81\xbfta\nN\xfa\xf1ez, Ana").endswith("Núñez, Ana")
