"""The figures of docs/gallery.md: `python benchmarks/designed_mazes.py [--probe FILE]`."""

import re
from itertools import groupby
from pathlib import Path
from statistics import mean

import click

from grading.grader import grade
from grading.rules import STAGES
from plman.mazes.catalogue import MazeCard, shipped_mazes
from plman.sandbox import Sandbox
from plman.sources import read_program

SOLUTIONS = Path(__file__).parent.parent / "tests" / "solutions"


def solution(card: MazeCard) -> str:
    return read_program(SOLUTIONS / f"{card.name}.pl", "controller")


def size(card: MazeCard) -> tuple[int, int]:
    """Clauses, and compound terms: heads, goals and actions."""
    code = re.sub(r"(?m)^(%|:-).*", "", solution(card))
    return len(re.findall(r"(?m)\.$", code)), len(re.findall(r"\w\(", code))


@click.command()
@click.option("--probe", help="A controller that knows nothing of the mazes.")
def main(probe: str | None) -> None:
    cards = shipped_mazes()
    with Sandbox() as sandbox:

        def mark(card: MazeCard, controller: str) -> float:
            marked = grade(sandbox, card.text, controller, STAGES[card.stage], 1, record=False)
            return marked.thousandths / 1000

        print("stage difficulty  mean clauses  mean terms  probe's best  another solution's best")
        for (stage, difficulty), group in groupby(cards, lambda it: (it.stage, it.difficulty)):
            cell = list(group)
            clauses, terms = (mean(sizes) for sizes in zip(*map(size, cell), strict=True))
            probed = "-"
            if probe:
                probed = f"{max(mark(it, read_program(probe, 'controller')) for it in cell):.1f}"
            borrowed = max(
                (mark(card, solution(other)), f"{other.name} on {card.name}")
                for card in cell
                for other in cards
                if other.stage <= stage and other is not card
            )
            print(
                f"{stage:5} {difficulty or '':10} {clauses:13.1f} {terms:11.1f} {probed:>13}"
                f"  {borrowed[0]:.1f} ({borrowed[1]})"
            )


if __name__ == "__main__":
    main()
