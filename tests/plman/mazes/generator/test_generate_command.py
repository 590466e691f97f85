import pytest
from click.testing import CliRunner

from plman.cli import main
from plman.match import Match


def generate(folder, arguments):
    return CliRunner().invoke(main, ["maze", "generate", "--out", str(folder), *arguments.split()])


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


def test_each_maze_is_written_with_its_solution(sandbox, tmp_path):
    out = tmp_path / "new" / "mis mapas"
    result = generate(out, "--stage 2 --difficulty 1 --count 3 --seed 4")
    names = [
        line.removeprefix(f"{out}/").removesuffix(".pl") for line in result.stdout.splitlines()
    ]
    files = contents(out)
    assert (len(names), len(files)) == (3, 6)
    for name in names:
        with Match(sandbox, files[f"{name}.pl"], files[f"{name}.solution.pl"]) as match:
            assert match.play(1, 500).outcome == "won"


def test_neighbouring_seeds_share_no_maze(tmp_path):
    for seed in (1, 2):
        generate(tmp_path, f"--stage 1 --difficulty 1 --count 2 --seed {seed}")
    assert len(contents(tmp_path)) == 8


def test_a_drawn_seed_is_reported_and_gives_the_maze_again(tmp_path):
    first = generate(tmp_path, "--stage 0")
    again = generate(tmp_path, f"--stage 0 --seed {first.stderr.split()[-1]}")
    assert (again.exit_code, again.stdout) == (0, first.stdout)


def test_an_edited_file_is_not_replaced(tmp_path):
    generate(tmp_path, "--stage 0 --seed 1")
    (solution,) = tmp_path.glob("*.solution.pl")
    solution.write_text("% mine")
    result = generate(tmp_path, "--stage 0 --seed 1")
    assert (result.exit_code, solution.read_text()) == (1, "% mine")
    assert "has been changed" in result.stderr


@pytest.mark.parametrize(
    ("out", "stage", "complaint"), [("file", 0, "Cannot write"), ("new", 5, "The stage must be")]
)
def test_bad_arguments_are_explained_and_leave_nothing(tmp_path, out, stage, complaint):
    (tmp_path / "file").write_text("")
    result = generate(tmp_path / out, f"--stage {stage}")
    assert (result.exit_code, contents(tmp_path)) == (1, {"file": ""})
    assert complaint in result.stderr
