"""Options that the site's commands share. It imports little, so that each starts quickly."""

from pathlib import Path

import click

_HOST, _PORT = "127.0.0.1", 8000
USUAL_ADDRESS = f"http://{_HOST}:{_PORT}"

host_option = click.option(
    "--host", default=_HOST, show_default=True, help="The address to listen on."
)
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=_PORT, help="0 picks a free one."
)
data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default="data",
    show_default=True,
    help="The folder of the site's database.",
)
