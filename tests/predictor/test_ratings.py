import pytest

from plman.errors import InputError
from predictor.ratings import Rating, read_ratings

CLEAN = "maze,stage,difficulty,student_minutes\nñu.pl,1,2.5,30\nb.pl,0,,\n"


@pytest.fixture
def folder(tmp_path):
    for name in ("ñu.pl", "b.pl"):
        (tmp_path / name).touch()
    return tmp_path


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace("2.5", "2,5").replace("\n", "\r\n").encode("cp1252"),
        (
            "Our ratings\n\n" + CLEAN.replace("student_minutes", " Student Minutes") + ",,,\n"
        ).encode(),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(folder, saved):
    (folder / "ratings.csv").write_bytes(saved)
    assert read_ratings(folder) == [
        Rating(str(folder / "ñu.pl"), 1, 2.5, 30, "ñu.pl"),
        Rating(str(folder / "b.pl"), 0, grid="b.pl"),
    ]


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ("maze,stage\n", "has no ratings"),
        ("file,stage\nb.pl,1", "names the columns 'maze' and 'stage'"),
        ('maze,stage,student_minutes\nb.pl,1,"1,200"', "line 2: the student_minutes is '1,200'"),
        ("maze,stage\nb.pl,1\nb.pl,7", "line 3: .*<= 4.*stage"),
        ("maze,stage,difficulty\nb.pl,1,2,5", "line 2: there are more cells"),
        ("maze,stage\nc.pl,1", "line 2: there is no maze"),
    ],
)
def test_a_bad_table_is_refused_with_its_line(folder, table, complaint):
    (folder / "ratings.csv").write_text(table)
    with pytest.raises(InputError, match=complaint):
        read_ratings(folder)


def test_cards_serve_where_there_is_no_table(folder):
    (folder / "b.toml").write_text("stage = 2\ndifficulty = 4\n[title]\nen = 'B'")
    assert read_ratings(folder) == [Rating(str(folder / "b.pl"), 2, 4, grid="b.pl")]
