"""Starts the `plman` command."""

import sys
import warnings


def run() -> None:
    # Beautiful Soup only decodes text here. Its optional CSS selectors take longer to import than
    # a game takes to play.
    sys.modules.setdefault("soupsieve", None)  # type: ignore[arg-type]
    warnings.filterwarnings("ignore", "The soupsieve package is not installed")

    from plman.cli import main

    main(prog_name="plman")


if __name__ == "__main__":
    run()
