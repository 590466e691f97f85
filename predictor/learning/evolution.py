"""NEAT and HyperNEAT. neat-python keeps the population, its species and their breeding."""

import copy
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import neat
import numpy as np

from predictor.learning import networks
from predictor.learning.arena import Arena
from predictor.learning.game_tree import GameTree
from predictor.learning.genome import Floats, Genome
from predictor.learning.record import Experiment, Record

SETTINGS = Path(__file__).with_name("neat.ini")
_CONFIG = neat.Config(
    Genome, neat.DefaultReproduction, neat.DefaultSpeciesSet, neat.DefaultStagnation, SETTINGS
)
_SPECIES_WANTED = 6
_THRESHOLD_STEP = 1.05


@dataclass(frozen=True)
class Encoding:
    network: Callable[[Genome], Floats]
    inputs: int
    outputs: int
    recurrent: bool


NEAT = Encoding(networks.direct_network, networks.INPUTS, networks.OUTPUTS, recurrent=True)
HYPERNEAT = Encoding(
    networks.substrate_network, networks.CPPN_INPUTS, networks.CPPN_OUTPUTS, recurrent=False
)


class Evolution:
    def __init__(self, encoding: Encoding, arena: Arena) -> None:
        self._encoding = encoding
        self.tree = GameTree(arena)
        self.record = Record(arena)
        config = copy.deepcopy(_CONFIG)
        config.genome_config = replace(
            config.genome_config,
            inputs=encoding.inputs,
            outputs=encoding.outputs,
            recurrent=encoding.recurrent,
        )
        self._population = neat.Population(config, seed=arena.seed)

    def advance(self) -> None:
        """Play and breed one generation."""
        self._population.run(self._evaluate, 1)
        crowded = len(self._population.species.species) > _SPECIES_WANTED
        step = _THRESHOLD_STEP if crowded else 1 / _THRESHOLD_STEP
        self._population.config.species_set_config.compatibility_threshold *= step

    def _evaluate(self, genomes: list[tuple[int, Genome]], _: neat.Config) -> None:
        for _, genome in genomes:
            if genome.last_node is None:
                network = self._encoding.network(genome)
                node = self.tree.play(
                    partial(networks.walk_network, network, np.zeros(len(network)))
                )
                genome.last_node, genome.fitness = node, self.tree.fitness(node)
                self.record.consider(
                    self.tree.share(node), len(genome.genes), partial(self.tree.actions_to, node)
                )


def evolve(encoding: Encoding, arena: Arena, generations: int) -> Experiment:
    evolution = Evolution(encoding, arena)
    return evolution.record.follow(evolution.advance, generations, evolution.tree.exhausted)
