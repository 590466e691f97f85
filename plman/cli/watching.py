"""The forms of `plman play` that draw."""

from pathlib import Path

import click

from plman.cli.playing import PlayJob, conclude, loaded
from plman.errors import InputError
from plman.logs import write_log
from plman.logs.reading import read_log
from plman.runner import Runner
from plman.terminal.recording import LiveGame, Recording
from plman.terminal.statistics import print_statistics
from plman.terminal.viewer import Viewer


def watch_game(runner: Runner, job: PlayJob, log_file: Path | None, delay: float | None) -> None:
    with loaded(runner, job, log_file, record=True) as play:
        game = LiveGame(play, job.max_moves)
        viewer = Viewer(game, delay, is_replay=False)
        try:
            viewer.show()
        finally:
            # What was seen is kept after Ctrl-C too.
            log = game.log_until(viewer.furthest_turn)
            if log_file:
                write_log(log_file, log)
    conclude(log)


def watch_log(path: Path, delay: float | None, *, draw: bool) -> None:
    recording = Recording(read_log(path))
    if draw:
        Viewer(recording, delay, is_replay=True).show()
    elif not recording.log:
        raise InputError("The original PLMan's logs hold no statistics. Leave -n out to watch it.")
    for note in recording.notes:
        click.echo(note, err=True)
    if recording.log:
        print_statistics(recording.log)
