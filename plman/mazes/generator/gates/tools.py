"""Puzzles solved with an object."""

from plman.mazes.generator.board import BLANK, WALL, atom
from plman.mazes.generator.controller import Section, clause
from plman.mazes.generator.entities import destroy, fixture, ghost, portable
from plman.mazes.generator.gates.gate import HEIGHT
from plman.mazes.generator.gates.tool_gate import ToolGate
from plman.mazes.generator.gates.traffic import lane_ghost
from plman.mazes.generator.geometry import NAMES, Cell
from plman.mazes.generator.walker import NOTHING, WAIT, Walker


class LockedDoor(ToolGate):
    """A door, and a key with the same letter. Hard ones have a key for another door too."""

    kind = "locked_door"
    behaviours = ("basicDoorKey",)
    tool, use_rule, family = "key", "basicDoorKey", "key"

    def draw(self) -> list[str]:
        return self.rng.choice([["d"], [".d."], ["..#", "#d#", "#.."], ["d.#", "#.#", "#.."]])

    def furnish(self, nooks: list[Cell]) -> None:
        self.decoy = nooks.pop() if self.difficulty >= 3 and len(nooks) > 3 else None
        super().furnish(nooks)

    def populate(self) -> list[list[str]]:
        look = self.glyphs["door"] = self.glyphs["tool"].upper()
        self.board.put(self.at("d"), look)
        goals = [
            fixture("Door", atom(look), self.at("d"), "door"),
            f"basicDoorKey(init, Door,\n        [{destroy('Door')}, {destroy('Tool')}], [Tool])",
        ]
        if self.decoy:
            self.board.grid[self.decoy] = BLANK
            self.board.put(self.decoy, self.glyph("decoy", "key"))
            goals.append(portable("_", self.glyphs["decoy"], self.decoy, "odd_key", self.use_rule))
        return [goals]

    def cross(self, walker: Walker) -> None:
        self.remove_obstacle(walker, self.at("d"), self.glyphs["door"])
        self.go(walker, self.exit)


class Guard(ToolGate):
    """A ghost that stands in the way, and a gun with one shot."""

    kind = "guard"
    behaviours = ("gunBasic",)
    tool, use_rule = "pistol", "gunBasic"

    def draw(self) -> list[str]:
        return self.rng.choice([[".g."], ["..g.."], ["..#", "#.#", "#g#", "#.#", "#.."]])

    def populate(self) -> list[list[str]]:
        look = self.glyph("ghost")
        self.board.put(self.at("g"), look)
        return [[_load(look), ghost("_", atom(look), self.at("g"))]]

    def cross(self, walker: Walker) -> None:
        self.remove_obstacle(walker, self.at("g"), self.glyphs["ghost"])
        self.go(walker, self.exit)


class Ambush(ToolGate):
    """A ghost walks a lane of dots. It must be waited for, and shot."""

    kind = "ambush"
    behaviours = ("gunBasic",)
    tool, use_rule = "rifle", "gunBasic"

    def draw(self) -> list[str]:
        return ["mL#", *["#L#"] * self.rng.randint(2, HEIGHT - 2), "#L."]

    def populate(self) -> list[list[str]]:
        self.lay_mats([self.entrance])
        self.board.haunt(self.marks["l"], self.glyph("ghost"))
        return [[_load(self.glyphs["ghost"]), *lane_ghost(self, "Ghost", self.marks["l"])]]

    def cross(self, walker: Walker) -> None:
        self.go(walker, self.entrance)
        lane, mat = self.marks["l"], {self.entrance: self.glyphs["mat"]}
        walker.decide(WAIT, self.kind, seeing=mat, clear=lane[:1], because=[walker.holding()])
        self.apply(walker, lane[0], self.glyphs["ghost"])
        walker.vacate(*lane)
        self.go(walker, self.exit)


class Leap(ToolGate):
    """A wall to jump over, with a spring that works once."""

    kind = "leap"
    behaviours = ("quantumJump",)
    tool, use_rule = "spring", "quantumJump"

    def draw(self) -> list[str]:
        wall = WALL * self.rng.randint(1, 2)
        return self.rng.choice([[f"m{wall}q"], [f".m{wall}q."], [f"..{wall}..", f"#m{wall}q#"]])

    def populate(self) -> list[list[str]]:
        self.lay_mats([self.at("m")])
        return [[f"quantumJump(init, Tool, {abs(self.at('q').x - self.at('m').x) - 1}, [])"]]

    def cross(self, walker: Walker) -> None:
        self.go(walker, self.at("m"))
        mat = {walker.at: self.glyphs["mat"]}
        walker.decide(
            f"use({NAMES[self.ahead]})", self.kind, seeing=mat, because=[walker.holding()]
        )
        walker.hold(NOTHING)
        walker.arrive(self.at("q"))
        self.go(walker, self.exit)


