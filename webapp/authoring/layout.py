"""The parts of a maze's text that can be drawn on: its grid, its start and its things."""

import re
from functools import cached_property
from typing import NamedTuple

from plman.mazes.places import Place
from webapp.authoring.outline import Change, Outline, Span
from webapp.languages import N_
from webapp.objections import Objection

FLOOR, DOT = " ", "."
_CHARACTER = re.compile(r"''|\\[\\']|[^\\]")


class Thing(NamedTuple):
    """A goal of `initMap` that creates an entity at a fixed place."""

    goal: Span
    variable: str | None
    look: str
    place: Place
    coordinates: list[Span]


class Layout(Outline):
    """Each part raises `Objection` if the maze computes it, rather than states it."""

    @cached_property
    def rows(self) -> list[Span]:
        grid = self.fact("map")
        rows = self.items(grid[0]) if len(grid) == 1 else []
        if not rows:
            raise computed("map/1")
        return rows

    @cached_property
    def grid(self) -> list[list[Span]]:
        return [self._cells(row) for row in self.rows]

    @cached_property
    def set_up(self) -> list[Span]:
        clauses = self.clauses_of("initMap")
        if len(clauses) != 1 or not (goals := self.goals(clauses[0])):
            raise computed("initMap")
        return goals

    @cached_property
    def things(self) -> list[Thing]:
        things = []
        for goal in self._stated_goals("createGameEntity"):
            given = self.arguments(goal)
            if len(given) in (7, 8) and (place := self.pair(given[-5:-3])):
                variable = self[given[0]] if len(given) == 8 and self[given[0]] != "_" else None
                things.append(Thing(goal, variable, self[given[-7]], place, given[-5:-3]))
        return things

    @cached_property
    def wall(self) -> str:
        stated = [each for g in self._stated_goals("addSolidObject") for each in self.arguments(g)]
        looks = [self.content(look) for each in stated for look in self.items(each) or [each]]
        looks = [look for look in looks if len(look) == 1 and look not in "'\\"]
        return "#" if "#" in looks or not looks else looks[0]

    def fact(self, name: str) -> list[Span]:
        """Its arguments, if it is the one clause of its predicate."""
        clauses = self.clauses_of(name)
        return self.arguments(clauses[0]) if len(clauses) == 1 else []

    def pair(self, terms: list[Span]) -> Place | None:
        match [self.number(term) for term in terms]:
            case [int(x), int(y)]:
                return x, y
        return None

    def has(self, place: Place) -> bool:
        x, y = place
        return 0 <= y < len(self.grid) and 0 <= x < len(self.grid[y])

    def content(self, cell: Span) -> str:
        written = self[cell]
        return written[1:-1] if len(written) > 2 and written[0] == "'" else written

    def is_list(self, y: int) -> bool:
        """As in format 1.0. A row of format 1.1 is an atom."""
        return self.text[self.rows[y].start] == "["

    def written(self, y: int, content: str) -> str:
        return f"'{content}'" if self.is_list(y) else content

    def added(self, name: str, *amounts: int) -> list[Change]:
        """Add to the numbers of a fact. A count that differs from the grid's may be meant."""
        numbers = [(term, self.number(term)) for term in self.fact(name)]
        return [
            (term, str(max(0, number + amount)))
            for (term, number), amount in zip(numbers, amounts, strict=False)
            if number is not None and amount
        ]

    def _stated_goals(self, name: str) -> list[Span]:
        goals = [goal for clause in self.clauses_of("initMap") for goal in self.goals(clause)]
        return [goal for goal in goals if self.name(goal) == name]

    def _cells(self, row: Span) -> list[Span]:
        if items := self.items(row):
            return items
        written = self[row]
        cells = [
            Span(*c.span()) for c in _CHARACTER.finditer(self.text, row.start + 1, row.end - 1)
        ]
        if written[:1] + written[-1:] != "''" or "".join(self[c] for c in cells) != written[1:-1]:
            raise computed("map/1")
        return cells


def computed(part: str) -> Objection:
    message = N_("This maze's %(part)s is not a plain statement, so change it in the text.")
    return Objection(message, part=part)
