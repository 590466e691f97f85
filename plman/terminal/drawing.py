"""A frame in colour, for a Rich console."""

from functools import lru_cache

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from plman.replay import Entity, Frame, Line, Value, Voice
from plman.terminal.printable import printable

_COLOURS = {"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"}
_STYLES: dict[Value, str] = {
    "bold": "bold",
    "faint": "dim",
    "standout": "italic",
    "underline": "underline",
    "blink": "blink",
    "reverse": "reverse",
    "invisible": "conceal",
}
_WALL = Style(color="bright_blue")
_VOICES: dict[Voice, str] = {
    "controller": "",
    "maze": "magenta",
    "sound": "cyan",
    "action": "green",
    "penalty": "red",
}


def draw_frame(frame: Frame, window: tuple[int, int] | None = None) -> Text:
    """The whole maze, or the (width, height) of it that has the player nearest its centre."""
    width, height = frame.size
    shown_width, shown_height = window or (width, height)
    player = frame.player
    left = _scroll(player.x if player else 0, shown_width, width)
    top = _scroll(player.y if player else 0, shown_height, height)
    entities = frame.visible()
    picture = Text(no_wrap=True, overflow="crop")
    for y, row in enumerate(frame.grid[top : top + shown_height], top):
        if y > top:
            picture.append("\n")
        for x, content in enumerate(row[left : left + shown_width], left):
            if entity := entities.get((x, y)):
                picture.append_text(draw_entity(entity))
            else:
                picture.append(_glyph(content), _WALL if content in frame.walls else None)
    return picture


def draw_entity(entity: Entity) -> Text:
    style = _style(entity.style, entity.foreground, entity.background)
    return Text(_glyph(entity.appearance), style)


def draw_line(line: Line) -> Text:
    return Text.assemble((f"{line.turn:>3} ", "dim"), (printable(line.text), _VOICES[line.voice]))


def _scroll(centre: int, shown: int, whole: int) -> int:
    return max(0, min(centre - shown // 2, whole - shown))


@lru_cache(1024)
def _glyph(value: Value) -> str:
    """Exactly one column, so that the maze keeps its shape."""
    first = str(value)[:1] or " "
    return first if first.isprintable() and cell_len(first) == 1 else "?"


@lru_cache(1024)
def _style(style: Value, foreground: Value, background: Value) -> Style:
    ink, paper = (str(name) if name in _COLOURS else None for name in (foreground, background))
    return Style.parse(_STYLES.get(style, "none")) + Style(color=ink, bgcolor=paper)
