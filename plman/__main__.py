"""Starts the `plman` command, as quickly as it can be started."""

import gc
import sys
import warnings

from plman.errors import PlmanError
from plman.runner import Runner
from plman.unconfined import SafestAvailable


def run() -> None:
    gc.set_threshold(50_000)  # Imports make many objects, and little garbage.
    runner = _runner_ahead_of_need(sys.argv[1:])
    # Beautiful Soup only decodes text here. Its optional CSS selectors take longer to import than
    # a game takes to play.
    sys.modules.setdefault("soupsieve", None)  # type: ignore[arg-type]
    warnings.filterwarnings("ignore", "The soupsieve package is not installed")

    from plman.cli import main

    try:
        main(prog_name="plman", obj=runner)
    finally:
        if runner:
            runner.close()
        gc.freeze()  # or Python would search them all again as it exits


def _runner_ahead_of_need(arguments: list[str]) -> Runner | None:
    """If this looks like one game, its engine starts while the command line is being parsed."""
    is_game = len(arguments) > 1 and (arguments[0] == "play" or arguments[0].endswith(".pl"))
    if not is_game or {"--batch", "--engine", "-r"}.intersection(arguments):
        return None
    try:
        return SafestAvailable()
    except PlmanError:
        return None  # The command meets it again, and reports it.


if __name__ == "__main__":
    run()
