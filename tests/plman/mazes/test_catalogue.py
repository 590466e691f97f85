import re
from collections import Counter
from pathlib import Path

import pytest

from grading.grader import grade
from grading.rules import STAGES
from plman.mazes import gallery
from plman.mazes.catalogue import MAZES, shipped_mazes
from plman.mazes.check import GAMES, Checkup, check_maze, prove
from plman.stages import STANDARD_STAGES

SOLUTIONS = Path(__file__).parents[2] / "solutions"
FIRST_RANDOM_STAGE = 3
PASS_MARK = 7500
# Eats every dot that can be reached by walking, and keeps away from ghosts.
EXPLORER = """
:- dynamic thread/1.
opposite(left, right). opposite(right, left). opposite(up, down). opposite(down, up).
do(move(none)) :- see(normal, _-_, 'E').
do(move(Dir)) :- opposite(Dir, _), see(normal, Dir, '.'), asserta(thread(Dir)).
do(move(Back)) :- retract(thread(Dir)), opposite(Dir, Back).
do(endGame).
"""


def each(cards):
    return pytest.mark.parametrize("card", list(cards), ids=lambda card: card.name)


def solution(card):
    return (SOLUTIONS / f"{card.name}.pl").read_text(encoding="utf-8")


def mark(sandbox, card, controller):
    return grade(sandbox, card.text, controller, STAGES[card.stage], 1, record=False).thousandths


@each(shipped_mazes())
def test_the_reference_controller_scores_ten_under_the_bans_of_its_stage(sandbox, card):
    checkup = prove(sandbox, card.text, solution(card), "do", STANDARD_STAGES[card.stage])
    assert checkup.errors == []
    assert checkup.proof.clean_wins == (GAMES if card.stage >= FIRST_RANDOM_STAGE else 1)


@each(shipped_mazes())
def test_the_check_finds_nothing(sandbox, card):
    assert check_maze(sandbox, card.text) == Checkup()


@each(card for card in shipped_mazes() if card.stage >= 2)
def test_a_controller_that_knows_nothing_of_the_maze_does_not_pass(sandbox, card):
    assert mark(sandbox, card, EXPLORER) < PASS_MARK


def test_each_tutorial_needs_something_new(sandbox):
    tutorials = shipped_mazes()[:5]
    assert [card.name.split("-")[1] for card in tutorials] == list("12345")
    for number, card in enumerate(tutorials):
        assert all(mark(sandbox, card, solution(old)) < PASS_MARK for old in tutorials[:number])


def test_there_are_two_mazes_for_each_stage_and_difficulty():
    cells = Counter((card.stage, card.difficulty) for card in shipped_mazes())
    assert cells.pop((0, None)) == 5
    wanted = [(stage, level) for stage in (1, 2, 3) for level in range(1, 6)]
    assert list(cells) == [*wanted, (4, 2), (4, 3), (4, 4)]
    assert min(cells.values()) >= 2


def test_every_behaviour_is_used():
    texts = "".join(card.text for card in shipped_mazes())
    behaviours = {file.stem for file in (MAZES.parent / "prolog" / "behaviours").glob("*.pl")}
    assert set(re.findall(r"load_behaviour\((\w+)\)", texts)) == behaviours


@each(shipped_mazes())
def test_the_hints_are_in_both_languages_and_give_no_rule_away(card):
    assert len(card.hints) >= 2
    assert all(words.en != words.es for words in (card.title, card.brief, *card.hints))
    hints = " ".join(hint.en + hint.es for hint in card.hints)
    rules = re.findall(r"(?m)^do\(.*\.$", solution(card))
    assert [rule for rule in rules if rule in hints] == []


def test_the_gallery_is_up_to_date():
    assert gallery.PAGE.read_text(encoding="utf-8").endswith(gallery.MARKER + gallery.listing())
    pictures = {file.stem for file in gallery.PICTURES.iterdir()}
    assert pictures == {card.name for card in shipped_mazes()}
