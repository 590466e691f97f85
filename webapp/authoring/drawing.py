"""Draws on a maze by changing its text.

The text is the only truth. A stroke replaces the few characters that it is about, so rules,
comments and layout stay as they were. What cannot be changed that way raises an `Objection`.
"""

import re
from collections.abc import Collection
from itertools import count
from typing import Literal

from plman.mazes.convert import LARGEST_SIDE
from plman.mazes.places import Place
from webapp.authoring.layout import DOT, FLOOR, Layout, Thing, computed
from webapp.authoring.outline import Change, Span
from webapp.authoring.stamps import STAMPS, Stamp
from webapp.languages import N_
from webapp.objections import Objection

Tool = Literal["wall", "dot", "erase", "start", "move"] | Stamp
Resizing = Literal["wider", "narrower", "taller", "shorter"]

_SMALLEST_SIDE = 3


def draw(text: str, tool: Tool, stroke: list[Place]) -> str:
    """`stroke` is the cells that the pointer went through, in order."""
    maze = Layout(text)
    stroke = [place for place in stroke if maze.has(place)]
    if not stroke:
        return text
    match tool:
        case "wall":
            return _painted(maze, set(stroke) - _occupied(maze), maze.wall)
        case "dot":
            return _painted(maze, set(stroke) - {_start(maze)}, DOT)
        case "erase":
            return _erased(maze, set(stroke))
        case "start":
            return _with_start(maze, stroke[-1])
        case "move":
            return _moved(maze, stroke[0], stroke[-1])
        case _:
            return _stamped(maze, tool, stroke[0], stroke[-1])


def resize(text: str, how: Resizing) -> str:
    """Add or remove the column or row just inside the right or the bottom border."""
    maze, across = Layout(text), how in ("wider", "narrower")
    step = 1 if how in ("wider", "taller") else -1
    side = max(map(len, maze.grid)) if across else len(maze.grid)
    if not _SMALLEST_SIDE <= min(side, side + step) <= max(side, side + step) <= LARGEST_SIDE:
        raise Objection(N_("A side has from 3 to %(most)d cells."), most=LARGEST_SIDE)
    if any(place[not across] >= min(side, side + step) - 1 for place in _occupied(maze)):
        raise Objection(N_("Move the start and the things away from that edge first."))
    if step > 0:
        changes, lost = _new_column(maze, side) if across else _new_row(maze), []
    elif across:
        full = [row for row in maze.grid if len(row) == side]
        changes = [(Span(row[-2].start, row[-1].start), "") for row in full]
        lost = [row[-2] for row in full]
    else:
        changes, lost = [(Span(maze.rows[-2].start, maze.rows[-1].start), "")], maze.grid[-2]
    changes += maze.added("num_dots", -sum(maze.content(cell) == DOT for cell in lost))
    return maze.changed(changes + maze.added("map_size", step * across, step * (not across)))


def _new_column(maze: Layout, width: int) -> list[Change]:
    changes = []
    for y, row in enumerate(maze.grid):
        if len(row) == width:
            content = maze.wall if y in (0, len(maze.grid) - 1) else FLOOR
            changes.append(_before(row[-1], maze.written(y, content) + _gap(maze, *row[-2:])))
    return changes


def _new_row(maze: Layout) -> list[Change]:
    contents = [maze.wall, *FLOOR * (len(maze.grid[-1]) - 2), maze.wall]
    cells = [maze.written(-1, content) for content in contents]
    row = f"[{', '.join(cells)}]" if maze.is_list(-1) else f"'{''.join(cells)}'"
    return [_before(maze.rows[-1], row + _gap(maze, *maze.rows[-2:]))]


def _gap(maze: Layout, first: Span, second: Span) -> str:
    """What separates two neighbours, without any comment."""
    return re.sub(r" +\n", "\n", maze.code[first.end : second.start])


def _before(span: Span, text: str) -> Change:
    return Span(span.start, span.start), text


def _start(maze: Layout) -> Place | None:
    return maze.pair(maze.fact("pacman_start"))


