"""Where an engine runs: in a sandbox, or in this process."""

import os
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Self

from plman.errors import InputError


class EngineDied(Exception):
    """The programs took the engine's process down with them, by their use of time or memory."""

    def __init__(self, *, out_of_time: bool) -> None:
        self.out_of_time = out_of_time


class Runner(ABC):
    tenant: object = None
    """Whoever loaded the programs that the engine now holds, if they are known to be intact."""

    @abstractmethod
    def versions(self) -> tuple[str, str]:
        """The engine's and SWI-Prolog's. Waits for the engine to be ready."""

    @abstractmethod
    def ask(self, request: bytes, cpu_seconds: float) -> bytes:
        """Call a method of `Engine`. The request is [name, *arguments], and both are JSON."""

    @abstractmethod
    def renew(self) -> None:
        """Be done with the programs that are loaded."""

    @abstractmethod
    def close(self) -> None: ...

    def is_separate(self) -> bool:
        """Whether it has a process of its own, so that several can work at once."""
        return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def staff_behaviours() -> list[str]:
    """The Prolog files in the folder that PLMAN_BEHAVIOURS names."""
    setting = os.environ.get("PLMAN_BEHAVIOURS")
    if not setting:
        return []
    if not Path(setting).is_dir():
        raise InputError(f"PLMAN_BEHAVIOURS names {setting}, which is not a folder.")
    return sorted(str(file.resolve()) for file in Path(setting).glob("[!.]*.pl"))
