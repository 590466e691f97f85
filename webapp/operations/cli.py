"""`plman worker`, `backup`, `restore`, `upgrade` and `doctor`."""

from pathlib import Path

import click

from plman.errors import InputError
from plman.terminal.printable import printable
from webapp.cli_options import data_option
from webapp.installation import Installation
from webapp.jobs import Lane
from webapp.operations import backups, restoring
from webapp.operations.doctor import examine
from webapp.serving import supervise, worker_roles

_LANES = {"marking": [Lane.QUICK], "slow": [Lane.SLOW], None: list(Lane)}


@click.command()
@data_option
@click.option(
    "--only",
    type=click.Choice(["marking", "slow"]),
    help="Only marking and mail, or only slow jobs such as predictions and regrades.",
)
@click.option(
    "--slots", type=click.IntRange(1, 64), help="Games at once.  [default: the cores, plus 2]"
)
def worker(data: Path, only: str | None, slots: int | None) -> None:
    """Mark submissions and run background jobs. Start any number, on any number of machines."""
    supervise(Installation(data), worker_roles(_LANES[only], slots))


@click.command()
@click.argument("place", metavar="[FILE]", type=click.Path(), required=False)
@data_option
def backup(place: str | None, data: Path) -> None:
    """Back a site up, even while it runs, and print the file's name.

    FILE may be a folder, to get a dated name. The default is backups/ in the data folder.
    """
    installation = Installation(data, any_schema=True)
    if not installation.revision():
        raise InputError("The database is empty, so there is nothing to back up.")
    file = Path(place or installation.backups())
    try:
        if file.is_dir() or (place or "").endswith("/"):
            file /= f"{backups.dated('plman')}.zip"
        if file.exists():
            raise InputError(f"{file} already exists. Choose another name.")
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}.") from None
    backups.write_backup(installation.engine, installation.secret_key, file)
    installation.engine.dispose()
    click.echo(file)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
@click.option("--replace", is_flag=True, help="Set aside the data that is there now.")
def restore(file: Path, data: Path, replace: bool) -> None:
    """Put a backup into a new or stopped site, on whichever database its settings name."""
    installation = Installation.prepare(data)
    kept = " and ".join(restoring.restore(installation, file, replace=replace))
    click.echo(f"Restored {file}." + (f" What it replaced is kept in {kept}." if kept else ""))


@click.command()
@data_option
def upgrade(data: Path) -> None:
    """Back the database up, and migrate it to this version of PLMan."""
    if made := Installation(data, any_schema=True).upgrade():
        click.echo(f"Backed up to {made}.")
    click.echo("The database is up to date.")


@click.command()
@data_option
def doctor(data: Path) -> None:
    """Check a site and this machine. Exits with 1 if anything is at fault."""
    levels = set()
    for level, text in examine(data):
        click.echo(f"{level:<6} {printable(text)}")
        levels.add(level)
    if "FAULT" in levels:
        raise SystemExit(1)
