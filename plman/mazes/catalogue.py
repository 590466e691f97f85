"""The mazes that ship with PLMan: mazes/NAME.pl, each with its card in mazes/NAME.toml."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from plman.sources import read_program

MAZES = Path(__file__).resolve().parents[2] / "mazes"


class Bilingual(Struct, frozen=True, forbid_unknown_fields=True):
    """Plain text, with code between backticks."""

    en: str
    es: str

    def in_language(self, language: str) -> str:
        return self.es if language == "es" else self.en


class MazeCard(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A maze, and what a student is told about it."""

    name: str
    stage: int
    difficulty: int | None = None
    """None for a tutorial."""
    rating: Literal["model-labelled", "predicted"]
    """Where the stage and the difficulty come from."""
    text: str
    title: Bilingual
    brief: Bilingual
    teaches: Bilingual
    hints: tuple[Bilingual, ...]
    """To be revealed one at a time, in this order."""


@cache
def shipped_mazes() -> tuple[MazeCard, ...]:
    """By stage, difficulty and name, which puts the tutorials first and in order."""
    cards = map(_read_card, MAZES.glob("*.toml"))
    return tuple(sorted(cards, key=lambda card: (card.stage, card.difficulty or 0, card.name)))


def _read_card(path: Path) -> MazeCard:
    fields = tomllib.loads(path.read_text(encoding="utf-8"))
    text = read_program(path.with_suffix(".pl"), "maze")
    return msgspec.convert({**fields, "name": path.stem, "text": text}, MazeCard)
