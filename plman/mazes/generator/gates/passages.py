"""Puzzles of finding the way, with no ghost and nothing to carry."""

from plman.mazes.generator.board import BLANK, DOT, WALL, atom
from plman.mazes.generator.entities import destroy, fixture
from plman.mazes.generator.gates.gate import HEIGHT, Gate
from plman.mazes.generator.geometry import direction
from plman.mazes.generator.walker import WAIT, Walker, neighbours_within


class Corridor(Gate):
    """A winding corridor, where the trail of dots breaks off."""

    kind = "corridor"

    def draw(self) -> list[str]:
        bends = 1 if self.difficulty < 3 else 2
        rows = [self.rng.randrange(HEIGHT)]
        while len(rows) <= bends:
            rows.append(self.rng.choice([y for y in range(HEIGHT) if abs(y - rows[-1]) > 1]))
        bare = self.rng.randrange(bends)
        cells = {(2 * leg, y): DOT for leg, y in enumerate(rows)}
        for leg in range(bends):
            top, bottom = sorted(rows[leg : leg + 2])
            content = BLANK if leg == bare else DOT
            cells |= {(2 * leg + 1, y): content for y in range(top, bottom + 1)}
        width = 2 * bends + 1
        return ["".join(cells.get((x, y), WALL) for x in range(width)) for y in range(HEIGHT)]


class Teleporter(Gate):
    """A pad in a dead end. The move chosen on it is made from the far side of the wall."""

    kind = "teleporter"
    behaviours = ("basicTeletransport",)
    is_barrier = True

    def draw(self) -> list[str]:
        return self.rng.choice(
            [
                [".p#q."],
                [".p##", "####", "##q."],
                ["..#q#", "#.#.#", "#p#.."],
                ["#p###", "#.#..", "..#.#", "###q#"],
            ]
        )

    def populate(self) -> list[list[str]]:
        pad, landing, look = self.at("p"), self.at("q"), self.glyph("pad", "fixture")
        self.board.put(pad, look)
        self.board.put(landing, look)
        return [
            [
                fixture("Pad", atom(look), pad, "teleporter", "basicTeletransport", solid=False),
                fixture("_", atom(look), landing, "landing_pad", solid=False),
                f"basicTeletransport(init, Pad, from({pad}), to({landing}), ['@'], [])",
            ]
        ]

    def cross(self, walker: Walker) -> None:
        pad, landing = self.at("p"), self.at("q")
        self.go(walker, pad)
        (way_out,) = neighbours_within([landing], self.floor)
        move = f"move({direction(landing, way_out)})"
        walker.decide(move, self.kind, seeing={pad: self.glyphs["pad"]})
        walker.arrive(way_out)
        self.go(walker, self.exit)


class Plate(Gate):
    """A door that opens once the player has stood on a plate for some turns."""

    kind = "plate"
    behaviours = ("password",)
    is_barrier = True

    def draw(self) -> list[str]:
        return self.rng.choice(
            [
                ["#c##", "#p##", ".Jd."],
                ["#c###", "#p#..", ".Jd.#"],
                ["..###", "#.###", "#Jd..", "#p###", "#c###"],
            ]
        )

    def populate(self) -> list[list[str]]:
        plate, door, counter = self.at("p"), self.at("d"), self.at("c")
        self.lay_mats([plate])
        self.board.put(door, self.glyph("door", "fixture"))
        digits = [str(turn) for turn in range(self.rng.randint(3, 6), -1, -1)]
        self.board.put(counter, *digits)
        return [
            [
                fixture("Door", atom(self.glyphs["door"]), door, "door"),
                fixture("Dial", atom(digits[0]), counter, "countdown", "passwordDigit"),
                "createGameEntity(Lock, '', non_interactive, -1, -1, active, passwordChecker, [])",
                f"passwordDigit(init, Dial, [digits([{', '.join(map(atom, digits[1:]))}]),"
                f" switchPos({plate})])",
                "term_hash('0', 1, 2147483647, Zero)",
                "passwordChecker(init, Lock, [passwordDigits([Dial]), password(Zero),\n"
                f"        action({destroy('Door')})])",
            ]
        ]

    def cross(self, walker: Walker) -> None:
        plate, door, junction = self.at("p"), self.at("d"), self.at("j")
        closed = {door: self.glyphs["door"]}
        self.go(walker, junction)
        walker.step(plate, self.kind, seeing=closed)
        walker.decide(WAIT, self.kind, seeing={plate: self.glyphs["mat"], **closed})
        walker.vacate(door)
        walker.step(junction, self.kind, seeing={plate: self.glyphs["mat"]})
        self.go(walker, self.exit)
