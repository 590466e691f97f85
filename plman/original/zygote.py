"""The warm process of an `OriginalSandbox`. It is confined before it loads the original."""

import os
import resource
import sys
from pathlib import Path
from typing import NoReturn

import janus_swi as janus

from plman.engine import Answer, Engine, digest_of
from plman.original.client import GAME_FOLDER
from plman.sandbox.zygote import RaiseWall, serve

# What the zygote needs beyond a game: to take orders, fork, raise each child's wall, and nice it.
_ZYGOTE_CALLS = (
    *("recvmsg", "getsockname", "getsockopt", "clone", "set_robust_list", "kill", "wait4"),
    *("memfd_create", "dup2", "dup3", "close_range", "prlimit64", "prctl", "seccomp"),
    *("getpriority", "setpriority"),
)
_LARGEST_FILE = 8 << 20


class OriginalEngine(Engine):
    """Our controller wall, with the original in place of our rules. See prolog/original/."""

    main_file = "original/original"

    def __init__(self, folder: Path) -> None:
        super().__init__()
        # The original finds its parts from the working directory.
        janus.query_once("working_directory(_, Folder)", {"Folder": str(folder)})
        self._game_folder = folder / GAME_FOLDER
        self._maze_file = -1
        sources = sorted(self._game_folder.rglob("*.pl"))
        self.versions = f"original-2020+{digest_of(sources)}", self.versions[1]

    def prepare_wall(self) -> RaiseWall:
        from plman.sandbox.wall import Wall, call_filter

        wall = Wall(reads_files=True)
        library = janus.apply_once("system", "current_prolog_flag", "home")
        _read_only(self._game_folder, Path(library))
        call_filter(*_ZYGOTE_CALLS, reads_files=True).load()
        if not janus.query_once("driver:load_original")["truth"]:
            sys.exit(f"{self._game_folder} is not PLMan 2020. Older releases cannot be used.")

        def raise_wall(channel: int) -> None:
            # The original wants its maze in a file. This one has the decoded text, and no name.
            self._maze_file = os.memfd_create("maze")
            resource.setrlimit(resource.RLIMIT_FSIZE, (_LARGEST_FILE, _LARGEST_FILE))
            wall.raise_around(channel, self._maze_file)

        return raise_wall

    def _rehearse(self) -> None:
        """The original can play only one game in a process."""

    def load_maze(self, text: str, marked: bool) -> list[Answer]:
        os.write(self._maze_file, text.encode())
        return []

    def play(self, seed: int, max_moves: int, record: bool) -> Answer:
        result = self._drive("play_original", seed, max_moves, record)
        return {**result, "replay": self.replay()} if record else result

    def confirm(self, seed: int, max_moves: int, choices: list[str]) -> Answer:
        return self._drive("confirm", seed, max_moves, choices)

    def _drive(self, predicate: str, *arguments: object) -> Answer:
        maze = f"/proc/self/fd/{self._maze_file}"
        answer: Answer = janus.apply_once("driver", predicate, maze, *arguments)
        return answer


def _read_only(*folders: Path) -> None:
    """From now on, this process can read these folders and nothing else, and write nowhere."""
    from landlock import FSAccess, Ruleset

    rules = Ruleset()
    rules.allow(*folders, rules=FSAccess.READ_FILE | FSAccess.READ_DIR)
    rules.apply()
    if _can_list("/"):
        raise OSError("Landlock has no effect")


def _can_list(folder: str) -> bool:
    try:
        os.close(os.open(folder, os.O_RDONLY))
    except PermissionError:
        return False
    return True


def start(folder: str) -> NoReturn:
    engine = OriginalEngine(Path(folder))
    serve(engine, engine.prepare_wall)
