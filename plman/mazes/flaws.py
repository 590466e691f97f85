"""What looks wrong in one opening of a maze."""

from collections.abc import Iterator

from plman.mazes.opening import Survey
from plman.mazes.places import Place, beside, first_in_reading_order, reachable
from plman.replay import Entity, Frame
from plman.results import Diagnostic
from plman.wording import diagnostic

_BLANK = ("", " ")


class Inspection:
    """Doors, crates and enemies may all go away, so only the grid's walls count as barriers."""

    def __init__(self, frame: Frame, survey: Survey) -> None:
        self._frame = frame
        self._survey = survey
        self._cells = {
            (x, y): content for y, row in enumerate(frame.grid) for x, content in enumerate(row)
        }
        self._walls = {place for place, content in self._cells.items() if content in frame.walls}
        self._dots = {place for place, content in self._cells.items() if content == "."}
        self._exits: dict[Place, list[Place]] = {}
        for pad, destination in survey.portals:
            self._exits.setdefault(pad, []).append(destination)
        self._start = _at(frame.player) if frame.player else (0, 0)
        self._reach = reachable({self._start}, self._leads_to)
        self._in_touch = self._reach.union(*map(beside, self._reach)) & self._cells.keys()

    def flaws(self) -> Iterator[Diagnostic]:
        yield from self._start_flaws()
        yield from self._border_flaws()
        yield from self._dot_flaws()
        yield from self._blank_solids()
        yield from self._object_flaws()

    def _leads_to(self, place: Place) -> list[Place]:
        if place not in self._cells:
            return []
        steps = [step for step in beside(place) if step not in self._walls]
        return steps + self._exits.get(place, [])

    def _start_flaws(self) -> Iterator[Diagnostic]:
        if self._start not in self._cells or self._start in self._walls:
            yield _flaw("start_off_the_floor", self._start)
        for entity in self._frame.board.values():
            if entity.type == "mortal" and _at(entity) == self._start:
                yield _flaw("start_on_enemy", self._start, entity=entity.appearance)

    def _border_flaws(self) -> Iterator[Diagnostic]:
        solids = {_at(entity) for entity in self._frame.board.values() if entity.solid}
        # A solid thing may be there to close the border, unless there are dots behind it.
        visited = {self._start} | (self._dots & self._reach)
        walked = reachable(visited, lambda place: set(self._leads_to(place)) - solids)
        floor = (walked & self._cells.keys()) - self._exits.keys()
        if gaps := [place for place in floor if not self._cells.keys() >= set(beside(place))]:
            yield _flaw("open_border", first_in_reading_order(gaps))

    def _dot_flaws(self) -> Iterator[Diagnostic]:
        powers = self._survey.powers
        declared = self._frame.dots_total
        found = len(self._dots) + self._frame.counters["dots_eaten"]
        if found > declared:
            yield _flaw("too_many_dots", declared=declared, found=found)
        elif found < declared and "adds_dots" not in powers:
            yield _flaw("too_few_dots", declared=declared, found=found)
        cut_off = self._dots - self._reach
        if cut_off and "opens_ways" not in powers and self._start in self._cells:
            yield _flaw("walled_in_dot", first_in_reading_order(cut_off), count=len(cut_off))

    def _blank_solids(self) -> Iterator[Diagnostic]:
        sensed = {place: [content] for place, content in self._cells.items()}
        covered: set[Place] = set()
        blocked = set(self._walls)
        for entity in self._frame.board.values():
            place = _at(entity)
            if entity.solid:
                blocked.add(place)
            if entity.type not in ("non_interactive", "pacman"):
                sensed[place] = [*(sensed[place] if place in covered else []), entity.appearance]
                covered.add(place)
        unseen = [
            place
            for place in blocked & self._in_touch
            if all(look in _BLANK for look in sensed[place])
        ]
        if unseen:
            yield _flaw("blank_solid", first_in_reading_order(unseen))

    def _object_flaws(self) -> Iterator[Diagnostic]:
        at_hand = {it.id: it for it in self._frame.board.values() if _at(it) in self._in_touch}
        if held := self._frame.held:
            at_hand[held.id] = held
        nameless = set(self._survey.nameless)
        for entity_id, entity in at_hand.items():
            if entity_id in nameless:
                yield _flaw("nameless_object", entity=entity.appearance)
        for entity_id, rule in self._survey.undefined_use_rules:
            if entity_id in at_hand and not at_hand[entity_id].static:
                yield _flaw("undefined_use_rule", entity=at_hand[entity_id].appearance, rule=rule)


def _at(entity: Entity) -> Place:
    return entity.x, entity.y


def _flaw(code: str, place: Place | None = None, **details: object) -> Diagnostic:
    if place:
        details["place"] = "({},{})".format(*place)
    if "entity" in details:
        details["entity"] = repr(details["entity"])
    return diagnostic(code, "maze", {name: str(value) for name, value in details.items()})
