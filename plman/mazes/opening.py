"""A maze as it stands before the first turn."""

from typing import Literal

from msgspec import Raw, Struct

from plman.errors import MazeError
from plman.mazes.places import Place
from plman.replay import Frame, Frames, read_replay
from plman.runner import EngineDied, Runner
from plman.session import Progress, Session, cause_of, checked_seed


class Survey(Struct, frozen=True):
    """What the engine knows and a frame does not show. Entities are given by id."""

    portals: list[tuple[Place, Place]]
    nameless: list[int]
    undefined_use_rules: list[tuple[int, str]]
    powers: set[Literal["opens_ways", "adds_dots"]]
    """What the maze's rules might do during play."""


class Openings:
    """Sets a maze up for any seed. Raises `MazeError` if it cannot."""

    def __init__(self, runner: Runner, maze: str) -> None:
        self._session = Session(runner, {"maze": maze})
        self._session.load_maze()

    def set_up(self, seed: int) -> Frame:
        try:
            progress = self._session.ask(Progress, "reset", checked_seed(seed), 1, True)
        except EngineDied as death:
            raise MazeError(cause_of(death, "maze")) from None
        if progress.error:
            raise MazeError(self._session.explain(progress.error))
        return Frames(read_replay(self._session.ask(Raw, "replay")))[0]

    def survey(self) -> Survey:
        """Of the latest set-up."""
        return self._session.ask(Survey, "survey_opening")
