"""From a maze drawn in plain text to a maze program."""

import unicodedata

from plman.errors import InputError
from plman.mazes.places import Place, beside, first_in_reading_order, reachable

LARGEST_SIDE = 200
_FLOOR = " .@OE"
# What word processors and web pages put in place of what was typed.
_AS_TYPED = str.maketrans({"\u00a0": " ", "…": "..."})
_COLOURS = "appearance(attribs(normal, default, default))"
_ENTITIES = {
    "O": "createGameEntity('O', object, {}, {}, inactive, norule,\n"
    "        [name('ObjectName'), solid(false), static(false), use_rule(norule),\n"
    f"         description('Object Description'), {_COLOURS}])",
    "E": f"createGameEntity('E', mortal, {{}}, {{}}, active, norule,\n        [{_COLOURS}])",
}


class Drawing:
    """A rectangle of characters. Raises `InputError`, with a line and column, if it is not one."""

    def __init__(self, text: str) -> None:
        lines = unicodedata.normalize("NFC", text).translate(_AS_TYPED).split("\n")
        drawn = [number for number, line in enumerate(lines) if line.strip()]
        if not drawn:
            raise InputError("The file has no maze in it.")
        self._first_line = drawn[0] + 1
        lines = lines[drawn[0] : drawn[-1] + 1]
        self.width, self.height = max(len(line.rstrip()) for line in lines), len(lines)
        if max(self.width, self.height) > LARGEST_SIDE:
            raise InputError(f"A maze is at most {LARGEST_SIDE} by {LARGEST_SIDE} cells.")
        self.cells = {
            (x, y): character
            for y, line in enumerate(lines)
            for x, character in enumerate(line[: self.width])
        }
        self._check_characters()
        self.start = self._find_start()
        self._check_short_lines()
        if not self.places_of("."):
            raise InputError("The maze has no dots. Draw at least one, as a full stop.")

    def places_of(self, wanted: str) -> list[Place]:
        return [place for place, character in self.cells.items() if character == wanted]

    def _check_characters(self) -> None:
        for place, character in self.cells.items():
            if character == "\t":
                raise self._error(place, "a tab has no fixed width. Draw with spaces.")
            if not character.isprintable():
                raise self._error(place, f"U+{ord(character):04X} is an invisible character.")

    def _find_start(self) -> Place:
        starts = self.places_of("@")
        if not starts:
            raise InputError("The maze has no @ to show where the player starts.")
        if len(starts) > 1:
            raise self._error(starts[1], "this is a second @, and there is only one player.")
        return starts[0]

    def _check_short_lines(self) -> None:
        """Editors trim the spaces at a line's end. That is harmless outside the walls."""

        def leads_to(place: Place) -> list[Place]:
            if place not in self.cells:
                return []
            return [step for step in beside(place) if self.cells.get(step, " ") in _FLOOR]

        outside = reachable({self.start}, leads_to) - self.cells.keys()
        if gaps := [(x, y) for x, y in outside if 0 <= x < self.width and 0 <= y < self.height]:
            problem = f"the line ends here, leaving a gap. The longest has {self.width} characters."
            raise self._error(first_in_reading_order(gaps), problem)

    def _error(self, place: Place, problem: str) -> InputError:
        return InputError(f"Line {place[1] + self._first_line}, column {place[0] + 1}: {problem}")


def program_for(text: str) -> str:
    """The program, in format 1.0, of a drawing with dots, an @, objects O and enemies E."""
    drawing = Drawing(text)
    rows = (
        ", ".join(_cell(drawing.cells.get((x, y), " ")) for x in range(drawing.width))
        for y in range(drawing.height)
    )
    walls = dict.fromkeys(look for look in drawing.cells.values() if look not in _FLOOR)
    goals = [f"addSolidObject({_cell(wall)})" for wall in walls]
    for look, goal in _ENTITIES.items():
        goals += [goal.format(*place) for place in drawing.places_of(look)]
    grid = ",\n     ".join(f"[{row}]" for row in rows)
    body = ",\n    ".join(goals) or "true"
    return f"""map_format_version(1.0).

map([{grid}]).
map_size({drawing.width}, {drawing.height}).
num_dots({len(drawing.places_of("."))}).
pacman_start{drawing.start}.

initMap :-
    {body}.

norule(_).
norule(_, _, _, _, _).
"""


def _cell(character: str) -> str:
    if character in "@OE":
        return "' '"
    return f"'\\{character}'" if character in "'\\" else f"'{character}'"
