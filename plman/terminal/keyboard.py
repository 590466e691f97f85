"""Single key presses, without waiting for Enter."""

import os
import re
import select
import sys
import termios
import time
import tty
from collections import deque
from typing import Any, Self

ESCAPE = "escape"
_KEY = re.compile(r"\x1b[\[O][0-9;]*[@-~]|\x1b[^\x1b]|.", re.DOTALL)
_CURSOR_KEYS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_NAMES = {
    "\x1b": ESCAPE,
    "\x04": ESCAPE,
    "\x1b[5~": "page up",
    "\x1b[6~": "page down",
    **dict.fromkeys(("\x1b[1~", "\x1b[7~"), "home"),
    **dict.fromkeys(("\x1b[4~", "\x1b[8~"), "end"),
    **{f"\x1b{mode}{letter}": name for mode in "[O" for letter, name in _CURSOR_KEYS.items()},
}
# An arrow key starts as Escape does, and a slow line can deliver it in two parts.
_SECONDS_FOR_THE_REST = 0.05


class Keyboard:
    """Standard input, if it is a terminal. Otherwise no key is ever pressed."""

    def __init__(self) -> None:
        self.present = sys.stdin is not None and sys.stdin.isatty()
        self._pressed: deque[str] = deque()
        self._settings: list[Any] = []

    def __enter__(self) -> Self:
        if self.present:
            self._settings = termios.tcgetattr(sys.stdin)
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            # Ctrl-Z would leave the shell on the game's screen, without a cursor.
            settings = termios.tcgetattr(sys.stdin)
            settings[tty.CC][termios.VSUSP] = os.fpathconf(sys.stdin.fileno(), "PC_VDISABLE")
            termios.tcsetattr(sys.stdin, termios.TCSANOW, settings)
        return self

    def __exit__(self, *_: object) -> None:
        if self.present:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, self._settings)

    @property
    def waiting(self) -> bool:
        return bool(self._pressed)

    def key(self, seconds: float) -> str | None:
        """The next key, in lower case or by its name, if one is pressed in time."""
        if not self.present:
            time.sleep(seconds)
        elif not self._pressed:
            typed = self._read(seconds)
            if typed.endswith("\x1b"):
                typed += self._read(_SECONDS_FOR_THE_REST)
            self._pressed.extend(_NAMES.get(key, key.lower()) for key in _KEY.findall(typed))
        return self._pressed.popleft() if self._pressed else None

    def _read(self, seconds: float) -> str:
        if not select.select([sys.stdin], [], [], seconds)[0]:
            return ""
        # The end of input counts as Ctrl-D.
        return os.read(sys.stdin.fileno(), 4096).decode(errors="replace") or "\x04"
