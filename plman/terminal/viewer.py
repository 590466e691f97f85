"""Watching a game or a replay, step by step or timed."""

import io
import sys
import time
from collections import deque

import click
from rich.console import Console
from rich.live import Live

from plman.replay import Frame
from plman.terminal.drawing import draw_frame, draw_line
from plman.terminal.keyboard import ESCAPE, Keyboard
from plman.terminal.recording import Recording
from plman.terminal.screen import Screen

_PAGE = 25
_THE_END = sys.maxsize
_STEP_SIZES = {str(size): size for size in range(1, 10)}
_SHORTEST_DELAY = 0.001
_SECONDS_BETWEEN_DRAWINGS = 1 / 30
_SECONDS_BETWEEN_SIZE_CHECKS = 0.2
# After a stall, such as playing a longer game, the clock does not make up for lost time.
_LONGEST_CATCH_UP = 0.1


class Viewer:
    def __init__(self, recording: Recording, delay: float | None, *, is_replay: bool) -> None:
        self.furthest_turn = 0
        self._recording = recording
        self._is_replay = is_replay
        self._delay = None if delay is None else max(delay, _SHORTEST_DELAY)
        self._running = delay is not None
        self._turn = 0
        self._step = 1
        self._last_advance = 0.0
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # A maze may need more than the locale has.
        self._console = Console(highlight=False)
        self._screen = Screen(self._console, recording, is_replay=is_replay)
        self._keyboard = Keyboard()

    def show(self) -> None:
        """Animate the game where it can be watched, and otherwise print it as text."""
        self._go(0)
        if not self._recording.replay.turns:
            return
        can_draw = self._console.file.isatty() and not self._console.is_dumb_terminal
        if can_draw and (self._keyboard.present or self._running):
            live = Live(console=self._console, screen=True, auto_refresh=False)
            with self._keyboard, live:
                self._animate(live)
        else:
            self._print()

    def _print(self) -> None:
        recording, console = self._recording, self._console
        self._go(_THE_END)
        frame = Frame(recording.replay.dots_total, messages=deque())
        for turn, events in enumerate(recording.replay.turns):
            frame.advance(turn, events)
        for line in frame.messages:
            click.echo(draw_line(line).plain)
        console.print(draw_frame(frame), soft_wrap=True)

    def _animate(self, live: Live) -> None:
        while True:
            size = self._console.size
            if not self._keyboard.waiting:
                live.update(self._screen.draw(self._turn, self._keys()), refresh=True)
            if self._at_end and not self._keyboard.present:
                return
            key = self._wait(size)
            if key == ESCAPE or (key in ("x", "q") and (self._at_end or self._is_replay)):
                return
            if key:
                self._press(key)

    def _wait(self, size: tuple[int, int]) -> str | None:
        """The next key, or None once the clock or a new terminal size calls for a drawing."""
        while self._console.size == size:
            seconds = _SECONDS_BETWEEN_SIZE_CHECKS
            if self._running and self._delay and not self._at_end:
                waited = time.monotonic() - self._last_advance
                left = max(self._delay, _SECONDS_BETWEEN_DRAWINGS) - waited
                if left <= 0:
                    owed = min(waited, max(self._delay, _LONGEST_CATCH_UP))
                    turns, spare = divmod(owed, self._delay)
                    self._go(self._turn + int(turns))
                    self._last_advance -= spare
                    return self._keyboard.key(0)
                seconds = min(seconds, left)
            if key := self._keyboard.key(seconds):
                return key
        return None

    def _press(self, key: str) -> None:
        if key == " " and self._delay:
            self._running = not self._running
        elif key in ("up", "down"):
            self._screen.scroll = max(0, self._screen.scroll + (1 if key == "up" else -1))
        elif key in _STEP_SIZES and self._is_replay:
            self._step = _STEP_SIZES[key]
        elif (turn := self._destination(key)) is not None:
            self._running = False
            self._go(turn)

    def _destination(self, key: str) -> int | None:
        match key:
            case "p" | "right" | " " | "\n":
                return self._turn + self._step
            case "o" | "left":
                return self._turn - self._step
            case "page down":
                return self._turn + _PAGE
            case "page up":
                return self._turn - _PAGE
            case "home":
                return 0
            case "end":
                return _THE_END
        return None if self._is_replay or self._running else self._turn + 1

    def _go(self, turn: int) -> None:
        self._turn = self._recording.reach(turn)
        self.furthest_turn = max(self.furthest_turn, self._turn)
        self._screen.scroll = 0
        self._last_advance = time.monotonic()

    @property
    def _at_end(self) -> bool:
        return self._recording.complete and self._turn == self._recording.last_turn

    def _keys(self) -> str:
        if not self._keyboard.present:
            return " Ctrl-C stop"
        if self._running and not self._at_end:
            return " Space pause   Esc stop"
        resume = "Space play   " if self._delay and not self._at_end else ""
        if self._is_replay:
            return f" {resume}P forward   O back   1-9 step ({self._step})   Home   End   Esc quit"
        if self._at_end:
            return " X statistics   O back   Home start   Up/Down messages"
        return f" {resume}Any key next move   O back   End skip   Up/Down messages   Esc stop"
