"""The time and memory of `plman predict`, with its sandboxes.

.tools/venv/bin/python benchmarks/prediction.py MAZE...
"""

import contextlib
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import click


def mebibytes(process: str) -> float:
    """Of a process and its descendants, with shared pages counted once."""
    folder = Path("/proc", process)
    with contextlib.suppress(OSError):
        own = re.findall(r"^Pss: +(\d+)", (folder / "smaps_rollup").read_text(), re.MULTILINE)
        children = " ".join(file.read_text() for file in folder.glob("task/*/children")).split()
        return sum(map(int, own)) / 1024 + sum(map(mebibytes, children))
    return 0


@click.command(help=__doc__)
@click.argument("mazes", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(mazes: list[Path]) -> None:
    print(f"{'':<24}{'Seconds':>8}{'CPU':>8}{'MiB':>8}{'Load':>8}")
    for maze in mazes:
        before, peak = os.times(), 0.0
        command = Path(sys.executable).with_name("plman"), "predict", maze
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as run:
            while run.poll() is None:
                peak = max(peak, mebibytes(str(run.pid)))
                time.sleep(0.2)
        if run.returncode:
            sys.exit(run.returncode)
        after = os.times()
        wall, cpu = after.elapsed - before.elapsed, sum(after[2:4]) - sum(before[2:4])
        print(f"{maze.name:<24}{wall:8.1f}{cpu:8.1f}{peak:8.0f}{os.getloadavg()[0]:8.1f}")


if __name__ == "__main__":
    main()
