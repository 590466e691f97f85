"""Puts a generated maze's card together."""

import hashlib
from collections.abc import Iterator, Sequence

from plman.mazes.catalogue import Bilingual, MazeCard
from plman.mazes.generator.gates.gate import Gate
from plman.mazes.generator.gates.tool_gate import FULL_HANDS, HIDDEN_TOOL, ToolGate
from plman.mazes.generator.layout import Layout
from plman.mazes.generator.texts import texts


def card_for(text: str, stage: int, difficulty: int, kind: str, layout: Layout) -> MazeCard:
    """The name and the title come from the maze's text alone, so they say nothing of its seed."""
    digest = hashlib.sha256(text.encode()).hexdigest()[:10]
    general, puzzles, places = texts().general, texts().puzzles, texts().places
    title, place = puzzles[kind].title, places[int(digest, 16) % len(places)]
    obstacles = [_filled(puzzles[gate.kind].obstacle, gate) for gate in layout.gates]
    hints = [_filled(hint, gate) for gate in layout.gates for hint in _hints(gate, layout)]
    return MazeCard(
        name=f"{kind.replace('_', '-')}-{digest}",
        stage=stage,
        difficulty=difficulty if stage else None,
        rating="model-labelled",
        text=text,
        title=Bilingual(f"{title.en} {place.en}", f"{title.es} {place.es}"),
        brief=_brief(obstacles) if obstacles else puzzles[kind].obstacle,
        teaches=puzzles[kind].teaches,
        hints=(general["eating"], general["walking"], *dict.fromkeys(hints)),
    )


def _hints(gate: Gate, layout: Layout) -> Iterator[Bilingual]:
    if gate.needs_empty_hands and layout.drops_tool_before(gate):
        yield texts().general[FULL_HANDS]
    if isinstance(gate, ToolGate) and gate.hides_tool:
        yield texts().general[HIDDEN_TOOL]
    yield from texts().puzzles[gate.kind].hints


def _brief(obstacles: Sequence[Bilingual]) -> Bilingual:
    opening = texts().general["brief"]
    return Bilingual(
        en=f"{opening.en} {'; '.join(each.en for each in obstacles)}.",
        es=f"{opening.es} {'; '.join(each.es for each in obstacles)}.",
    )


def _filled(text: Bilingual, gate: Gate) -> Bilingual:
    return Bilingual(text.en.format_map(gate.glyphs), text.es.format_map(gate.glyphs))
