"""`plman serve`, `plman demo` and `plman course`."""

from ipaddress import ip_address
from pathlib import Path
from typing import BinaryIO

import click
import msgspec
from sqlalchemy import select

from grading.course import PRESETS
from plman.documents import from_json, text_of
from plman.errors import InputError
from plman.original.options import ENGINE_FOLDER
from plman.sandbox import Sandbox
from webapp.cli_options import data_option, host_option, port_option
from webapp.demo import prepare_demo
from webapp.installation import Installation
from webapp.models import Course, CourseSettings
from webapp.models.courses import DEMO_SLUG
from webapp.running import changes, engines
from webapp.serving import listen, serve
from webapp.standing import lock_course


@click.command("serve")
@port_option
@host_option
@data_option
@click.option("--worker/--no-worker", default=True, help="Whether to mark submissions here too.")
def serve_command(port: int, host: str, data: Path, worker: bool) -> None:
    """Run an installation that `plman init` has made."""
    if not Installation.is_in(data):
        raise InputError(f"There is no site in {data}. Create one with: plman init")
    with listen(host, port) as listener:
        _check_sandbox()
        installation = Installation(data, any_schema=True)
        if installation.revision() and (backup := installation.upgrade()):
            click.echo(f"The database was upgraded, after a backup to {backup}.")
        installation.require_current_schema()
        here = f"http://{host}:{listener.getsockname()[1]}/"
        public = installation.settings.url
        click.echo(f"PLMan is at {f'{public}/, through ' if public else ''}{here}")
        click.echo(f"Its data is in {installation.folder}. Ctrl-C stops it.")
        serve(installation, listener, worker=worker)


@click.command("demo")
@port_option
@host_option
@data_option
@click.option(
    "--students",
    type=click.IntRange(0, 5000),
    default=160,
    show_default=True,
    help="The size of the simulated class, which is added once, in the background.",
)
def demo_command(port: int, host: str, data: Path, students: int) -> None:
    """Start the site with a demo course. Work is kept between runs; passwords are new."""
    with listen(host, port) as listener:
        _check_sandbox()
        installation = Installation.create(data)
        with installation.session() as db:
            is_local = ip_address(listener.getsockname()[0]).is_loopback
            passwords = prepare_demo(db, students, is_local=is_local)
        click.echo(f"PLMan is at http://{host}:{listener.getsockname()[1]}/\n")
        for login, password in passwords.items():
            click.echo(f"  login: {login:<9} password: {password}")
        if not is_local:
            click.echo("\nOther machines can reach it, so it has no administrator's login.")
        if students:
            click.echo("\nThe class is simulated. On the first start it takes a moment to appear.")
        click.echo(f"\nIts data is in {installation.folder}. Ctrl-C stops it.")
        serve(installation, listener, quiet=True)


@click.command("course")
@click.argument("slug", default=DEMO_SLUG)
@data_option
@click.option("--set", "file", type=click.File("rb"), help="Replace the settings with this JSON.")
@click.option("--preset", type=click.Choice(list(PRESETS)), help="Replace the ladder's rules.")
@click.option("--engine", type=ENGINE_FOLDER, help="Grade on the original PLMan in this folder.")
@click.option("--own-engine", is_flag=True, help="Grade on PLMan's own engine again.")
def course_command(
    slug: str,
    data: Path,
    file: BinaryIO | None,
    preset: str | None,
    engine: Path | None,
    own_engine: bool,
) -> None:
    """Print a course's settings as JSON, after any change. A running site follows at once."""
    if engine and own_engine:
        raise click.UsageError("Give --engine or --own-engine, not both.")
    folder = engines.checked(engine.resolve()) if engine else None
    try:
        given = from_json(text_of(file), CourseSettings) if file else None
    except msgspec.DecodeError as error:
        raise InputError(f"These are not a course's settings: {error}.") from None
    installation = Installation(data)
    click.get_current_context().call_on_close(installation.engine.dispose)
    with installation.session.begin() as db:
        course = db.scalar(select(Course).filter_by(slug=slug))
        if not course:
            raise InputError(f"There is no course named {slug}.")
        lock_course(db, course)
        settings = given or course.settings
        if preset:
            settings = msgspec.structs.replace(
                settings, ladder=settings.ladder.under(PRESETS[preset])
            )
        changes.save(db, None, course, settings)
        if engine or own_engine:
            engines.choose(db, None, course, folder)
    click.echo(msgspec.json.format(msgspec.json.encode(settings)))


def _check_sandbox() -> None:
    with Sandbox() as sandbox:
        sandbox.versions()  # raises if this machine cannot confine a game
