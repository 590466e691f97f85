"""Puzzles of timing: ghosts and arrows that must be let by."""

from itertools import pairwise

from plman.mazes.generator.board import WALL, atom
from plman.mazes.generator.controller import Section, clause
from plman.mazes.generator.entities import ghost
from plman.mazes.generator.gates.gate import HEIGHT, Gate
from plman.mazes.generator.geometry import DOWN, NAMES, RIGHT, UP, Cell, direction
from plman.mazes.generator.walker import WAIT, Walker, neighbours_within

_VERSIONS = 8


def lane_ghost(gate: Gate, variable: str, lane: list[Cell]) -> list[str]:
    """A ghost that keeps to a vertical lane: back and forth, or at random if the maze may be."""
    look = atom(gate.glyphs["ghost"])
    if gate.random:
        top, bottom = min(lane), max(lane)
        place = f"{top.x}, rnd({top.y}, {bottom.y})"
        rule, arguments = "entitySequentialMovement", "[x([u, d])], [no_repeat_moves]"
    else:
        place = str(gate.rng.choice(lane))
        axis = gate.rng.choice(["up-down", "down-up"])
        rule, arguments = "enemyBasicMovement", f"{axis}, ['{WALL}']"
    gate.board.behaviours.append(rule)
    return [ghost(variable, look, place, rule), f"{rule}(init, {variable}, {arguments})"]


