"""The `plman` command as a user runs it: through pipes, or in a pseudo-terminal."""

import os
import subprocess
import sys
from pathlib import Path

import pexpect
import pyte

from tests.builders import CORRIDOR, HEADER

PLMAN = str(Path(sys.executable).with_name("plman"))
GO_RIGHT = HEADER + "do(move(right))."
STUCK = HEADER + "do(move(none))."
_PATIENCE = 120


def write_programs(folder, maze=CORRIDOR, controller=GO_RIGHT):
    (folder / "maze.pl").write_text(maze)
    (folder / "mine.pl").write_text(controller)


def plman(folder, *arguments, **environment):
    return subprocess.run(
        [PLMAN, *arguments],
        cwd=folder,
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=_PATIENCE,
    )


def field(output, label):
    """A value in the final statistics."""
    return next(line for line in output.splitlines() if f" {label}:" in line)[28:].strip()


class Terminal:
    """A shell command, and the screen that a terminal would show for it."""

    def __init__(self, folder, command, rows=24, columns=80):
        self.screen = pyte.Screen(columns, rows)
        self.output = ""
        self._stream = pyte.Stream(self.screen)
        path = f"{Path(PLMAN).parent}:{os.defpath}"
        self.process = pexpect.spawn(
            "/bin/sh",
            ["-c", f"exec {command}"],
            cwd=folder,
            env={"PATH": path, "TERM": "xterm", "LANG": "C.UTF-8"},
            dimensions=(rows, columns),
            encoding="utf-8",
        )
        self.process.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def press(self, keys):
        self.process.send(keys)
        return self

    def shows(self, *texts):
        """Wait until the screen has all of these."""
        while not all(text in self.text for text in texts):
            try:
                self._read()
            except (pexpect.EOF, pexpect.TIMEOUT):
                raise AssertionError(f"{texts} never appeared on:\n{self.text}") from None
        return self

    def cell(self, character):
        rows = self.screen.buffer.values()
        return next(cell for row in rows for cell in row.values() if cell.data == character)

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self.process.setwinsize(rows, columns)
        return self

    def exit_code(self):
        try:
            while True:
                self._read()
        except pexpect.EOF:
            return self.process.wait()

    def _read(self):
        chunk = self.process.read_nonblocking(65536, _PATIENCE)
        self.output += chunk
        self._stream.feed(chunk)
