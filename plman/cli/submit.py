"""`plman submit`. It talks to a course's site, and needs none of the site's packages."""

import json
import time
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import Request, urlopen

import click

from plman.errors import InputError, PlmanError
from plman.sources import read_program
from plman.terminal.printable import printable

_SECONDS_FOR_AN_ANSWER = 30
_SECONDS_FOR_A_MARK = 300
_SECONDS_BETWEEN_LOOKS = 0.25


@click.command()
@click.argument("controller", type=click.Path(path_type=Path))
@click.option("--maze", help="Such as 1-2: stage 1, second maze. Your newest if not given.")
@click.option("--rule", default="do", help="The rule of a controller written with doAction/1.")
@click.option("--site", envvar="PLMAN_SITE", prompt=True, show_envvar=True, help="Its address.")
@click.option(
    "--token",
    envvar="PLMAN_TOKEN",
    prompt=True,
    hide_input=True,
    show_envvar=True,
    help="Your personal token, from the site's Account page.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the site's answer as JSON.")
def submit(
    controller: Path, maze: str | None, rule: str, site: str, token: str, as_json: bool
) -> None:
    """Hand CONTROLLER in to your course's site, and wait for its mark."""
    source = read_program(controller, "controller")
    client = _Site(site.strip(), token.strip())
    mazes = client.ask("api/mazes")
    chosen = next((each for each in mazes if maze in (None, each["label"])), None)
    if not chosen:
        labels = ", ".join(each["label"] for each in reversed(mazes))
        raise InputError(f"Your mazes are {labels}." if mazes else "Get a maze on the site first.")
    path = f"api/mazes/{chosen['id']}/submissions?{urlencode({'rule': rule})}"
    status = client.ask(path, source.encode())
    click.echo(printable(f"Received for maze {chosen['label']}, {chosen['title']}."), err=True)
    give_up = time.monotonic() + _SECONDS_FOR_A_MARK
    while status["state"] == "waiting":
        if time.monotonic() > give_up:
            raise PlmanError(
                "It is safely stored, and not marked yet. The site will show its mark."
            )
        time.sleep(max(_SECONDS_BETWEEN_LOOKS, status.get("ask_again_in", 0)))
        status = client.ask(urlsplit(status["url"]).path)
    if "error" in status:
        raise PlmanError(printable(status["error"]))
    click.echo(json.dumps(status) if as_json else _report(status))


class _Site:
    def __init__(self, address: str, token: str) -> None:
        if not address.startswith(("https://", "http://")):
            raise InputError("The site's address starts with https:// or http://.")
        if not (token.isascii() and token.isidentifier()):
            raise InputError("That is not a token. Make one on the site's Account page.")
        self._address, self._token = address.rstrip("/") + "/", token

    def ask(self, path: str, body: bytes | None = None) -> Any:
        try:
            request = Request(urljoin(self._address, path), body, {"Content-Type": "text/plain"})
            request.add_unredirected_header("Authorization", f"Bearer {self._token}")
            try:
                with urlopen(request, timeout=_SECONDS_FOR_AN_ANSWER) as response:
                    return json.load(response)
            except HTTPError as refusal:
                raise PlmanError(printable(json.load(refusal)["error"])) from None
        except (OSError, HTTPException) as error:
            reason = getattr(error, "reason", error)
            raise PlmanError(f"Cannot reach {self._address}: {reason}.") from None
        except (ValueError, LookupError):
            raise PlmanError(f"{self._address} does not answer as a PLMan site.") from None


def _report(status: dict[str, Any]) -> str:
    lines = [
        f"Run {number}: {run['outcome'].replace('_', ' ')}, {run['mark'] / 1000:.3f}"
        for number, run in enumerate(status["runs"], start=1)
    ]
    for kind in ("Error", "Warning", "Hint"):
        for note in status[f"{kind.lower()}s"]:
            place = f", line {note['line']}" if note["line"] else ""
            lines.append(f"{kind}{place}: {note['message']}")
    if status["late"]:
        lines.append("It came after the deadline, so it earns no points.")
    lines.append(f"Mark: {status['mark'] / 1000:.3f} out of 10")
    return "\n".join(map(printable, lines))
