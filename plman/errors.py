"""Failures, by who has to act on them."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plman.results import Diagnostic, Game, Report


class PlmanError(Exception):
    """A failure whose message is meant for the user."""


class InputError(PlmanError):
    """A job or an argument is wrong, such as the name of a file that does not exist."""


class ControllerError(PlmanError):
    """The controller cannot be played at all. That is the student's to fix, and scores 0."""

    def __init__(self, report: Report) -> None:
        super().__init__("\n".join(map(str, report.errors)))
        self.report = report


class MazeError(PlmanError):
    """The maze did not load, or its own code failed. That goes to staff and gives no mark."""

    def __init__(self, diagnostic: Diagnostic, game: Game | None = None) -> None:
        super().__init__(str(diagnostic))
        self.diagnostic = diagnostic
        self.game = game
        """As far as it got, if it began."""


class SandboxError(PlmanError):
    """The system failed, not the maze or the controller. Trying again may work."""


class WallUnavailable(SandboxError):
    """This machine cannot confine a game, so it can play but not grade."""
