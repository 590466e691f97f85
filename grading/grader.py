"""Plays a submission's runs and marks them."""

import hashlib
from collections.abc import Iterable

from msgspec import Struct, structs

from grading.marks import final_mark
from grading.rules import Rules
from plman.errors import ControllerError
from plman.match import Match
from plman.results import Diagnostic, Game, Outcome, Report, Versions
from plman.sandbox import Sandbox

LIMITS_BEFORE_GIVING_UP = 2


class Grade(Struct, frozen=True, kw_only=True):
    """A marked submission, with all that is needed to reproduce it."""

    thousandths: int
    seed: int
    rules: Rules
    versions: Versions
    runs: list[Game] = []
    """One for each run of the stage; none if the controller did not load."""
    errors: list[Diagnostic] = []
    warnings: list[Diagnostic] = []
    hints: list[Diagnostic] = []


def grade(
    sandbox: Sandbox,
    maze: str,
    controller: str,
    rules: Rules,
    seed: int,
    *,
    rule: str = "do",
    record: bool = True,
) -> Grade:
    """Mark a controller's text on a maze's text.

    Whatever the controller does, it gets a mark. `MazeError` and `SandboxError` give none.
    """
    try:
        with Match(sandbox, maze, controller, rule, rules.bans) as match:
            report = match.report
            runs = _play_runs(match, rules, seed, record)
    except ControllerError as error:
        return ungradable(sandbox, error.report, rules, seed)
    return _marked(sandbox, report, runs, rules, seed)


def ungradable(sandbox: Sandbox, report: Report, rules: Rules, seed: int) -> Grade:
    """The 0 of a controller that cannot be played."""
    return _marked(sandbox, report, [], rules, seed)


def _marked(sandbox: Sandbox, report: Report, runs: list[Game], rules: Rules, seed: int) -> Grade:
    return Grade(
        thousandths=final_mark(runs, len(report.warnings), rules.penalties),
        seed=seed,
        rules=rules,
        versions=Versions(*sandbox.versions()),
        runs=runs,
        errors=_distinct([*report.errors, *(run.error for run in runs if run.error)]),
        warnings=report.warnings,
        hints=_distinct([*report.hints, *_first_of_each_kind(runs)]),
    )


def run_seed(seed: int, run: int) -> int:
    """The seed of one run. It reveals neither `seed` nor another run's, and is exact in JSON."""
    digest = hashlib.sha256(f"run {run} of {seed}".encode()).digest()
    return int.from_bytes(digest[:8]) >> 11


def _play_runs(match: Match, rules: Rules, seed: int, record: bool) -> list[Game]:
    runs: list[Game] = []
    for game_seed in (run_seed(seed, run) for run in range(rules.runs)):
        if sum(run.outcome.is_resource_limit for run in runs) >= LIMITS_BEFORE_GIVING_UP:
            game = Game(
                outcome=Outcome.NOT_PLAYED,
                seed=game_seed,
                max_moves=rules.max_moves,
                dots_total=runs[0].dots_total,
            )
        elif runs and not runs[0].random:
            game = structs.replace(runs[0], seed=game_seed)
        else:
            game = match.play(game_seed, rules.max_moves, record=record)
        runs.append(game)
    return runs


def _first_of_each_kind(runs: list[Game]) -> Iterable[Diagnostic]:
    """Runs repeat a hint with another turn or cell. Each run keeps its own."""
    firsts: dict[tuple[str, int | None], Diagnostic] = {}
    for hint in (hint for run in runs for hint in run.hints):
        firsts.setdefault((hint.code, hint.line), hint)
    return firsts.values()


def _distinct(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return list({str(diagnostic): diagnostic for diagnostic in diagnostics}.values())
