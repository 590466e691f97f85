"""Processor time of the terminal viewer's steps, on a small maze and a large one.

python -m benchmarks.terminal
"""

import io
import time
from collections.abc import Callable

from rich.console import Console

from plman.logs import Log
from plman.match import Match
from plman.results import Versions
from plman.terminal.recording import Recording
from plman.terminal.screen import Screen
from plman.unconfined import SafestAvailable

MOVES = 10_000
DRAWINGS = 100
PACING = """:- use_module('pl-man-game/main').
do(move(D)) :- random_member(D, [left, right]), writeln(going(D))."""


def maze(side: int, ghosts: int) -> str:
    wall, floor = "#" * side, "#" + "." * (side - 2) + "#"
    return f"""map_format_version(1.1).
load_behaviour(enemyBasicMovement).
map({[wall, *[floor] * (side - 2), wall]}).
num_dots({(side - 2) ** 2}).
pacman_start(1, 1).
initMap :- addSolidObject('#'), forall(between(1, {ghosts}, N), ghost(N)).
ghost(N) :-
    Y is N + 1,
    createGameEntity(Id, 'E', mortal, 1, Y, active, enemyBasicMovement, []),
    enemyBasicMovement(init, Id, right-left, ['#']).
"""


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def measure(log: Log) -> dict[str, float]:
    console = Console(file=io.StringIO(), force_terminal=True, width=120, height=40)
    opening = milliseconds(lambda: Recording(log))
    recording = Recording(log)
    screen = Screen(console, recording, is_replay=True)

    def each_drawing(turns: range) -> float:
        def draw() -> None:
            for turn in turns:
                console.print(screen.draw(turn, ""))

        return milliseconds(draw) / DRAWINGS

    return {
        "open": opening,
        "forward": each_drawing(range(DRAWINGS)),
        "jump to the end": milliseconds(lambda: recording.frames[-1]),
        "back": each_drawing(range(MOVES - 20, MOVES - 20 - DRAWINGS, -1)),
    }


def main() -> None:
    with SafestAvailable() as runner:
        for side, ghosts in (15, 2), (200, 20):
            with Match(runner, maze(side, ghosts), PACING) as match:
                game = match.play(1, MOVES, record=True)
            times = measure(Log(game=game, versions=Versions(*runner.versions())))
            shown = ", ".join(f"{step} {spent:.0f} ms" for step, spent in times.items())
            print(f"{side} x {side}, {ghosts} ghosts, {game.moves} moves: {shown}")


if __name__ == "__main__":
    main()
