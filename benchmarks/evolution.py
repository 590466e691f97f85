"""Generations a second: our NEAT, and stock neat-python stepping the original PLMan 2020.

    .tools/venv/bin/python benchmarks/evolution.py ORIGINAL MAZE... [--generations N] [--profile]

Both sides have 150 genomes, the same inputs and actions, and the same rule for giving up a game.
Times are CPU time on one core. Neither side is sandboxed here, so use mazes that you trust.
"""

import cProfile
import multiprocessing
import os
import pstats
import struct
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import geometric_mean

import click
import janus_swi as janus
import neat
import numpy as np

from plman.engine import Engine
from plman.sources import read_program
from predictor.learning import networks, senses
from predictor.learning.arena import LONGEST_GAME, Arena, Scene
from predictor.learning.evolution import HYPERNEAT, NEAT, Encoding, Evolution
from predictor.learning.game_tree import patience_in

Symbols = dict[str | float, int]

# One bridge call a turn. The player's place and dots come through the documented maze API.
CONTROLLER = """
do(Action) :-
    findall(Look,
            ( member(Side, [up-left, up, up-right, left, here, right, down-left, down, down-right]),
              (   Side == here
              ->  ( havingObject(appearance(Look)) -> true ; Look = ' ' )
              ;   ( see(normal, Side, Look) -> true ; Look = '#' )
              )
            ),
            Looks),
    once('pl-man':entityLocation(0, X, Y, _)),
    'pl-man':playerStats(get(remaining_dots, Left)),
    nb_getval(player, Player),
    py_call(Player:act(Looks, X, Y, Left), Text),
    term_to_atom(Action, Text).
"""


class StockPlayer:
    def __init__(self, network: neat.nn.RecurrentNetwork, symbols: Symbols, patience: int) -> None:
        self.network, self.symbols, self.patience = network, symbols, patience
        self.dots_at: dict[object, int] = {}
        self.idle = self.dots_left = 0

    def act(self, looks: list[str], x: int, y: int, dots_left: int) -> str:
        place = x, y, looks[senses.HAND]
        self.idle = self.idle + 1 if self.dots_at.get(place) == dots_left else 0
        self.dots_at[place] = self.dots_left = dots_left
        if self.idle > self.patience:
            return "endGame"
        symbols = [self.symbols.get(look, 0) for look in looks]
        view = sum(symbol << senses.SYMBOL_BITS * cell for cell, symbol in enumerate(symbols))
        lit = {networks.input_for(view, cell) for cell in range(senses.CELLS)}
        outputs = self.network.activate([float(index in lit) for index in range(networks.BIAS)])
        return senses.ACTIONS[networks.chosen_action(view, np.array(outputs))]

    def fitness(self) -> float:
        return 0.05 * len(self.dots_at) - self.dots_left


def stock_game(maze: str, player: StockPlayer) -> float:
    """The original plays one game in a process, so each is a fork of one that has it loaded."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            janus.query_once(
                "nb_setval(player, Player), set_random(seed(1)),"
                "play(Maze, do, 0, [drawing(false), max_moves(Moves)])",
                {"Player": player, "Maze": maze, "Moves": LONGEST_GAME},
            )
            os.write(writing, struct.pack("di", player.fitness(), len(player.dots_at)))
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as answer:
        fitness, places = struct.unpack("di", answer.read())
    os.waitpid(child, 0)
    assert places, "the original did not play"
    return float(fitness)


def stock_seconds(
    original: str, maze: str, symbols: Symbols, patience: int, generations: int
) -> float:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    janus.query_once("working_directory(_, Folder)", {"Folder": original})
    janus.query_once("set_prolog_gc_thread(false), use_module('pl-man-game/main')")
    janus.consult("stock_player", CONTROLLER)
    networks.chosen_action(networks.input_for(0, 0), np.zeros(networks.OUTPUTS))
    kinds = neat.DefaultReproduction, neat.DefaultSpeciesSet, neat.DefaultStagnation
    config = neat.Config(
        neat.DefaultGenome, *kinds, Path(__file__).with_name("evolution_stock.ini")
    )

    def evaluate(genomes: list[tuple[int, neat.DefaultGenome]], config: neat.Config) -> None:
        for _, genome in genomes:
            network = neat.nn.RecurrentNetwork.create(genome, config)
            genome.fitness = stock_game(maze, StockPlayer(network, symbols, patience))

    start = sum(os.times()[:4])
    neat.Population(config, seed=1).run(evaluate, generations)
    return sum(os.times()[:4]) - start


def our_seconds(engine: Engine, encoding: Encoding, generations: int) -> float:
    start = time.process_time()
    evolution = Evolution(encoding, Arena(engine, 1))
    for _ in range(generations):
        evolution.advance()
    return time.process_time() - start


def symbols_in(scene: Scene) -> Symbols:
    kinds = dict.fromkeys(scene.walls, senses.WALL) | {".": senses.DOT}
    kinds = {thing.look: thing.kind for thing in scene.things if str(thing.look).strip()} | kinds
    return {look: kind << 3 for look, kind in kinds.items()}


@click.command(help=__doc__)
@click.argument("original", type=click.Path(exists=True, file_okay=False, resolve_path=True))
@click.argument("mazes", nargs=-1, required=True, type=click.Path(exists=True, resolve_path=True))
@click.option("--generations", default=10, help="For each side.")
@click.option("--profile", is_flag=True, help="Also show where our NEAT spends its time.")
def main(original: str, mazes: list[str], generations: int, profile: bool) -> None:
    engine, ratios = Engine(), []
    print(f"{'Generations a second':<24}{'Stock':>8}{'NEAT':>8}{'Ratio':>8}{'HyperNEAT':>11}")
    for maze in mazes:
        engine.load_maze(read_program(maze, "maze"), marked=False)
        scene = Arena(engine, 1).first_scene
        for encoding in (NEAT, HYPERNEAT):
            our_seconds(engine, encoding, 2)  # loads the compiled code
        ours, hyper = (generations / our_seconds(engine, e, generations) for e in (NEAT, HYPERNEAT))
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            job = original, maze, symbols_in(scene), patience_in(scene), generations
            stock = generations / process.submit(stock_seconds, *job).result()
        ratios.append(ours / stock)
        print(f"{Path(maze).name:<24}{stock:8.2f}{ours:8.1f}{ratios[-1]:7.0f}x{hyper:11.1f}")
    print(f"Geometric mean {geometric_mean(ratios):.0f}x, at a load of {os.getloadavg()[0]:.1f}")
    if profile:
        with cProfile.Profile() as profiler:
            our_seconds(engine, NEAT, generations)
        pstats.Stats(profiler).strip_dirs().sort_stats("tottime").print_stats(12)


if __name__ == "__main__":
    main()
