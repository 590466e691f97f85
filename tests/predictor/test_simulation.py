from random import Random
from statistics import correlation, mean

from predictor.simulation import WEEK, Settings, simulate, simulated_mazes


def simulated(seed):
    rng = Random(seed)
    mazes = simulated_mazes(rng, {1: range(1, 6), 2: range(1, 6)}, each=3, wrong=0.2)
    return mazes, simulate(rng, 300, {1: 3, 2: 3}, mazes, Settings())


def test_a_seed_fixes_the_class_and_a_share_of_its_mazes_are_two_levels_off():
    mazes, students = simulated(1)
    assert (mazes, students) == simulated(1) != simulated(2)
    assert sorted(round(abs(maze.true - maze.rated)) for maze in mazes) == [0] * 24 + [2] * 6


def test_abler_students_pick_harder_mazes_and_some_never_finish():
    students = [student for student in simulated(1)[1] if student.episodes]
    picks = [mean(each.maze.rated for each in student.episodes) for student in students]
    assert correlation([student.ability for student in students], picks) > 0.4
    assert 0 < sum(len(student.episodes) < 6 for student in students) < 150
    for student in students:
        times = [attempt.at for each in student.episodes for attempt in each.attempts]
        assert times == sorted(times) and all(0 < at <= Settings().weeks * WEEK for at in times)