class Boulder(ToolGate):
    """A boulder to push down a corridor, until a side passage is free."""

    kind = "boulder"
    behaviours = ("pushBlocks",)
    tool, use_rule, stays_in_hand = "lever", "pushBlocks", True

    def draw(self) -> list[str]:
        length = self.rng.randint(1, 3)
        wall = WALL * (length + 1)
        return [f".b{'B' * length}b#", f"{wall}.##", f"{wall}..."]

    def populate(self) -> list[list[str]]:
        look, start = self.glyph("boulder", "fixture"), self.marks["b"][0]
        self.board.put(start, look)
        return [
            [fixture("Boulder", atom(look), start, "boulder"), "pushBlocks(init, Tool, [Boulder])"]
        ]

    def cross(self, walker: Walker) -> None:
        self.go(walker, self.entrance)
        for cell in self.marks["b"][:-1]:
            self.remove_obstacle(walker, cell, self.glyphs["boulder"])
            walker.looks[cell.plus(self.ahead)] = frozenset(self.glyphs["boulder"])
            walker.step(cell)
        self.go(walker, self.exit)


class Offering(ToolGate):
    """A door that opens when a herb is dropped into the cauldron beside it."""

    kind = "offering"
    behaviours = ("cauldron",)
    tool, use_rule, variable = "herb", "norule", "_"

    def draw(self) -> list[str]:
        return self.rng.choice([["#c##", ".Jd."], [".Jc#", "#d##", "#..."], ["#c#", ".Jd"]])

    def populate(self) -> list[list[str]]:
        pot, door = self.glyph("cauldron", "fixture"), self.glyph("door", "fixture")
        self.board.put(self.at("c"), pot)
        self.board.put(self.at("d"), door)
        return [
            [
                fixture("Door", atom(door), self.at("d"), "door"),
                fixture("Pot", atom(pot), self.at("c"), "cauldron", "cauldron"),
                "cauldron(init(Pot, []))",
                f"cauldron(hashRecipe([{self.tool}], Recipe))",
                f"cauldron(newRecipe(Pot, Recipe, 1, [{destroy('Door')}]))",
            ]
        ]

    def cross(self, walker: Walker) -> None:
        pot, door = self.at("c"), self.at("d")
        self.go(walker, self.at("j"))
        self.apply(walker, pot, self.glyphs["cauldron"], verb="drop")
        walker.looks[pot] |= {self.glyphs["tool"]}
        walker.decide(WAIT, self.kind, seeing={door: self.glyphs["door"]})
        walker.looks[pot] -= {self.glyphs["tool"]}
        walker.vacate(door)
        self.go(walker, self.exit)


class Lair(ToolGate):
    """A room of dots with a spider loose in it.

    One spider cannot take the player by surprise: to reach the player's next cell it must be in a
    straight line, where it is shot, or on a diagonal, where the player stands still. Two could.
    """

    kind = "lair"
    behaviours = ("gunBasic", "spiderGhost")
    tool, use_rule, stays_in_hand = "blaster", "gunBasic", True
    has_reflex = True

    def draw(self) -> list[str]:
        width = self.rng.choice([5, 7])
        pillared = self.rng.choice(
            ["R" * width, "R#" * (width // 2) + "R", f"R#{'R' * (width - 4)}#R"]
        )
        way_in, way_out = self.rng.randrange(HEIGHT), self.rng.randrange(HEIGHT)
        return [
            ("m" if y == way_in else WALL)
            + (pillared if y % 2 else "R" * width)
            + ("m" if y == way_out else WALL)
            for y in range(HEIGHT)
        ]

    def populate(self) -> list[list[str]]:
        # The reflexes deal with every sight of the spider, so the route is planned without it.
        self.lay_mats(self.marks["m"])
        look = self.glyph("ghost")
        xs, ys = (sorted(set(axis)) for axis in zip(*self.marks["r"], strict=True))
        place = f"rnd({xs[::2]}), rnd({ys[::2]})"
        limits = ", ".join(map(atom, [WALL, self.glyphs["mat"], self.glyphs["tool"]]))
        return [
            [
                f"gunBasic(init, Tool, 3, [{atom(look)}], keep)",
                ghost("Spider", atom(look), place, "spiderGhost"),
                f"spiderGhost(init, Spider, [{limits}], [probFollowPacman(80)])",
            ]
        ]

    def reflexes(self) -> list[Section]:
        spider, armed = atom(self.glyphs["ghost"]), f"havingObject(name({self.tool}))"
        return self.own_reflexes(
            clause("use(Dir)", armed, "see(list, Dir, Line)", f"member({spider}, Line)"),
            clause(WAIT, f"see(normal, _, {spider})"),
        )

    def cross(self, walker: Walker) -> None:
        self.go(walker, self.entrance)
        while walker.graze(self.marks["r"]):
            pass
        self.go(walker, self.exit)


def _load(target: str) -> str:
    return f"gunBasic(init, Tool, 1, [{atom(target)}], destroy)"
