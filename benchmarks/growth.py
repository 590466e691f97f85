"""CPU time of each feature through each interface, on a small input and on ten times as much.

    python benchmarks/growth.py [--courses DIR] [--seed S] [--only WORDS]...

Courses of 300 and 3,000 simulated students are built in DIR once, and each run works on copies.
Every other input is made from the seed. `--only` picks the rows that contain those words.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

import click
from growth_inputs import Action, Course, Inputs
from load import build
from site_rig import family, status_of

from grading.grader import grade
from grading.rules import STAGES
from plman.debugger import Debugger
from plman.match import Match
from plman.mazes.check import check_maze
from plman.mazes.convert import program_for
from plman.mazes.generator import generate
from plman.mazes.opening import Openings
from plman.mazes.picture import picture
from webapp.copying.search import find_similar
from webapp.learners.levels.learning import learn_levels
from webapp.people.roster import read_roster
from webapp.process import collect_seldom
from webapp.sandboxes import Sandboxes

Row = Callable[[Inputs, Course], Action]
"""Sets the scene, which is not timed, and gives what is."""

ENOUGH_SECONDS = 0.3


def plman(*arguments: object, exits_with: int = 0) -> Action:
    def run() -> None:
        done = subprocess.run(command, capture_output=True, check=False)
        assert done.returncode == exits_with, done.stderr.decode()

    command = [sys.executable, "-m", "plman", *map(str, arguments)]
    return run


def call(function: Callable[..., object], *arguments: object) -> Action:
    return lambda: function(*arguments)


def play(given: Inputs) -> None:
    with Match(given.sandbox, given.maze, given.controller) as match:
        assert match.play(1).outcome == "won"


def debugger(given: Inputs) -> Debugger:
    return Debugger(given.sandbox, given.maze, given.controller)


FEATURES: dict[str, dict[str, Row]] = {
    "Play, in a maze of 30 or 300 rooms": {
        "command": lambda i, _: plman("play", *i.files, "--json"),
        "Python": lambda i, _: call(play, i),
    },
    "Trace that game": {
        "Python": lambda i, _: call(debugger(i).trace, 1),
        "site (Try)": lambda i, c: c.ask("try", source=i.controller),
    },
    "Why not, late in that game": {
        "Python": lambda i, _: call(debugger(i).why_not, 1, 0, i.late_turn, 1),
        "site": lambda i, c: c.ask("why-not", source=i.controller, turn=i.late_turn, clause=1),
    },
    "Grade it": {
        "command": lambda i, _: plman("grade", *i.files, "--stage", 4),
        "Python": lambda i, _: call(grade, i.sandbox, i.maze, i.controller, STAGES[4], 1),
        "site (Submit to mark)": lambda _, c: c.submit(),
        "`submit`, with the site": lambda i, c: plman("submit", i.files[1], *c.submit_options()),
    },
    "Check that maze": {
        "command": lambda i, _: plman("maze", "check", i.files[0]),
        "Python": lambda i, _: call(check_maze, i.sandbox, i.maze),
        "site": lambda i, c: c.edit("check", text=i.maze),
    },
    "Show it": {
        "command": lambda i, _: plman("maze", "show", i.files[0]),
        "command, as PNG": lambda i, _: plman("maze", "show", i.files[0], "--png", i.new(".png")),
        "Python, as PNG": lambda i, _: lambda: picture(Openings(i.sandbox, i.maze).set_up(1)),
        "site": lambda i, c: c.edit("steer", text=i.maze, stage=4),
    },
    "Convert its drawing": {
        "command": lambda i, _: plman("maze", "convert", i.saved(i.drawing)),
        "Python": lambda i, _: call(program_for, i.drawing),
    },
    "A stroke in the editor": {
        "site": lambda i, c: c.edit("draw", text=i.maze, tool="wall", cells=[[3, 3]]),
    },
    "Predict its place": {
        "Python": lambda i, _: i.predict,  # first, since its warm-up compiles the learners
        "command": lambda i, _: plman("predict", i.files[0], "--json"),
    },
    "Play 20 or 200 games": {
        "command": lambda i, _: plman("play", "--batch", i.jobs(max_moves=500)),
    },
    "Grade 20 or 200 submissions": {
        "command": lambda i, _: plman("grade", "--batch", i.jobs(stage=2)),
        "Python": lambda i, _: i.grade_batch(),
        "site": lambda _, c: c.submit_batch(),
        "site (regrade)": lambda _, c: c.regrade(),
    },
    "Generate 2 or 20 mazes": {
        "command": lambda i, _: plman(
            *("maze", "generate", "--stage", 2, "--count", 2 * i.scale),
            *("--seed", i.seed, "--out", i.new()),
        ),
        "Python": lambda i, _: (
            lambda: [generate(i.sandbox, 2, 3, i.seed + n) for n in range(2 * i.scale)]
        ),
    },
    "Import a zip of 40 or 400 mazes": {"site": lambda i, c: c.import_mazes(i.zip_of_mazes())},
    "Read a roster of 300 or 3,000": {
        "command": lambda i, _: plman("roster", i.saved(i.roster("csv")), "--json"),
        "command, XLSX": lambda i, _: plman("roster", i.saved(i.roster("xlsx")), "--json"),
        "Python": lambda i, _: call(read_roster, i.roster("csv")),
        "site, preview and import": lambda i, c: c.import_roster(i.roster("csv")),
    },
    "Invite them": {"site": lambda i, c: c.invite(i.roster("csv"))},
    "Forecast a week for 300 or 3,000": {
        "command": lambda i, _: plman("forecast", "--week", 8, *i.forecast_options()),
        "Python": lambda i, _: i.forecast(),
        "site's task": lambda _, c: c.forecast_last_week(),
    },
    "First read of that class's marks": {"site": lambda _, c: c.first_read()},
    "Export its marks": {
        "site, CSV": lambda _, c: c.export("csv"),
        "site, XLSX": lambda _, c: c.export("xlsx"),
    },
    "Review a new deadline": {"site": lambda _, c: c.review_deadline()},
    "Extend it for all, and see the marks": {"site": lambda _, c: c.extend_all()},
    "Export a student": {"site": lambda _, c: c.on_a_student("export")},
    "Erase a student": {"site": lambda _, c: c.on_a_student("erase")},
    "Copy the course": {"site": lambda _, c: c.post("course/copy", name=c.new_name())},
    "Search it for copies": {"site's task": lambda _, c: c.task(find_similar)},
    "Learn its levels": {"site's task": lambda _, c: c.task(learn_levels)},
    "Back it up": {"command": lambda _, c: plman("backup", c.new_backup(), "--data", c.folder)},
    "Restore it": {"command": lambda i, c: plman("restore", c.backup(), "--data", i.new())},
    # It finds that no worker is running.
    "Doctor": {"command": lambda _, c: plman("doctor", "--data", c.folder, exits_with=1)},
}


def cpu_seconds() -> float:
    """Of this process and all that it has started, whether or not they have ended."""
    total = time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    for pid in family(os.getpid())[1:]:
        total += sum(map(int, status_of(pid)[11:15])) / os.sysconf("SC_CLK_TCK")
    return total


def milliseconds(row: Row, given: Inputs, course: Course) -> float:
    """A quick one is repeated, since other processes' time comes in hundredths of a second."""
    times: list[float] = []
    while sum(times) < ENOUGH_SECONDS:
        action, before = row(given, course), cpu_seconds()
        action()
        times.append(cpu_seconds() - before)
    return 1000 * sum(times) / len(times)


