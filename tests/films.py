"""Games in a corridor, written as in docs/behaviours.md: an action and a picture for each turn."""

import re
import textwrap
from itertools import pairwise
from pathlib import Path

from plman.match import Match
from plman.replay import Frames, read_replay
from tests.builders import script

MANUAL = (Path(__file__).parent.parent / "docs" / "behaviours.md").read_text()
_CODE = r"```prolog\n((?:(?!```).)*)```\n"
CORRIDOR, *_ = PROGRAMS = re.findall(_CODE, MANUAL, re.DOTALL)
EXAMPLES = {
    re.match(r"load_behaviour\((\w+)\)", scene)[1]: (scene, film)
    for scene, film in re.findall(_CODE + r"```text\n(.*?)```", MANUAL, re.DOTALL)
}


def check_film(runner, scene, film):
    """Play the film's actions in the scene, and check every picture. Returns the game."""
    lines = textwrap.dedent(film).strip("\n").splitlines()
    margin = lines[0].index("#")
    actions = [line[:margin].strip() for line in lines[1:]]
    with Match(runner, CORRIDOR + scene, script(*actions)) as match:
        game = match.play(1, len(actions) + 1, record=True)
    frames = list(Frames(read_replay(game.replay)))[: len(lines)]
    seen = [_caption(*pair) for pair in pairwise([frames[0], *frames])]
    if game.outcome != "gave_up":
        seen[-1].append(game.outcome)
    pictures = [
        f"{action:{margin}}{frame.rows()[1]}  {' '.join(words)}".rstrip()
        for action, frame, words in zip(["", *actions], frames, seen, strict=False)
    ]
    assert "\n".join(pictures) == "\n".join(lines), "\n" + "\n".join(pictures)
    return game


def _caption(before, frame):
    held = [f"[{frame.held.appearance}]"] if frame.held else []
    changed = [name for name, count in frame.counters.items() if count != before.counters[name]]
    return held + [name for name in changed if name != "dots_eaten"]
