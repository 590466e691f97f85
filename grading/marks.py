"""From games to marks, exactly, in thousandths of a point."""

from collections.abc import Sequence

from msgspec import Struct

from grading.rules import FULL_MARK, Penalties
from plman.results import Game, Outcome


class Breakdown(Struct, frozen=True):
    """What one game earned with its dots, and what each kind of slip took away."""

    dots: int = 0
    collisions: int = 0
    failed_attempts: int = 0
    erroneous_actions: int = 0
    rule_failures: int = 0
    move_limit: int = 0

    @property
    def mark(self) -> int:
        lost = (
            self.collisions
            + self.failed_attempts
            + self.erroneous_actions
            + self.rule_failures
            + self.move_limit
        )
        return max(0, min(FULL_MARK, self.dots - lost))


def breakdown(game: Game, penalties: Penalties) -> Breakdown:
    if game.error or game.outcome is Outcome.NOT_PLAYED:
        return Breakdown()
    return Breakdown(
        dots=_dot_points(game),
        collisions=game.collisions * penalties.collision,
        failed_attempts=game.failed_attempts * penalties.failed_attempt,
        erroneous_actions=game.erroneous_actions * penalties.erroneous_action,
        rule_failures=game.rule_failures * penalties.rule_failure,
        move_limit=penalties.move_limit if game.outcome is Outcome.MOVE_LIMIT else 0,
    )


def final_mark(games: Sequence[Game], warnings: int, penalties: Penalties) -> int:
    """The mean of the games' marks, cut to a thousandth, less the cost of the warnings."""
    if not games:
        return 0
    mean = sum(breakdown(game, penalties).mark for game in games) // len(games)
    return max(0, mean - warnings * penalties.warning)


def format_mark(thousandths: int) -> str:
    return f"{thousandths // 1000}.{thousandths % 1000:03}"


def _dot_points(game: Game) -> int:
    if game.dots_total <= 0:
        return FULL_MARK if game.outcome is Outcome.WON else 0
    # A maze's own code can push the count past the total, or below zero.
    return FULL_MARK * max(0, min(game.dots_eaten, game.dots_total)) // game.dots_total
