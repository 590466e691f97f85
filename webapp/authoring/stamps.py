"""The things that the editor can place, each as goals for `initMap`."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from plman.mazes.places import Place
from webapp.authoring.layout import Layout, Thing
from webapp.languages import N_
from webapp.objections import Objection

Stamp = Literal["ghost-across", "ghost-down", "key", "door", "gun", "teleporter"]

_LOCKS = {"a": "cyan", "b": "green", "c": "yellow", "d": "magenta"}


class Recipe(NamedTuple):
    noun: str
    """What its variable is named after."""
    behaviour: str
    goals: Callable[[Layout, str, Place, Place], list[str]]
    """From the maze, the variable, and the two ends of the stroke."""


def _entity(
    variable: str, look: str, kind: str, place: Place, rule: str, colour: str, properties: str = ""
) -> str:
    state = "inactive" if rule == "norule" else "active"
    listed = f"{properties},\n         " if properties else ""
    return (
        f"createGameEntity({variable}, '{look}', {kind}, {place[0]}, {place[1]}, {state}, {rule},\n"
        f"        [{listed}appearance(attribs(bold, {colour}, default))])"
    )


def _ghost(axis: str, maze: Layout, ghost: str, _: Place, place: Place) -> list[str]:
    doors = [thing.look for thing in maze.things if "solid(true)" in maze[thing.goal]]
    limits = ", ".join(dict.fromkeys([f"'{maze.wall}'", *doors]))
    return [
        _entity(ghost, "E", "mortal", place, "enemyBasicMovement", "red"),
        f"enemyBasicMovement(init, {ghost}, {axis}, [{limits}])",
    ]


def _keys(maze: Layout) -> list[Thing]:
    return [it for it in maze.things if it.variable and "basicDoorKey" in maze[it.goal]]


def _key(maze: Layout, key: str, _: Place, place: Place) -> list[str]:
    used = {thing.look.strip("'") for thing in _keys(maze)}
    look = min(_LOCKS, key=lambda look: look in used)
    properties = "name(key), description('Opens a door'), use_rule(basicDoorKey)"
    return [_entity(key, look, "object", place, "norule", _LOCKS[look], properties)]


def _door(maze: Layout, door: str, _: Place, place: Place) -> list[str]:
    if not (keys := _keys(maze)):
        raise Objection(N_("Place a key first. A door opens with the last key placed."))
    letter = keys[-1].look.strip("'")
    look, colour = (letter.upper(), _LOCKS[letter]) if letter in _LOCKS else ("|", "white")
    properties = "name(door), description('Locked'), solid(true), static(true)"
    return [
        _entity(door, look, "object", place, "norule", colour, properties),
        f"basicDoorKey(init, {door}, ['pl-man':destroyGameEntity({door})], [{keys[-1].variable}])",
    ]


def _gun(_maze: Layout, gun: str, _: Place, place: Place) -> list[str]:
    properties = "name(gun), description('Has three rounds'), use_rule(gunBasic)"
    return [
        _entity(gun, "l", "object", place, "norule", "blue", properties),
        f"gunBasic(init, {gun}, 3, ['E'], keep)",
    ]


def _teleporter(_maze: Layout, pad: str, origin: Place, target: Place) -> list[str]:
    if origin == target:
        raise Objection(N_("Drag from the teleporter's cell to where it leads."))
    properties = "name(teleporter), description('A teleporter'), static(true)"
    return [
        _entity(pad, "?", "object", origin, "basicTeletransport", "magenta", properties),
        f"basicTeletransport(init, {pad}, from{origin}, to{target}, ['@'], [])",
    ]


STAMPS: dict[Stamp, Recipe] = {
    "ghost-across": Recipe("Ghost", "enemyBasicMovement", partial(_ghost, "left-right")),
    "ghost-down": Recipe("Ghost", "enemyBasicMovement", partial(_ghost, "up-down")),
    "key": Recipe("Key", "basicDoorKey", _key),
    "door": Recipe("Door", "basicDoorKey", _door),
    "gun": Recipe("Gun", "gunBasic", _gun),
    "teleporter": Recipe("Pad", "basicTeletransport", _teleporter),
}