def _occupied(maze: Layout) -> set[Place]:
    return {place for place in (_start(maze), *(thing.place for thing in maze.things)) if place}


def _painted(maze: Layout, places: Collection[Place], content: str) -> str:
    cells = [(y, maze.grid[y][x]) for x, y in places]
    dots = sum((content == DOT) - (maze.content(cell) == DOT) for _, cell in cells)
    changes = [(cell, maze.written(y, content)) for y, cell in cells]
    return maze.changed(changes + maze.added("num_dots", dots))


def _opened(maze: Layout, *places: Place) -> Layout:
    walled = {(x, y) for x, y in places if maze.content(maze.grid[y][x]) == maze.wall}
    return Layout(_painted(maze, walled, FLOOR))


def _with_start(maze: Layout, place: Place) -> str:
    if not _start(maze):
        raise computed("pacman_start/2")
    maze = Layout(maze.changed(zip(maze.fact("pacman_start"), map(str, place), strict=True)))
    return _painted(maze, [place], FLOOR)


def _moved(maze: Layout, origin: Place, target: Place) -> str:
    if origin == _start(maze):
        return _with_start(maze, target)
    maze = _opened(maze, target)
    thing = next((thing for thing in reversed(maze.things) if thing.place == origin), None)
    if not thing:
        raise Objection(N_("Drag the start, or a thing that initMap puts at a fixed place."))
    changes = list(zip(thing.coordinates, map(str, target), strict=True))
    for goal in _own_goals(maze, thing):
        for term in maze.arguments(goal):
            if maze.name(term) == "from" and maze.pair(maze.arguments(term)) == origin:
                changes.append((term, f"from{target}"))
    return maze.changed(changes)


def _own_goals(maze: Layout, thing: Thing) -> list[Span]:
    """Those that set up the thing's behaviours."""
    return [
        goal
        for goal in maze.set_up
        if [maze[term] for term in maze.arguments(goal)[:2]] == ["init", thing.variable]
    ]


def _erased(maze: Layout, places: set[Place]) -> str:
    """The last thing goes first, so that a door goes before its key."""
    while here := [thing for thing in maze.things if thing.place in places]:
        thing = here[-1]
        doomed = [thing.goal, *_own_goals(maze, thing)]
        for goal in maze.set_up:
            if goal not in doomed and thing.variable and maze.mentions(goal, thing.variable):
                message = N_("Line %(line)d needs that thing. Erase or change what is there first.")
                raise Objection(message, line=maze.line(goal))
        for index in sorted(map(maze.set_up.index, doomed), reverse=True):
            maze = Layout(maze.changed([_removal(maze, index)]))
    return _painted(maze, places, FLOOR)


def _removal(maze: Layout, index: int) -> Change:
    """Takes out a goal of `initMap` and one comma, and no comment."""
    goals = maze.set_up
    goal = goals[index]
    if index and maze.text[goals[index - 1].end : goal.start].strip() == ",":
        return Span(goals[index - 1].end, goal.end), ""
    if index + 1 < len(goals):
        after = Span(goal.end, goals[index + 1].start)
        if maze[after].strip() == ",":
            return Span(goal.start, after.end), ""
    return goal, "true"


def _stamped(maze: Layout, stamp: Stamp, first: Place, last: Place) -> str:
    maze = _opened(maze, first, last)
    noun, behaviour, goals = STAMPS[stamp]
    taken = set(re.findall(r"\w+", maze.code))
    variable = next(name for number in count(1) if (name := f"{noun}{number}") not in taken)
    end = maze.set_up[-1].end
    added = "".join(f",\n    {goal}" for goal in goals(maze, variable, first, last))
    changes = [(Span(end, end), added)]
    loads = maze.clauses_of("load_behaviour")
    if all(maze.content(name) != behaviour for load in loads for name in maze.arguments(load)):
        neighbour = (loads or maze.clauses_of("map"))[0]
        changes.append(_before(neighbour, f"load_behaviour({behaviour}).\n"))
    return maze.changed(changes)