@click.command(help=__doc__)
@click.option("--courses", type=click.Path(file_okay=False, path_type=Path))
@click.option("--seed", default=9001)
@click.option("--only", multiple=True)
def main(courses: Path | None, seed: int, only: tuple[str, ...]) -> None:
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sandboxes, sizes = stack.enter_context(closing(Sandboxes(2))), []
        for scale in (1, 10):
            given = stack.enter_context(closing(Inputs(scratch / f"files-{scale}", scale, seed)))
            built = (courses or scratch) / str(given.students)
            if not built.exists():
                build(built, given.students)
            sizes.append((given, stack.enter_context(closing(Course(built, given, sandboxes)))))
        collect_seldom()
        print("| Feature | Through | Small, ms | Ten times, ms | Ratio |\n|---|---|--:|--:|--:|")
        for feature, rows in FEATURES.items():
            title = feature
            for interface, row in rows.items():
                name = f"{feature} {interface}".lower()
                if only and not any(words.lower() in name for words in only):
                    continue
                if not interface.startswith("command"):
                    row(*sizes[0])()  # imports what it needs, and compiles its templates
                small, large = (milliseconds(row, *size) for size in sizes)
                times = " | ".join(f"{ms:,.{int(ms < 10)}f}" for ms in (small, large))
                print(f"| {title} | {interface} | {times} | {large / small:.1f} |", flush=True)
                title = ""
    print(f"\nLoad average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
