"""Checking a maze before students get it, and proving it with a controller."""

from msgspec import Struct

from plman.errors import ControllerError, MazeError
from plman.match import Match
from plman.mazes.flaws import Inspection
from plman.mazes.opening import Openings
from plman.narration import PENALTIES
from plman.results import Diagnostic, Game, Outcome
from plman.runner import Runner
from plman.sources import read_program
from plman.stages import Stage
from plman.wording import diagnostic

FIRST_SEED = 1
OPENINGS = 20
IDLE_TURNS = 100
GAMES = 100
_IDLER = "do(move(none))."


class Problem(Struct, frozen=True):
    diagnostic: Diagnostic
    seed: int | None = None
    """A seed that shows it, if some do not."""

    def __str__(self) -> str:
        return f"{self.diagnostic}" + ("" if self.seed is None else f" (Seed {self.seed}.)")


class Proof(Struct, frozen=True):
    games: int
    clean_wins: int
    """Won without any penalty."""
    most_moves: int

    def __str__(self) -> str:
        return (
            f"Games won without a penalty: {self.clean_wins} of {self.games}."
            f" Most moves: {self.most_moves}."
        )


class Checkup(Struct):
    errors: list[Problem] = []
    warnings: list[Problem] = []
    proof: Proof | None = None

    def __str__(self) -> str:
        lines = [f"Error: {error}" for error in self.errors]
        lines += [f"Warning: {warning}" for warning in self.warnings]
        lines = lines or ["No problems found."]
        return "\n".join([*lines, str(self.proof)] if self.proof else lines)


def check_files(
    runner: Runner, maze_file: str, controller_file: str | None, rule: str, stage: Stage
) -> Checkup:
    try:
        maze = read_program(maze_file, "maze")
    except MazeError as error:
        return Checkup(errors=[Problem(error.diagnostic)])
    checkup = check_maze(runner, maze)
    if controller_file is None or checkup.errors:
        return checkup
    proved = prove(runner, maze, read_program(controller_file, "controller"), rule, stage)
    return Checkup(proved.errors, checkup.warnings, proved.proof)


def check_maze(runner: Runner, maze: str) -> Checkup:
    """Inspect its openings, and let its rules run for a while around a player who stays put."""
    found: dict[int, list[Diagnostic]] = {}
    seed = FIRST_SEED
    try:
        with Match(runner, maze, _IDLER) as match:
            for seed in range(FIRST_SEED, FIRST_SEED + OPENINGS):
                game = match.play(seed, IDLE_TURNS)
                found[seed] = [*match.report.hints, *game.hints]
                if not game.random:
                    break
        openings = Openings(runner, maze)
        for seed, diagnostics in found.items():
            diagnostics += Inspection(openings.set_up(seed), openings.survey()).flaws()
    except MazeError as error:
        return Checkup(errors=[_breakdown(error, seed)])
    return Checkup(warnings=_once_each(found))


def prove(runner: Runner, maze: str, controller: str, rule: str, stage: Stage) -> Checkup:
    """Anything that would cost the controller a mark in that stage is an error."""
    games: list[Game] = []
    try:
        with Match(runner, maze, controller, rule, stage.bans) as match:
            errors = [Problem(warning) for warning in match.report.warnings]
            while len(games) < GAMES and not _settled(games):
                games.append(match.play(FIRST_SEED + len(games), stage.max_moves))
    except ControllerError as error:
        return Checkup(errors=[Problem(found) for found in error.report.errors])
    except MazeError as error:
        return Checkup(errors=[_breakdown(error, FIRST_SEED + len(games))])
    lost = [game for game in games if _shortfalls(game)]
    if lost:
        errors += [Problem(found) for found in (_loss(lost[0]), lost[0].error) if found]
    proof = Proof(len(games), len(games) - len(lost), max(game.moves for game in games))
    return Checkup(errors=errors, proof=proof)


def _breakdown(error: MazeError, seed: int) -> Problem:
    return Problem(error.diagnostic, None if seed == FIRST_SEED else seed)


def _once_each(found: dict[int, list[Diagnostic]]) -> list[Problem]:
    """A flaw whose place or size changes with the seed is still one flaw."""
    seeds: dict[object, set[int]] = {}
    first: dict[object, Diagnostic] = {}
    for seed, diagnostics in found.items():
        for flaw in diagnostics:
            if flaw.file == "maze":
                kind = flaw.code, flaw.line, flaw.details.get("entity")
                first.setdefault(kind, flaw)
                seeds.setdefault(kind, set()).add(seed)
    return [
        Problem(flaw, None if len(seeds[kind]) == len(found) else min(seeds[kind]))
        for kind, flaw in first.items()
    ]


def _settled(games: list[Game]) -> bool:
    """More games would repeat the last, or each take as long as the limit allows."""
    return bool(games) and (not games[-1].random or games[-1].outcome.is_resource_limit)


def _shortfalls(game: Game) -> list[str]:
    counters = game.counters()
    shortfalls = [f"{name} {counters[name]}" for name in PENALTIES if counters[name]]
    if game.outcome is not Outcome.WON:
        shortfalls.insert(0, f"{game.outcome} with {game.dots_eaten} of {game.dots_total} dots")
    return [shortfall.replace("_", " ") for shortfall in shortfalls]


def _loss(game: Game) -> Diagnostic:
    details = {"seed": str(game.seed), "result": ", ".join(_shortfalls(game))}
    return diagnostic("controller_lost", "controller", details)
