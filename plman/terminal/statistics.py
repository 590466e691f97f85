"""How a game ended, in the original's box and with its labels, which scripts look for."""

import click

from plman.logs import Log
from plman.results import Outcome
from plman.terminal.printable import printable

_WIDTH = 64
_STATUSES = {
    Outcome.WON: "MAP SOLVED! :)",
    Outcome.DEAD: "PLMAN IS DEAD! :(",
    Outcome.MOVE_LIMIT: "MAX MOVEMENTS LIMITS REACHED :(",
    Outcome.GAVE_UP: "THE CONTROLLER GAVE UP :(",
    Outcome.ENDED_BY_MAZE: "THE MAZE ENDED THE GAME :(",
}


def status(log: Log) -> str:
    if log.interrupted:
        return "STOPPED FROM THE KEYBOARD"
    return _STATUSES.get(log.game.outcome, "THE CONTROLLER WAS STOPPED :(")


def opening_remarks(log: Log) -> list[str]:
    return [
        *(f"Warning: {warning}" for warning in log.report.warnings),
        *(f"Hint: {hint}" for hint in log.report.hints),
    ]


def closing_remarks(log: Log) -> list[str]:
    game = log.game
    remarks = [f"Hint: {hint}" for hint in game.hints]
    if game.error:
        remarks.append(f"Error: {game.error}")
    if game.outcome == Outcome.MOVE_LIMIT and not log.limit_given:
        remarks.append(
            f"The game had not ended after {game.moves - 1:,} moves, so it was stopped there."
            " The controller is probably stuck. -m sets another limit."
        )
    return remarks


def statistics(log: Log) -> str:
    game = log.game
    share = f" ({100 * game.dots_eaten / game.dots_total:.4g}%)" if game.dots_total else ""
    limit = f"  (Max: {game.max_moves})" if log.limit_given else ""
    colour = "green" if game.outcome == Outcome.WON else "red"
    effort = {} if log.interrupted else {"Inferences": game.inferences}
    engine = {"Engine": log.versions.engine} if log.versions.engine.startswith("original") else {}
    sections: dict[str, dict[str, object]] = {
        "*": {"Final Status": click.style(status(log), fg=colour, bold=True)},
        "+": {
            "Eaten dots": f"{game.dots_eaten} / {game.dots_total}{share}",
            "Movements": f"{game.moves}{limit}",
            **effort,
            "Seed": game.seed,
            **engine,
        },
        "-": {
            "Collisions": game.collisions,
            "Failed action attempts": game.failed_attempts,
            "Erroneous actions": game.erroneous_actions,
            "Prolog rule failures": game.rule_failures,
        },
    }
    lines = ["=" * _WIDTH, "||" + "FINAL  GAME  STATISTICS".center(_WIDTH - 4).rstrip()]
    for mark, fields in sections.items():
        lines.append("|" + "_" * (_WIDTH - 1))
        lines.extend(f"| {mark} {label + ':':<24}{value}" for label, value in fields.items())
    return "\n".join([*lines, "=" * _WIDTH])


def print_statistics(log: Log) -> None:
    for remark in (*opening_remarks(log), *closing_remarks(log)):
        click.echo(printable(remark), err=True)
    click.echo(statistics(log))
