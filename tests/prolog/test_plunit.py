"""Runs the plunit tests, and checks that the engine's source is clean."""

import subprocess
from pathlib import Path

import pytest

from plman.engine import PROLOG


def swipl(goal, *files):
    command = ["swipl", "--on-warning=status", "--on-error=status", "-g", goal, "-t", "halt"]
    return subprocess.run([*command, *files], capture_output=True, text=True)


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.plt")), ids=lambda f: f.stem)
def test_plunit(file):
    done = swipl(f"load_files('{file}'), run_tests", PROLOG / "plman.pl")
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_engine_loads_without_a_word_and_leaves_nothing_to_the_autoloader():
    goal = """set_prolog_flag(verbose, silent), use_module(library(check)),
        set_prolog_flag(autoload, false), list_undefined([module_class([user])])"""
    done = swipl(goal, PROLOG / "plman.pl")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
