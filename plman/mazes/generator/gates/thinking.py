"""Puzzles that call for memory, arithmetic or looking far ahead."""

from plman.mazes.generator.board import WALL, atom
from plman.mazes.generator.controller import Section, clause
from plman.mazes.generator.entities import colour, fixture, ghost, portable
from plman.mazes.generator.gates.gate import Gate
from plman.mazes.generator.geometry import NAMES, Cell, direction
from plman.mazes.generator.walker import WAIT, Walker

_DIGITS = "0123456789"


class CulDeSac(Gate):
    """A bare dead end with a dot at the bottom. It looks the same going in and coming out."""

    kind = "cul_de_sac"

    def draw(self) -> list[str]:
        return self.rng.choice(
            [[".J.", "# #", "# #", "# #", "#E#"], ["..J..", "## ##", "## ##", "## ##", "#E ##"]]
        )

    def cross(self, walker: Walker) -> None:
        self.go(walker, self.at("e"))
        walker.step(walker.came_from, self.kind, remembering="way_back")
        self.go(walker, self.exit)


class Signpost(Gate):
    """A fork with a ghost down one branch. A sign, out of sight of the fork, shows the other."""

    kind = "signpost"

    def draw(self) -> list[str]:
        return ["###  g  #", "#s# ### #", ".R.F###J.", "### ### #", "###  g  #"]

    def populate(self) -> list[list[str]]:
        self.board.put(self.at("s"), "^", "v")
        self.board.haunt(self.marks["g"], self.glyph("ghost"))
        upper, lower = sorted(self.marks["g"])
        return [
            [
                f"randomPermutation(['^' - {lower.y}, v - {upper.y}], [Arrow - Y|_])",
                fixture("_", "Arrow", self.at("s"), "signpost"),
                ghost("_", atom(self.glyphs["ghost"]), f"{upper.x}, Y"),
            ]
        ]

    def cross(self, walker: Walker) -> None:
        sign, fork, junction = self.at("s"), self.at("f"), self.at("j")
        self.go(walker, self.at("r"))
        ways = {"^": "upper_way", "v": "lower_way"}
        dots = dict(walker.floor), dict(walker.looks)
        for (arrow, way), middle in zip(ways.items(), sorted(self.marks["g"]), strict=True):
            walker.floor, walker.looks = dict(dots[0]), dict(dots[1])
            walker.arrive(self.at("r"))
            walker.step(
                walker.at.plus(self.ahead), self.kind, seeing={sign: arrow}, remembering=way
            )
            for goal in (fork, middle, junction):
                self.go(walker, goal)
        walker.memory = frozenset(ways.values())
        self.go(walker, self.exit)


class SumDoor(Gate):
    """A door that shows a sum, past a row of numbered keys."""

    kind = "sum_door"
    behaviours = ("arithmeticDoor",)
    is_barrier = True
    needs_empty_hands = stays_in_hand = True

    def draw(self) -> list[str]:
        keys = 3 + self.difficulty // 3
        return [f"#{'k' * keys}#n#", f".{'.' * keys}Rd.", f"#{WALL * keys}#n#"]

    def populate(self) -> list[list[str]]:
        keys, door = self.marks["k"], self.at("d")
        for cell in keys + self.marks["n"]:
            self.board.put(cell, *_DIGITS)
        operators = "+-" if self.difficulty < 3 else "+-*/"
        self.operators = f"[{', '.join(operators)}]"
        self.board.put(door, *operators)
        first, second = sorted(self.marks["n"])
        place = f"rnd({min(keys).x}, {max(keys).x}), {keys[0].y}"
        return [
            [
                fixture("Door", "'+'", door, "sum_door"),
                fixture("First", "0", first, "number"),
                fixture("Second", "0", second, "number"),
                f"arithmeticDoor(init, Door, First, Second, Answer, [operators({self.operators})])",
                portable("_", "Answer", place, "llave_aritmetica", "arithmeticDoorKey"),
                f"arithmeticDoor(createRandomKeys, Door, {len(keys) - 1}, location({place}), _,\n"
                f"        [distributed, add_properties([{colour('cyan')}])])",
            ]
        ]

    def reflexes(self) -> list[Section]:
        ahead, back = NAMES[self.ahead], direction(self.at("d"), self.at("r"))
        shelf = NAMES[Cell(0, self.marks["k"][0].y - self.entrance.y)]
        at_door = f"see(normal, {ahead}, Sign)", f"member(Sign, {self.operators})"
        solved, empty_handed = "memory(answer(_))", "\\+ havingObject"
        return self.own_reflexes(
            clause(f"get({shelf})", "memory(answer(N))", empty_handed, f"see(normal, {shelf}, N)"),
            clause(f"move({back})", solved, empty_handed),
            clause(f"use({ahead})", solved, *at_door, "remember(door_open)"),
            clause(f"move({ahead})", solved),
            clause(
                WAIT,
                *at_door,
                f"see(normal, up-{ahead}, A)",
                f"see(normal, down-{ahead}, B)",
                "Sum =.. [Sign, A, B]",
                "N is Sum",
                "remember(answer(N))",
            ),
        )

    def cross(self, walker: Walker) -> None:
        self.go(walker, self.at("r"))
        # The reflexes take it from here to the opening of the door.
        for cell in self.marks["k"]:
            walker.looks[cell] |= {walker.floor[cell]}
        walker.hold("llave_aritmetica", _DIGITS)
        walker.memory = frozenset(["door_open"])
        walker.vacate(self.at("d"))
        self.go(walker, self.exit)


class Lookout(Gate):
    """Three long corridors, two of which end in a ghost."""

    kind = "lookout"

    def draw(self) -> list[str]:
        length = self.rng.randint(2, 4)
        way, wall = f"m{' ' * length}g", WALL * (length + 1)
        return [f".{way} #", f"# {wall} #", f"#{way} #", f"# {wall} #", f"#{way} ."]

    def populate(self) -> list[list[str]]:
        ends, look = self.marks["g"], self.glyph("ghost")
        self.lay_mats(self.marks["m"])
        self.board.haunt(ends, look)
        return [
            [
                f"randomPermutation({sorted(end.y for end in ends)}, [Y1, Y2, _])",
                ghost("_", atom(look), f"{ends[0].x}, Y1"),
                ghost("_", atom(look), f"{ends[0].x}, Y2"),
            ]
        ]

    def reflexes(self) -> list[Section]:
        ahead = NAMES[self.ahead]
        return self.own_reflexes(
            clause(
                f"move({ahead})",
                f"see(normal, here, {atom(self.glyphs['mat'])})",
                f"see(list, {ahead}, Line)",
                f"\\+ member({atom(self.glyphs['ghost'])}, Line)",
            )
        )

    def cross(self, walker: Walker) -> None:
        threshold = self.exit.minus(self.ahead)
        for mouth, end in zip(self.marks["m"], self.marks["g"], strict=True):
            self.go(walker, mouth)
            with walker.detour():
                walker.arrive(mouth.plus(self.ahead))
                self.go(walker, end)
                self.go(walker, threshold)
        walker.arrive(threshold)
        self.go(walker, self.exit)
