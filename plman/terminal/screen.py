"""The viewer's screen: the maze and the messages side by side, above the score and the keys."""

from collections.abc import Iterable

from rich.align import Align
from rich.console import Console, Group
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from plman.logs import Log
from plman.replay import Frame
from plman.results import Outcome
from plman.terminal.drawing import draw_entity, draw_frame, draw_line
from plman.terminal.printable import printable
from plman.terminal.recording import Recording
from plman.terminal.statistics import closing_remarks, opening_remarks, status

# The original's panes, which are the least that a large enough terminal gets.
_PANE_WIDTH, _PANE_HEIGHT = 35, 18
_WIDEST_MESSAGES = 80
_BORDERS = 2
_FOOTER_HEIGHT = 3
_PENALTIES = {
    "collisions": "Collisions",
    "failed_attempts": "Failed attempts",
    "erroneous_actions": "Erroneous actions",
    "rule_failures": "Rule failures",
}


class Screen:
    def __init__(self, console: Console, recording: Recording, *, is_replay: bool) -> None:
        self._console = console
        self._recording = recording
        self._is_replay = is_replay
        self.scroll = 0
        """How many rows of messages are hidden below the pane."""

    def draw(self, turn: int, keys: str) -> Group:
        frame = self._recording.frames[turn]
        columns, rows = self._console.size
        maze_width, maze_height = frame.size
        width = min(
            max(maze_width + _BORDERS, _PANE_WIDTH), max(columns - _PANE_WIDTH, columns // 2)
        )
        height = min(max(maze_height + _BORDERS, _PANE_HEIGHT), rows - _FOOTER_HEIGHT)
        inside = max(1, height - _BORDERS)
        message_width = min(columns - width, _WIDEST_MESSAGES)
        maze = draw_frame(frame, (max(1, width - _BORDERS), inside))
        messages = self._messages(frame, max(1, message_width - _BORDERS), inside)
        panes = Table.grid()
        panes.add_row(
            _pane("Maze", Align.center(maze, vertical="middle"), width, height),
            _pane("Messages" + " (scrolled)" * bool(self.scroll), messages, message_width, height),
        )
        footer = self._score(frame), self._penalties(frame), Text(keys, "dim")
        for line in footer:
            line.no_wrap, line.overflow = True, "ellipsis"
        return Group(panes, *footer)

    def _messages(self, frame: Frame, width: int, height: int) -> Text:
        rows: list[Text] = []
        for line in self._lines_from_the_latest(frame):
            rows[:0] = line.wrap(self._console, width)
            if len(rows) >= height + self.scroll:
                break
        self.scroll = max(0, min(self.scroll, len(rows) - height))
        return Text("\n").join(rows[: len(rows) - self.scroll][-height:])

    def _lines_from_the_latest(self, frame: Frame) -> Iterable[Text]:
        recording, log = self._recording, self._recording.log
        if recording.complete and frame.turn == recording.last_turn:
            yield _ending(log)
            yield from _remarks(closing_remarks(log) if log else [])
        yield from map(draw_line, reversed(frame.messages))
        yield from _remarks(opening_remarks(log) if log else recording.notes)

    def _score(self, frame: Frame) -> Text:
        length = f"/{self._recording.last_turn}" if self._is_replay else ""
        score = Text(" ")
        _add(score, "Move", f"{frame.turn}{length}")
        _add(score, "Dots", f"{frame.counters['dots_eaten']}/{frame.dots_total}")
        if frame.action:
            _add(score, "Action", frame.action)
        if held := frame.held:
            score.append("Holding ").append_text(draw_entity(held))
            score.append(printable(f" {held.name or ''}"), "bold")
        return score

    def _penalties(self, frame: Frame) -> Text:
        penalties = Text(" ")
        if self._recording.log:
            for counter, label in _PENALTIES.items():
                count = frame.counters[counter]
                _add(penalties, label, str(count), "bold red" if count else "bold")
        return penalties


def _pane(title: str, content: Align | Text, width: int, height: int) -> Panel:
    return Panel(content, title=title, width=width, height=height, padding=0, border_style="dim")


def _add(line: Text, label: str, value: str, style: str = "bold") -> None:
    line.append(f"{label} ").append(printable(value), style).append("   ")


def _remarks(remarks: list[str]) -> Iterable[Text]:
    return (Text(printable(remark), "yellow") for remark in reversed(remarks))


def _ending(log: Log | None) -> Text:
    if log is None:
        return Text("END OF THE LOG", "bold")
    return Text(status(log), "bold green" if log.game.outcome == Outcome.WON else "bold red")
