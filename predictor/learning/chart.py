"""Routes on the board as it is drawn. They are guesses: only the engine knows what a move does."""

from collections import deque
from collections.abc import Container, Iterator, Sequence

from predictor.learning.arena import Scene
from predictor.learning.senses import OFFSETS, THREAT

Place = tuple[int, int]

_FARTHEST_SEARCH = 4000
"""Cells. No game is long enough to visit more."""


class Chart:
    def __init__(self, scene: Scene) -> None:
        walls = set(scene.walls)
        cells = {(x, y): look for y, row in enumerate(scene.rows) for x, look in enumerate(row)}
        self.floor = {place for place, look in cells.items() if look not in walls}
        self.dots = {place for place in self.floor if cells[place] == "."}
        self.free = self.floor - {
            (thing.x, thing.y)
            for thing in scene.things
            if thing.solid or (thing.kind == THREAT and not thing.active)
        }


def beside(place: Place, side: int) -> Place:
    return place[0] + OFFSETS[side][0], place[1] + OFFSETS[side][1]


def routes(
    start: Place, free: Container[Place], order: Sequence[int] = range(4)
) -> Iterator[tuple[Place, list[int]]]:
    """Each place within reach, nearest first, with the moves that lead there."""
    seen = {start}
    queue: deque[tuple[Place, list[int]]] = deque([(start, [])])
    offsets = [(side, *OFFSETS[side]) for side in order]
    while queue and len(seen) < _FARTHEST_SEARCH:
        (x, y), route = found = queue.popleft()
        yield found
        for side, dx, dy in offsets:
            place = x + dx, y + dy
            if place in free and place not in seen:
                seen.add(place)
                queue.append((place, [*route, side]))


def nearest(
    start: Place, goals: Container[Place], free: Container[Place], order: Sequence[int]
) -> tuple[Place, list[int]] | None:
    return next((found for found in routes(start, free, order) if found[0] in goals), None)
