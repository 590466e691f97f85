"""`--engine`, for each command that has it. This imports little, so that games start quickly."""

from pathlib import Path

import click

from plman.sandbox import Sandbox

ENGINE_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)

engine_option = click.option(
    "--engine", type=ENGINE_FOLDER, help="Play on the original PLMan 2020 in this folder."
)


def new_sandbox(engine: Path | None) -> Sandbox:
    if engine is None:
        return Sandbox()
    from plman.original.client import OriginalSandbox

    return OriginalSandbox(engine)
