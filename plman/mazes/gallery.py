"""Redraws docs/gallery.md from the shipped mazes: `python -m plman.mazes.gallery`."""

from itertools import groupby

from plman.mazes.catalogue import MAZES, MazeCard, shipped_mazes
from plman.mazes.opening import Openings
from plman.mazes.picture import picture
from plman.unconfined import SafestAvailable

PAGE = MAZES.parent / "docs" / "gallery.md"
PICTURES = PAGE.with_suffix("")
MARKER = "<!-- The rest of this page is written by `python -m plman.mazes.gallery`. -->\n"


def listing() -> str:
    parts = []
    for stage, cards in groupby(shipped_mazes(), key=lambda card: card.stage):
        parts.append(f"\n## Stage {stage}\n" if stage else "\n## Tutorials\n")
        parts.extend(map(_entry, cards))
    return "".join(parts)


def _entry(card: MazeCard) -> str:
    difficulty = f" (difficulty {card.difficulty})" if card.difficulty else ""
    brief = card.brief.en.translate({ord(mark): f"\\{mark}" for mark in "*_~"})
    return (
        f"\n### {card.title.en}{difficulty}\n\n"
        f"[![{card.title.en}](gallery/{card.name}.png)](../mazes/{card.name}.pl)\n\n"
        f"{brief}\n\n**Teaches:** {card.teaches.en}\n"
    )


def main() -> None:
    introduction, _ = PAGE.read_text(encoding="utf-8").split(MARKER)
    PAGE.write_text(introduction + MARKER + listing(), encoding="utf-8")
    PICTURES.mkdir(exist_ok=True)
    with SafestAvailable() as runner:
        for card in shipped_mazes():
            frame = Openings(runner, card.text).set_up(seed=1)
            (PICTURES / f"{card.name}.png").write_bytes(picture(frame))


if __name__ == "__main__":
    main()
