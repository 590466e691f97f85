"""Puzzles solved with an object that lies in the hall before them."""

from typing import ClassVar

from plman.mazes.generator.board import BLANK, WALL, Setup, atom
from plman.mazes.generator.controller import clause
from plman.mazes.generator.entities import Place, destroy, fixture, ghost, portable
from plman.mazes.generator.gates.gate import HEIGHT, Gate
from plman.mazes.generator.gates.traffic import lane_ghost
from plman.mazes.generator.geometry import NAMES, Cell, DeadEnd, beside, direction
from plman.mazes.generator.walker import NOTHING, WAIT, Walker, neighbours_within


class ToolGate(Gate):
    """In a random maze, a tool that is used up may lie in any of several corners."""

    is_barrier = True
    needs_empty_hands = True
    tool: ClassVar[str]
    use_rule: ClassVar[str]
    family: ClassVar[str] = "tool"
    stays_in_hand: ClassVar[bool] = False

    def furnish(self, nooks: list[Cell]) -> None:
        count = min(3, 2 + self.difficulty // 3) if self.random and not self.stays_in_hand else 1
        if len(nooks) < count:
            raise DeadEnd("The hall has no place for the tool.")
        self.spots = [nooks.pop() for _ in range(count)]
        self.board.grid.update(dict.fromkeys(self.spots, BLANK))
        look = self.glyph("tool", self.family)
        if count == 1:
            self.board.put(self.spots[0], look)
            goals = [self.create_tool(self.spots[0])]
        else:
            self.board.haunt(self.spots, look)
            places = ", ".join(f"{x}-{y}" for x, y in sorted(self.spots))
            goals = [f"randomPermutation([{places}], [X-Y|_])", self.create_tool("X, Y")]
        self.board.behaviours += self.behaviours
        self.board.setups.append(Setup(self.setup_name, [goals + v for v in self.populate()]))

    def create_tool(self, place: Place) -> str:
        return portable("Tool", atom(self.glyphs["tool"]), place, self.tool, self.use_rule)

    def reflexes(self) -> list[str]:
        if len(self.spots) == 1:
            return []
        look = atom(self.glyphs["tool"])
        sides = "member(Dir, [up, down, left, right])"
        return [clause("get(Dir)", "\\+ havingObject", sides, f"see(normal, Dir, {look})")]

    def fetch(self, walker: Walker, hall: list[Cell]) -> None:
        """Eat in the hall until the tool is certainly in hand."""
        look, unsearched = self.glyphs["tool"], list(self.spots)
        while True:
            for spot in neighbours_within([walker.at], unsearched):
                if len(self.spots) == 1:
                    take = f"get({direction(walker.at, spot)})"
                    walker.decide(take, self.kind, seeing={spot: look})
                unsearched.remove(spot)
                walker.vacate(spot)
                walker.hand = frozenset([NOTHING, self.tool])
            if not unsearched:
                return walker.hold(self.tool, [look])
            walker.graze(hall, also=neighbours_within(unsearched, hall))

    def apply(self, walker: Walker, target: Cell, look: str, verb: str = "use") -> None:
        action = f"{verb}({direction(walker.at, target)})"
        walker.decide(action, self.kind, seeing={target: look}, because=[walker.holding()])
        if not self.stays_in_hand:
            walker.hold(NOTHING)

    def remove_obstacle(self, walker: Walker, obstacle: Cell, look: str) -> None:
        while walker.at not in beside(obstacle):
            walker.step(walker.towards([obstacle], self.floor))
        self.apply(walker, obstacle, look)
        walker.vacate(obstacle)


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
    tool, use_rule = "herb", "norule"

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

    def reflexes(self) -> list[str]:
        spider, armed = atom(self.glyphs["ghost"]), f"havingObject(name({self.tool}))"
        return [
            clause("use(Dir)", armed, "see(list, Dir, Line)", f"member({spider}, Line)"),
            clause(WAIT, f"see(normal, _, {spider})"),
        ]

    def cross(self, walker: Walker) -> None:
        self.go(walker, self.entrance)
        while walker.graze(self.marks["r"]):
            pass
        self.go(walker, self.exit)


def _load(target: str) -> str:
    return f"gunBasic(init, Tool, 1, [{atom(target)}], destroy)"
