"""Small mazes and controllers, and ways to read a game's replay."""

import json

HEADER = ":- use_module('pl-man-game/main').\n"


def maze(*rows, init="true", extra="", dots=None):
    """A format 1.1 maze with walls of `#`, which starts the player at `@`."""
    y, x = next((y, row.index("@")) for y, row in enumerate(rows) if "@" in row)
    written = ", ".join("'" + row.replace("@", " ") + "'" for row in rows)
    return f"""map_format_version(1.1).
map([{written}]).
num_dots({sum(row.count(".") for row in rows) if dots is None else dots}).
pacman_start({x}, {y}).
initMap :- addSolidObject('#'), {init}.
norule(_).
{extra}
"""


CORRIDOR = maze("######", "#@...#", "######")


def script(*actions, watch="true"):
    """A controller that does these actions and then ends the game.

    `watch` is a goal to call before each, such as one that writes what the sensors give.
    """
    return f"""{HEADER}:- dynamic plan/1.
plan([{", ".join(actions)}]).
do(Action) :- ignore(({watch})), retract(plan([Action|Rest])), assert(plan(Rest)).
do(endGame).
"""


def turns(game):
    return json.loads(bytes(game.replay))["turns"]


def events(game, name):
    return [event[1:] for turn in turns(game) for event in turn if event[0] == name]


def printed(game, name="write"):
    """What the controller printed, or with "message", the maze."""
    return "".join(text for (text,) in events(game, name))


def pointed_at(marked):
    """The text without its §, and the line and column at which that stood."""
    before, _, after = marked.partition("§")
    return before + after, (before.count("\n") + 1, len(before) - before.rfind("\n"))
