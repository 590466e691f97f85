"""The Prolog goals that create a maze's entities.

A variable that starts with `_` names an entity that nothing refers to. A place is a cell, or Prolog
text for two coordinates.
"""

from plman.mazes.generator.geometry import Cell

Place = Cell | str


def ghost(variable: str, look: str, place: Place, rule: str = "norule") -> str:
    return _entity(variable, look, "mortal", place, rule, [colour("red")])


def portable(variable: str, look: str, place: Place, name: str, use_rule: str) -> str:
    properties = _object(name, "solid(false), static(false)", use_rule, "cyan")
    return _entity(variable, look, "object", place, "norule", properties)


def fixture(
    variable: str, look: str, place: Place, name: str, rule: str = "norule", *, solid: bool = True
) -> str:
    flags = f"solid({str(solid).lower()}), static(true)"
    properties = _object(name, flags, "norule", "yellow" if solid else "green")
    return _entity(variable, look, "object", place, rule, properties)


def destroy(variable: str) -> str:
    """A goal for a behaviour to call later."""
    return f"'pl-man':destroyGameEntity({variable})"


def _object(name: str, flags: str, use_rule: str, ink: str) -> list[str]:
    description = name.replace("_", " ").capitalize()
    return [
        f"name({name}), description('{description}'), {flags}",
        f"use_rule({use_rule}), {colour(ink)}",
    ]


def colour(name: str) -> str:
    return f"appearance(attribs(bold, {name}, default))"


def _entity(
    variable: str, look: str, kind: str, place: Place, rule: str, properties: list[str]
) -> str:
    state = "inactive" if rule == "norule" else "active"
    written = ",\n         ".join(properties)
    return (
        f"createGameEntity({variable}, {look}, {kind}, {place}, {state}, {rule},\n"
        f"        [{written}])"
    )
