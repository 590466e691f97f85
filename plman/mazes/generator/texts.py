"""What students are told about a generated maze, from texts.toml."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from plman.mazes.catalogue import Bilingual


class PuzzleTexts(Struct, frozen=True, forbid_unknown_fields=True):
    """A name between braces stands for an appearance, which differs from maze to maze."""

    title: Bilingual
    obstacle: Bilingual
    """One item of the brief's list."""
    teaches: Bilingual
    hints: tuple[Bilingual, ...]
    comment: str = ""
    """The heading of the rules learnt for it, if it needs any."""


class Texts(Struct, frozen=True, forbid_unknown_fields=True):
    places: tuple[Bilingual, ...]
    """To tell one maze's title from another's."""
    general: dict[str, Bilingual]
    comments: dict[str, str]
    puzzles: dict[str, PuzzleTexts]


@cache
def texts() -> Texts:
    source = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(source), Texts)
