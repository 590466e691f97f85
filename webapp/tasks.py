"""Every background task that a worker runs."""

from webapp.jobs import Task

TASKS: list[Task] = [
    # One on each line.
]
