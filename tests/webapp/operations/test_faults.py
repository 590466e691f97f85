"""The short form of benchmarks/faults.py: each kind of kill and outage, on a real site."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.webapp import servers

BENCHMARK = Path(__file__).parents[3] / "benchmarks" / "faults.py"


@pytest.mark.parametrize("options", [[], ["--cluster"]], ids=["one machine", "two workers"])
def test_each_acknowledged_submission_gets_one_right_mark(options):
    if options and not servers.are_installed():
        pytest.skip("PostgreSQL and Redis are not installed")
    command = [sys.executable, BENCHMARK, "--kills=8", "--last-stage=2", *options]
    result = subprocess.run(command, capture_output=True, text=True)
    assert "0 lost, 0 wrong, 0 unmarked, 0 doubled" in result.stdout.splitlines(), result.stderr
