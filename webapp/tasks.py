"""Every background task that a worker runs."""

from webapp.authoring import assessing
from webapp.copying.search import find_similar
from webapp.demo import simulate_class
from webapp.jobs import Task

TASKS: list[Task] = [
    # One on each line.
    assessing.check,
    assessing.predict,
    simulate_class,
    find_similar,
]
