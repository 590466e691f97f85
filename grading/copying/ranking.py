"""Ranks the pairs of programs that share what few others have.

No pair is looked at unless a rare clause leads to it, and each program follows a fixed number of
leads, so the cost grows with the class and not with its square.
"""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence

from msgspec import Struct

from grading.copying.shapes import Shape

LEAST_STRENGTH = 8.0
"""Four rules of one goal each, which no one else has, in a program with nothing else of its own."""
HARDLY_CHANCE = 25.0
"""A strength that independent work has not been seen to reach: see docs/copying.md."""

_COMMON_IN_CLASS = 0.25
_COMMON_IN_TASK = 0.5
_FEWEST_TO_BE_COMMON = 8
_LEADS = 200
_CANDIDATES = 8


class Program(Struct, frozen=True, gc=False):
    author: int
    task: Hashable
    """Programs for the same task are expected to be more alike than others."""
    shapes: Sequence[Shape]


class Likeness(Struct, frozen=True):
    first: int
    second: int
    """Indexes of programs by different authors."""
    shared: float
    """The sizes of the clauses that both have, each discounted by how common it is."""
    share: float
    """`shared` as a part of the same sum for the smaller program, so padding does not lower it."""

    @property
    def strength(self) -> float:
        return self.shared * self.share


class Comparison:
    def __init__(self, programs: Sequence[Program], handed_out: Iterable[Shape] = ()) -> None:
        self.programs = programs
        self.handed_out = {shape.key for shape in handed_out}
        self._holders, authors = _count_authors(programs)
        tasks = defaultdict(list)
        for program in programs:
            tasks[program.task].append(program)
        rarities = {task: self._rarities(each, authors) for task, each in tasks.items()}
        self._weights = [_weights(program, rarities[program.task]) for program in programs]
        self._totals = [sum(weights.values()) for weights in self._weights]

    def others_with(self, key: int) -> int:
        """How many authors have a clause that two of them share, besides those two."""
        return self._holders[key] - 2

    def shared(self, first: int, second: int) -> dict[int, float]:
        """The weight of each shape that both have, in the first program's order."""
        ours, theirs = self._weights[first], self._weights[second]
        return {key: min(weight, theirs[key]) for key, weight in ours.items() if key in theirs}

    def likeness(self, first: int, second: int) -> Likeness:
        shared = sum(self.shared(first, second).values())
        smaller = min(self._totals[first], self._totals[second])
        return Likeness(first, second, shared, shared and shared / smaller)

    def ranked(self) -> list[Likeness]:
        """Strongest first. Between two authors, each program appears once, with its best match."""
        found = [self.likeness(*pair) for pair in sorted(self._candidates())]
        found.sort(key=lambda likeness: -likeness.strength)
        kept, taken = [], set[tuple[int, int]]()
        for each in found:
            first, second = self.programs[each.first], self.programs[each.second]
            places = {(each.first, second.author), (each.second, first.author)}
            if each.strength >= LEAST_STRENGTH and not places & taken:
                kept.append(each)
                taken |= places
        return kept

    def _rarities(self, for_one_task: list[Program], authors: int) -> dict[int, float]:
        holders, peers = _count_authors(for_one_task)
        return {
            key: min(
                _rarity(self._holders[key], authors * _COMMON_IN_CLASS),
                _rarity(count, peers * _COMMON_IN_TASK),
            )
            for key, count in holders.items()
            if key not in self.handed_out
        }

    def _candidates(self) -> set[tuple[int, int]]:
        worthwhile = [n for n, total in enumerate(self._totals) if total >= LEAST_STRENGTH]
        index = defaultdict(list)
        for n in worthwhile:
            for key in self._weights[n]:
                if self._holders[key] > 1:
                    index[key].append(n)
        return {(min(n, m), max(n, m)) for n in worthwhile for m in self._nearest(n, index)}

    def _nearest(self, n: int, index: dict[int, list[int]]) -> list[int]:
        author, weights = self.programs[n].author, self._weights[n]
        found: defaultdict[int, float] = defaultdict(float)
        leads = _LEADS
        for key in sorted(filter(index.__contains__, weights), key=lambda key: len(index[key])):
            for other in index[key][:leads]:
                found[other] += weights[key]
            if (leads := leads - len(index[key])) <= 0:
                break
        others = (other for other in found if self.programs[other].author != author)
        return heapq.nlargest(_CANDIDATES, others, key=found.__getitem__)


def _weights(program: Program, rarities: dict[int, float]) -> dict[int, float]:
    weights = {shape.key: shape.size * rarities.get(shape.key, 0) for shape in program.shapes}
    return {key: weight for key, weight in weights.items() if weight}


def _count_authors(programs: Collection[Program]) -> tuple[Counter[int], int]:
    """How many authors have each shape, and how many there are. Reusing one's own counts once."""
    keys: defaultdict[int, set[int]] = defaultdict(set)
    for program in programs:
        keys[program.author].update(shape.key for shape in program.shapes)
    return Counter(key for own in keys.values() for key in own), len(keys)


def _rarity(holders: int, common: float) -> float:
    """1 if no more than two have it, falling to 0 when `common` others do."""
    others = max(holders - 2, 0)
    return max(0.0, 1 - math.log1p(others) / math.log1p(max(common, _FEWEST_TO_BE_COMMON)))
