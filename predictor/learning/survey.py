"""What can be measured in a maze without learning it."""

import random
from itertools import chain, permutations

from predictor.learning.arena import LONGEST_GAME, Arena, Scene
from predictor.learning.chart import Chart, Place, nearest, routes
from predictor.learning.senses import RUNNING, TOOL, WAIT, sensible
from predictor.measurements import Survey

_WALKS = 10
_WALK_TURNS = 350
_TURNS_WATCHED = 100
_TURNS_BETWEEN_LOOKS = 5
_LUCKS = 6


def survey(arena: Arena) -> Survey:
    """The maze must have started without a fault."""
    _, x, y, _, _ = arena.start()
    scene, program = arena.first_scene, arena.program()
    chart = Chart(scene)
    reach = {place for place, _ in routes((x, y), chart.free)}
    films = [_watch(arena, luck) for luck in range(3)]
    return Survey(
        dots=scene.dots_total,
        floor=len(chart.floor),
        entities=len(scene.things),
        tools=sum(thing.kind == TOOL for thing in scene.things),
        appearances=len({thing.look for thing in scene.things}),
        behaviours=len(program.behaviours),
        own_rules=program.own_rules,
        random=any(film[-1].random for film in films),
        start_varies=scene.random and _start_varies(arena),
        shut_in=len(chart.dots - reach) / max(len(chart.dots), 1),
        strandings=min(_strandings(chart, (x, y), order) for order in permutations(range(4))),
        moving_threats=max(
            sum(threat.active for threat in shot.threats()) for shot in chain(*films)
        ),
        erratic_threats=_erratic_threats(films),
        random_share=sum(_random_walk(arena, walk) for walk in range(_WALKS)) / _WALKS,
    )


def _strandings(chart: Chart, place: Place, order: tuple[int, ...]) -> int:
    """How often a player who takes the nearest dot has none beside it."""
    dots = chart.dots - {place}
    strandings = steps = 0
    while steps < LONGEST_GAME and (found := nearest(place, dots, chart.floor, order)):
        place, route = found
        dots.remove(place)
        steps += len(route)
        strandings += len(route) > 1
    return strandings


def _watch(arena: Arena, luck: int) -> list[Scene]:
    """The first turns, while the player stands still."""
    status = arena.start_with_other_luck(0, luck)[-1]
    scenes = [arena.scene()]
    for turn in range(_TURNS_WATCHED):
        if status != RUNNING or arena.exhausted():
            break
        status = arena.turn(WAIT)[-1]
        if turn % _TURNS_BETWEEN_LOOKS == 0:
            scenes.append(arena.scene())
    return scenes


def _erratic_threats(films: list[list[Scene]]) -> int:
    """The most threats that are at one time in a place that depends on luck."""
    return max(
        len(set(one.threats()) - set(other.threats()))
        for pair in permutations(films, 2)
        for one, other in zip(*pair, strict=False)
    )


def _start_varies(arena: Arena) -> bool:
    starts = [(arena.start_with_other_luck(luck, luck), arena.scene()) for luck in range(_LUCKS)]
    return any(start != starts[0] for start in starts)


def _random_walk(arena: Arena, walk: int) -> float:
    if arena.exhausted():
        return 0.0
    chance = random.Random(f"{arena.seed}/{walk}")
    view, _, _, eaten, status = arena.start()
    for _ in range(_WALK_TURNS):
        if status != RUNNING or arena.exhausted():
            break
        moves = [side for side in range(4) if sensible(view, side)]
        view, _, _, eaten, status = arena.turn(chance.choice(moves or [WAIT]))
    return arena.share(eaten, status)
