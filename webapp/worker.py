"""The process that marks submissions: `python -m webapp.worker DATA_FOLDER`."""

import logging
import os
import sys

from webapp.installation import Installation
from webapp.marking import Marker
from webapp.sandboxes import Sandboxes

_SECONDS_BETWEEN_LOOKS = 0.05


def work(installation: Installation) -> None:
    """Until SIGTERM or SIGINT."""
    threads = max(2, os.cpu_count() or 1)
    Marker(installation, Sandboxes(threads)).ring_overdue()
    consumer = installation.queue.create_consumer(
        workers=threads, initial_delay=_SECONDS_BETWEEN_LOOKS, max_delay=_SECONDS_BETWEEN_LOOKS
    )
    consumer.run()


if __name__ == "__main__":
    logging.basicConfig(level=logging.WARNING)
    work(Installation(sys.argv[1]))
