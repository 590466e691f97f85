"""A lean genome for neat-python, whose own spends most of a generation copying gene objects.

A genome is a mapping from links to weights, and a link is `target << 32 | source`. A node's number
is at once its historical marking, its turn in the order of evaluation and, for hidden nodes, its
activation function. Inputs count from 0 and outputs from FIRST_OUTPUT, with hidden nodes between.
"""

import random
from dataclasses import dataclass, field
from typing import Any, Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from predictor.learning.jit import jit

Links = NDArray[np.int64]
Floats = NDArray[np.float64]

FIRST_HIDDEN = 1 << 10
FIRST_OUTPUT = 1 << 30
_SOURCE = (1 << 32) - 1


@dataclass
class GenomeConfig:
    inputs: int
    outputs: int
    recurrent: bool
    first_links: int
    add_link: float
    remove_link: float
    add_node: float
    weights_changed: int
    weight_step: float
    splits: dict[int, int] = field(default_factory=dict)
    """The node that splits each link, so that one innovation has one number."""


class Genome:
    """Has the methods that neat-python asks of a genome type."""

    def __init__(self, key: int) -> None:
        self.key = key
        self.fitness = 0.0
        self.last_node: int | None = None
        """Where its game ended in the game tree, once it has played."""
        self.genes: dict[int, float] = {}

    @classmethod
    def parse_config(cls, settings: dict[str, Any]) -> GenomeConfig:
        return msgspec.convert(settings, GenomeConfig, strict=False)

    def configure_new(self, config: GenomeConfig) -> None:
        for _ in range(config.first_links):
            self._add_link(config)
        self._pack()

    def configure_crossover(self, one: Self, other: Self, config: GenomeConfig) -> None:
        """The fitter parent's links, each with the weight of either parent that has it."""
        if other.fitness > one.fitness:
            one, other = other, one
        coins = random.getrandbits(63)
        weights = _crossed(one.links, one.weights, other.links, other.weights, coins)
        self.genes = dict(zip(one.links.tolist(), weights.tolist(), strict=True))

    def mutate(self, config: GenomeConfig) -> None:
        for link in random.choices(list(self.genes), k=config.weights_changed):
            self.genes[link] += random.gauss(0, config.weight_step)
        if random.random() < config.add_node:
            self._add_node(config)
        if random.random() < config.add_link:
            self._add_link(config)
        if random.random() < config.remove_link and len(self.genes) > 1:
            del self.genes[random.choice(list(self.genes))]
        self._pack()

    def distance(self, other: Self, config: GenomeConfig) -> float:
        return _distance(self.links, self.weights, other.links, other.weights)

    def _add_link(self, config: GenomeConfig) -> None:
        hidden = sorted({link >> 32 for link in self.genes if link >> 32 < FIRST_OUTPUT})
        units = [*hidden, *range(FIRST_OUTPUT, FIRST_OUTPUT + config.outputs)]
        target = random.choice(units)
        feeders = units if config.recurrent else [node for node in hidden if node < target]
        choice = random.randrange(config.inputs + len(feeders))
        source = choice if choice < config.inputs else feeders[choice - config.inputs]
        self.genes[target << 32 | source] = random.gauss(0, 1)

    def _add_node(self, config: GenomeConfig) -> None:
        link = random.choice(list(self.genes))
        target, source = link >> 32, link & _SOURCE
        if link not in config.splits:
            ends = sorted(min(max(end, FIRST_HIDDEN), FIRST_OUTPUT - 1) for end in (source, target))
            config.splits[link] = random.randint(*ends)
        node = config.splits[link]
        self.genes[target << 32 | node] = self.genes.pop(link)
        self.genes[node << 32 | source] = 1.0

    def _pack(self) -> None:
        links = sorted(self.genes)
        self.links: Links = np.array(links, np.int64)
        self.weights: Floats = np.array([self.genes[link] for link in links])


@jit
def wiring(links: Links, weights: Floats, inputs: int, outputs: int) -> tuple[Floats, Links]:
    """A matrix, and the hidden nodes' numbers.

    Its rows are the hidden nodes and then the outputs. Its columns are the inputs and the rows.
    """
    targets = links >> 32
    hidden = np.empty(len(links), np.int64)
    count = 0
    for target in targets:
        if target < FIRST_OUTPUT and (count == 0 or hidden[count - 1] != target):
            hidden[count] = target
            count += 1
    hidden = hidden[:count]
    matrix = np.zeros((count + outputs, inputs + count + outputs))
    for index in range(len(links)):
        row, source = _row_of(targets[index], hidden), links[index] & _SOURCE
        if source < inputs:
            matrix[row, source] = weights[index]
        elif _row_of(source, hidden) >= 0:
            matrix[row, inputs + _row_of(source, hidden)] = weights[index]
    return matrix, hidden


@jit
def _row_of(node: int, hidden: Links) -> int:
    """-1 for a hidden node that nothing feeds any more."""
    if node >= FIRST_OUTPUT:
        return len(hidden) + node - FIRST_OUTPUT
    return _index_of(node, hidden)


@jit
def _index_of(item: int, ordered: Links) -> int:
    low, high = 0, len(ordered)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if ordered[middle] < item else (low, middle)
    return low if low < len(ordered) and ordered[low] == item else -1


@jit
def _crossed(
    links: Links, weights: Floats, other_links: Links, other_weights: Floats, coins: int
) -> Floats:
    crossed = weights.copy()
    for index in range(len(links)):
        match = _index_of(links[index], other_links)
        if match >= 0 and coins >> index % 63 & 1:
            crossed[index] = other_weights[match]
    return crossed


@jit
def _distance(links: Links, weights: Floats, other_links: Links, other_weights: Floats) -> float:
    """The share of links that only one has, plus half the mean difference of the others."""
    shared, difference = 0, 0.0
    for index in range(len(links)):
        match = _index_of(links[index], other_links)
        if match >= 0:
            shared += 1
            difference += abs(weights[index] - other_weights[match])
    either = len(links) + len(other_links) - shared
    return (either - shared) / either + 0.5 * difference / max(shared, 1)
