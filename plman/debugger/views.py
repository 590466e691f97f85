"""Views of the maze, as the Prolog conditions that describe them."""

from collections.abc import Iterable, Iterator
from typing import get_args

from plman.debugger.results import Difference, View
from plman.environment import Neighbour, Side

SIDES: tuple[Side, ...] = get_args(Side)
NEIGHBOURS: tuple[Neighbour, ...] = (
    *SIDES,
    "up-left",
    "up-right",
    "down-left",
    "down-right",
    "here",
)


def rule_from_view(
    view: View,
    action: str = "move(none)",
    *,
    rule: str = "do",
    directions: Iterable[Neighbour] = SIDES,
) -> str:
    """A clause that applies in this view, for the student to edit.

    It looks in `directions`, at any other neighbour that shows more than wall, floor or a dot, and
    at the object held, if there is one. Any `rule` but `do` gives the older dialect.
    """
    wanted = set(directions)
    goals = [
        _glance(view, direction)
        for direction in NEIGHBOURS
        if direction in wanted or set(view.near[direction]) - {"'#'", "' '", "'.'"}
    ]
    if view.holding:
        goals.append(_hand(view))
    head = f"do({action})" if rule == "do" else rule
    if rule != "do":
        goals.append(f"doAction({action})")
    return f"{head} :-\n    " + ",\n    ".join(goals or ["true"]) + ".\n"


def differences(first: View, second: View) -> list[Difference]:
    """What tells two views apart. If nothing does, only a controller with memory can."""
    return list(_differences(first, second))


def _differences(first: View, second: View) -> Iterator[Difference]:
    for direction in NEIGHBOURS:
        if goals := _apart(
            f"see(normal, {direction}, ", first.near[direction], second.near[direction]
        ):
            yield Difference(direction, *goals)
    if first.holding != second.holding:
        by_name = _hand(first) == _hand(second)
        yield Difference("holding", _hand(first, by_name), _hand(second, by_name))
    if goals := _apart("hear(normal, ", first.sounds, second.sounds):
        yield Difference("sounds", *goals)
    for side in SIDES:
        rays = [[view.rays[side]] if side in view.rays else [] for view in (first, second)]
        if goals := _apart(f"see(list, {side}, ", *rays):
            yield Difference(f"list {side}", *goals)


def _apart(sensor: str, first: list[str], second: list[str]) -> tuple[str, str] | None:
    """Given the solutions of a sensor in two views, a goal that holds in each one alone."""
    if set(first) == set(second):
        return None

    def only_in(these: list[str], those: list[str]) -> str:
        if own := [what for what in these if what not in those]:
            return f"{sensor}{own[0]})"
        return f"not({only_in(those, these)})"

    return only_in(first, second), only_in(second, first)


def _glance(view: View, direction: Neighbour) -> str:
    looks = view.near[direction]
    return f"see(normal, {direction}, {looks[0]})" if looks else f"not(see(normal, {direction}, _))"


def _hand(view: View, by_name: bool = False) -> str:
    if view.holding is None:
        return "not(havingObject)"
    if not by_name:
        return f"havingObject(appearance({view.holding.appearance}))"
    name = view.holding.name
    return f"havingObject(name({name}))" if name else "not(havingObject(name(_)))"
