import pytest

from plman.environment import Environment
from plman.errors import MazeError
from predictor.measurements import LEARNER_NAMES, Budget
from predictor.measuring import Measurer
from tests.builders import CORRIDOR, maze
from tests.predictor.mazes import BRIEF, LOCKED, WALLED_IN, WINDING, trapped


@pytest.fixture(scope="module")
def winding(measure):
    return measure(WINDING, budget=Budget(runs=1, hyperneat=150, rules=2000))


def shares(found):
    return {learner: runs[0].share for learner, runs in found.attempts.items()}


@pytest.mark.parametrize("learner", ["neat", "hyperneat"])
def test_evolution_learns_to_win_where_chance_does_not(winding, learner):
    (attempt,) = winding.attempts[learner]
    first_generation = attempt.steps[0][1]
    assert winding.survey.random_share < 0.7
    assert first_generation < attempt.share == 1


def test_each_best_game_wins_in_the_ordinary_engine(winding):
    with Environment(WINDING) as game:
        for (attempt,) in winding.attempts.values():
            game.reset(attempt.seed)
            assert [game.step(action) for action in attempt.actions][-1].outcome == "won"


def test_a_corridor_takes_one_rule(measure):
    assert measure(CORRIDOR).attempts["rules"][0].size == 1


def test_a_door_with_a_rule_of_its_own_takes_two_object_actions(measure):
    found = measure(LOCKED)
    (plan,) = found.attempts["planner"]
    assert shares(found) == dict.fromkeys(LEARNER_NAMES, 1)
    assert [a for a in plan.actions if "move" not in a] == ["get(down)", "use(right)"]
    assert (plan.size, found.survey.tools, found.survey.shut_in) == (2, 1, 0.6)


def test_results_depend_on_the_seed_but_not_on_workers_or_comments(measure):
    first = measure(WINDING)
    with Measurer(workers=2) as other:
        assert other.measure("%%% DIF: 5\n%%% PT: 02:00 [STS: 09:00]\n" + WINDING, BRIEF) == first
    assert measure(WINDING, seed=2).attempts["neat"][0].steps != first.attempts["neat"][0].steps


def test_progress_adds_up_to_one(measure):
    parts = []
    measure(CORRIDOR, on_progress=parts.append)
    assert sum(parts) == pytest.approx(1)


def test_nothing_wins_a_dot_that_is_walled_in(measure):
    assert set(shares(measure(WALLED_IN)).values()) == {2 / 3}


@pytest.mark.parametrize(
    ("goal", "code"),
    [("_ is foo + 1", "not_a_number"), ("shell(true)", "forbidden")],
)
def test_an_exception_ends_one_game_with_its_dots(measure, goal, code):
    for (attempt,) in measure(trapped(goal)).attempts.values():
        assert (attempt.share, attempt.fault.code, attempt.cut_short) == (0.5, code, False)


def test_a_maze_that_cannot_start_is_an_error(measure):
    with pytest.raises(MazeError, match="initMap"):
        measure(maze("#@.#", init="fail"))


def test_a_maze_may_use_huge_numbers(measure):
    found = measure(trapped("N is 10**30, playerStats(set(remaining_dots(N)))"))
    assert found.attempts["planner"][0].fault is None


def test_luck_in_the_start_is_told_from_luck_in_play(measure):
    def survey(x, rule):
        ghost = f"createGameEntity('E', mortal, {x}, 3, active, {rule}, 0)"
        wander = "wander(Id) :- randomFromList(D, [left, right]), doAction(Id, move(D))."
        rows = "#######", "#@....#", "#######", "#     #", "#######"
        found = measure(maze(*rows, init=ghost, extra=wander)).survey
        return found.start_varies, found.erratic_threats

    assert survey("3", "norule") == (False, 0)
    assert survey("rnd(1, 5)", "norule") == (True, 0)
    assert survey("3", "wander") == (False, 1)


def test_cached_runs_are_not_played_again(tmp_path):
    with Measurer(1, tmp_path) as cached:
        first = cached.measure(CORRIDOR, BRIEF)
        (kept,) = tmp_path.glob("*survey*")
        kept.write_text(kept.read_text().replace('"dots":3', '"dots":99'))
        second = cached.measure(CORRIDOR, BRIEF)
    assert (second.survey.dots, second.attempts) == (99, first.attempts)


def test_a_loop_ends_one_game_and_a_learner_that_keeps_meeting_it(measure):
    attempts = measure(trapped("forever"), budget=Budget(1, 1, 1, 20, 20)).attempts
    (rules,), (planner,) = attempts["rules"], attempts["planner"]
    assert (rules.share, rules.fault.code, rules.cut_short) == (0.5, "turn_inferences", False)
    assert (planner.share, planner.cut_short) == (0.5, True)