class Patrol(Gate):
    """A corridor that crosses the lanes of one to three ghosts."""

    kind = "patrol"

    def draw(self) -> list[str]:
        lanes, road = min(3, 1 + self.difficulty // 2), self.rng.randrange(HEIGHT)
        return [".X" * lanes + "." if y == road else "#l" * lanes + "#" for y in range(HEIGHT)]

    def populate(self) -> list[list[str]]:
        cells = self.marks["l"] + self.marks["x"]
        self.board.haunt(cells, self.glyph("ghost"))
        lanes = [[cell for cell in cells if cell.x == crossing.x] for crossing in self.marks["x"]]
        return [
            [
                goal
                for n, lane in enumerate(lanes, 1)
                for goal in lane_ghost(self, f"Ghost{n}", lane)
            ]
            for _ in range(1 if self.random else _VERSIONS)
        ]

    def cross(self, walker: Walker) -> None:
        for crossing in self.marks["x"]:
            lane = [crossing.plus(UP), crossing, crossing.plus(DOWN)]
            self.give_way(walker, crossing, [cell for cell in lane if cell in self.floor])
            walker.step(crossing.plus(self.ahead))


class Roundabout(Gate):
    """A ring of dots with a convoy of ghosts on it, which must be followed and not met."""

    kind = "roundabout"
    behaviours = ("entitySequentialMovement",)

    def draw(self) -> list[str]:
        inner, height = self.rng.randint(1, 3), self.rng.randint(4, HEIGHT)
        rows = [f"R{('#' if 0 < y < height - 1 else 'R') * inner}R" for y in range(height)]
        way_in, way_out = self.rng.randrange(1, height - 1), self.rng.randrange(height)
        return [
            ("." if y == way_in else WALL) + row + (" " if y == way_out else WALL)
            for y, row in enumerate(rows)
        ]

    def populate(self) -> list[list[str]]:
        self.ring = [self.entrance.plus(self.ahead)]
        self.ring.append(self.ring[0].plus(self.rng.choice([UP, DOWN])))
        while len(self.ring) < len(self.marks["r"]):
            onwards = neighbours_within(self.ring[-1:], self.marks["r"])
            self.ring += [cell for cell in onwards if cell != self.ring[-2]]
        self.board.haunt(self.ring, self.glyph("ghost"))
        return [self._convoy(start) for start in range(len(self.ring))]

    def cross(self, walker: Walker) -> None:
        ring = self.ring
        self.give_way(walker, ring[0], [ring[0], ring[-1]])
        turn_off = ring.index(self.exit.minus(self.ahead))
        for cell in [*ring[1:], *ring[: turn_off + 1], self.exit]:
            walker.step(cell)

    def _convoy(self, start: int) -> list[str]:
        goals, rule = [], "entitySequentialMovement"
        for number in range(1, 3 + self.difficulty // 2):
            first = (start + number) % len(self.ring)
            lap = self.ring[first:] + self.ring[: first + 1]
            steps = ",".join(direction(*move)[0] for move in pairwise(lap))
            goals += [
                ghost(f"Ghost{number}", atom(self.glyphs["ghost"]), lap[0], rule),
                f"{rule}(init, Ghost{number}, [{steps}], [])",
            ]
        return goals


class Archer(Gate):
    """A corridor to run up between two arrows."""

    kind = "archer"
    behaviours = ("automaticArcher",)

    def draw(self) -> list[str]:
        lane = "L" * self.rng.randint(3, 5)
        wall = WALL * (len(lane) - 2)
        if self.rng.random() < 0.5:
            return [f"#{lane}a#", f"#m{wall}.##", f"..{wall}..."]
        return [f"##{wall}...", f"##{wall}.##", f"#{lane}a#", f"#m{wall}###", f"..{wall}###"]

    def reload_times(self) -> list[int]:
        """Long enough to run the lane after an arrow has flown it, with a turn to spare."""
        return [2 * len(self.marks["l"]) + spare for spare in (1, 2, 3)]

    def populate(self) -> list[list[str]]:
        lane, archer = self.marks["l"], self.at("a")
        self.lay_mats(self.marks["m"])
        self.board.put(archer, self.glyph("archer", "ghost"))
        arrow = self.glyphs["arrow"] = self.arrow_looks()[self.ahead == RIGHT]
        self.board.haunt([lane[0].minus(self.ahead), *lane, archer], arrow)
        options = f"continuous, bullet_appearance('{arrow}', bold, red, default)"
        options += ", randomFirstShot" if self.random else ""
        aim = direction(lane[1], lane[0])
        return [
            [
                ghost("Archer", atom(self.glyphs["archer"]), archer, "automaticArcher"),
                f"automaticArcher(init, Archer, ['@'], {aim}, {delay},\n        [{options}])",
            ]
            for delay in self.reload_times()
        ]

    def arrow_looks(self) -> str:
        """Flying right, and flying left."""
        return "><"

    def cross(self, walker: Walker) -> None:
        self.go(walker, self.at("m"))
        self.leave_shelter(walker)
        self.go(walker, self.exit)

    def leave_shelter(self, walker: Walker) -> None:
        (mouth,) = neighbours_within([walker.at], self.marks["l"])
        behind, mat = mouth.minus(self.ahead), {walker.at: self.glyphs["mat"]}
        walker.decide(WAIT, self.kind, seeing=mat, clear=[behind])
        walker.step(mouth, self.kind, seeing={**mat, behind: self.glyphs["arrow"]})


class Gauntlet(Archer):
    """A lane too long to run between two arrows. It has shelters, to be used on sight of one."""

    kind = "gauntlet"
    # From here an arrow arrives before the player can reach the next shelter.
    _TOO_NEAR = 4

    def draw(self) -> list[str]:
        shelters = self.rng.randint(2, 3)
        wall = WALL * 2 * shelters
        return [
            f"###{wall}....",
            f"###{wall}.###",
            f"#LL{'LL' * shelters}Lla#",
            f"#m#{'m#' * shelters}####",
            f"..#{wall}####",
        ]

    def reload_times(self) -> list[int]:
        return [self.rng.randint(6, 8)]

    def arrow_looks(self) -> str:
        return ")("

    def reflexes(self) -> list[Section]:
        aside = direction(self.marks["l"][0], self.marks["m"][0])
        return self.own_reflexes(
            clause(
                f"move({aside})",
                f"see(normal, {aside}, {atom(self.glyphs['mat'])})",
                f"see(list, {NAMES[self.ahead]}, Lane)",
                f"nth1(Distance, Lane, {atom(self.glyphs['arrow'])})",
                f"Distance =< {self._TOO_NEAR}",
            )
        )

    def cross(self, walker: Walker) -> None:
        self.go(walker, self.marks["m"][0])
        for shelter in self.marks["m"]:
            walker.arrive(shelter)
            self.leave_shelter(walker)
            for _ in range(2):
                walker.step(walker.at.plus(self.ahead))
        self.go(walker, self.exit)
