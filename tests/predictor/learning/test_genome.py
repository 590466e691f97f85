import random

import numpy as np
import pytest

from predictor.learning.genome import FIRST_OUTPUT, Genome, GenomeConfig, wiring

HIDDEN = 5000


def link(source, target):
    return target << 32 | source


def config(**changes):
    settings = {"recurrent": False, "first_links": 0, "add_link": 0, "remove_link": 0}
    settings |= {"add_node": 0, "weights_changed": 0, "weight_step": 1}
    return GenomeConfig(inputs=2, outputs=1, **settings | changes)


def genome(genes, fitness=0):
    made = Genome(0)
    made.genes, made.fitness = dict(genes), fitness
    made.configure_new(config())
    return made


def test_wiring_puts_hidden_nodes_first_and_drops_those_that_nothing_feeds():
    unfed = link(HIDDEN + 1, FIRST_OUTPUT)
    made = genome({link(HIDDEN, FIRST_OUTPUT): 3, link(1, HIDDEN): 2.0, unfed: 9})
    matrix, hidden = wiring(made.links, made.weights, 2, 1)
    assert (matrix.tolist(), hidden.tolist()) == ([[0, 2, 0, 0], [0, 0, 3, 0]], [HIDDEN])


def test_splitting_one_link_twice_is_one_innovation():
    settings, twins = config(add_node=1), [genome({link(0, FIRST_OUTPUT): 0.5}) for _ in "ab"]
    for twin in twins:
        twin.mutate(settings)
    assert twins[0].genes == twins[1].genes
    assert sorted(twins[0].genes.values()) == [0.5, 1]


def test_a_child_has_the_fitter_parents_links_and_either_ones_weights():
    shared, own, other = link(0, FIRST_OUTPUT), link(1, FIRST_OUTPUT), link(1, HIDDEN)
    parents = genome({shared: 1.0, other: 7}), genome({shared: 2.0, own: 3}, fitness=1)
    random.seed(0)
    children = [Genome(key) for key in range(20)]
    for child in children:
        child.configure_crossover(*parents, config())
    assert {tuple(child.genes.items()) for child in children} == {
        ((shared, weight), (own, 3)) for weight in (1, 2)
    }


def test_distance_counts_unshared_links_and_weights():
    one = genome({link(0, FIRST_OUTPUT): 1.0})
    other = genome({link(0, FIRST_OUTPUT): 1.4, link(1, FIRST_OUTPUT): 5})
    assert one.distance(other, config()) == other.distance(one, config()) == pytest.approx(0.7)


def test_a_cppn_never_gains_a_backward_link():
    random.seed(0)
    made, settings = genome({link(0, FIRST_OUTPUT): 1.0}), config(add_node=0.3, add_link=1)
    for _ in range(40):
        made.mutate(settings)
    matrix, hidden = wiring(made.links, made.weights, 2, 1)
    assert len(hidden) > 5
    assert not np.triu(matrix[:, 2:]).any()
