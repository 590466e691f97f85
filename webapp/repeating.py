"""Does something now and then while a block runs, such as renewing a lease."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

log = logging.getLogger(__name__)


@contextmanager
def repeating(action: Callable[[], object], seconds: float) -> Iterator[None]:
    """Calls `action` this often, in a thread, until the block ends. It outlasts an outage."""
    done = Event()

    def repeat() -> None:
        while not done.wait(seconds):
            try:
                action()
            except Exception as error:
                log.warning("heartbeat failed", extra={"cause": error})

    thread = Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
