"""The operating-system wall, with the Prolog wall taken down by a behaviour file."""

import os
import signal
import socket
import threading
import time
from pathlib import Path

import pytest

from plman import session
from plman.errors import SandboxError, WallUnavailable
from plman.match import Match
from plman.sandbox import Sandbox, client
from plman.unconfined import SafestAvailable
from tests.builders import CORRIDOR, printed

OPEN_DOOR = """
:- module(open_door, []).
:- multifile compiler:vocabulary/3.
compiler:vocabulary(controller, unguarded(Goal),
                    catch(user:Goal, error(Error, _), pane:show_term(controller, Error))).
"""
WINNER = "do(move(right))."


@pytest.fixture(scope="module")
def breached(tmp_path_factory):
    folder = tmp_path_factory.mktemp("behaviours")
    (folder / "open_door.pl").write_text(OPEN_DOOR)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLMAN_BEHAVIOURS", str(folder))
        patch.setenv("PLMAN_TEST_SECRET", "hunter2")
        sandbox = Sandbox()
    with sandbox:
        yield sandbox


def attempt(sandbox, goal):
    """What a controller prints when it runs the goal with the engine's own rights."""
    controller = f"do(endGame) :- unguarded(({goal})) -> write(X) ; write(failed), X = X."
    with Match(sandbox, CORRIDOR, controller) as match:
        return printed(match.play(1, record=True))


def win(runner):
    with Match(runner, CORRIDOR, WINNER) as match:
        return match.play(1).outcome == "won"


def children(sandbox):
    pid = sandbox._zygote.pid
    return [int(n) for n in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def test_the_first_wall_is_down(breached):
    assert attempt(breached, "score:counter(dots_total, X)") == "3"


def test_no_file_can_be_read(breached, tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("hunter2.")
    output = attempt(breached, f"open('{secret}', read, S), read(S, X)")
    assert "permission_error" in output
    assert "hunter2" not in output


@pytest.mark.parametrize(
    "goal",
    [
        "open('{file}', write, S), close(S)",
        "make_directory('{file}')",
        "shell('touch {file}')",
        "py_call(os:system('touch {file}'), X)",
        "py_call(os:mkfifo('{file}'), X)",
    ],
)
def test_no_file_can_be_made(breached, tmp_path, goal):
    attempt(breached, goal.format(file=tmp_path / "made"))
    assert not list(tmp_path.iterdir())


def test_no_file_can_be_deleted(breached, tmp_path):
    kept = tmp_path / "kept"
    kept.touch()
    assert "permission_error" in attempt(breached, f"delete_file('{kept}')")
    assert kept.exists()


def test_no_connection_can_be_opened(breached):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        address = f"'127.0.0.1' - {server.getsockname()[1]}"
        goal = f"py_call(socket:socket(), S), py_call(S:connect({address}), X)"
        assert "PermissionError" in attempt(breached, goal)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    "call", ["os:fork()", "os:kill(Zygote, 0)", "resource:setrlimit(9, -1 - -1)"]
)
def test_no_process_can_be_made_signalled_or_freed(breached, call):
    goal = f"Zygote = {breached._zygote.pid}, nonvar(Zygote), py_call({call}, X)"
    assert "python_error" in attempt(breached, goal)


def test_no_thread_can_be_started(breached):
    assert "error" in attempt(breached, "thread_create(true, X, [])")


def test_the_environment_is_empty(breached):
    assert attempt(breached, "getenv('PLMAN_TEST_SECRET', X)") == "failed"


def test_a_child_holds_only_its_own_socket(breached):
    with Match(breached, CORRIDOR, WINNER):
        descriptors = Path(f"/proc/{children(breached)[-1]}/fd").iterdir()
        targets = [str(link.readlink()).split(":")[0] for link in descriptors]
    assert sorted(targets) == ["/dev/null"] * 3 + ["socket"]


def test_nothing_is_left_for_the_next_submission(breached):
    attempt(breached, "assertz(left_behind(1)), X = done")
    assert "existence_error" in attempt(breached, "left_behind(X)")


def test_leaving_the_process_is_no_pass(breached):
    with pytest.raises(SandboxError):
        attempt(breached, "py_call(os:'_exit'(0), X)")
    assert win(breached)


def test_a_child_killed_from_outside_is_a_fault_of_the_system():
    with Sandbox() as sandbox, Match(sandbox, CORRIDOR, "do(move(none)).") as match:
        threading.Timer(0.05, os.kill, [children(sandbox)[-1], signal.SIGKILL]).start()
        with pytest.raises(SandboxError):
            match.play(1, 1_000_000)
        assert match.play(1, 5).outcome == "move_limit"


def test_a_game_that_a_busy_machine_holds_up_keeps_its_verdict(sandbox, monkeypatch):
    monkeypatch.setattr(session, "CPU_SECONDS", 1)
    monkeypatch.setattr(client, "_WALL_SECONDS_PER_CPU_SECOND", 300)
    with Match(sandbox, CORRIDOR, "do(move(none)).") as match:
        child = children(sandbox)[-1]
        os.kill(child, signal.SIGSTOP)
        threading.Timer(2, os.kill, [child, signal.SIGCONT]).start()
        assert match.play(1, 5).outcome == "move_limit"


def test_a_killed_zygote_is_replaced():
    with Sandbox() as sandbox:
        assert win(sandbox)
        sandbox._zygote.kill()
        sandbox._zygote.wait()
        assert win(sandbox)


def test_closing_ends_every_process():
    sandbox = Sandbox()
    assert win(sandbox)
    sandbox.versions()
    time.sleep(0.1)
    processes = [sandbox._zygote.pid, *children(sandbox)]
    sandbox.close()
    assert not any(Path(f"/proc/{pid}").exists() for pid in processes)


@pytest.fixture
def no_seccomp(monkeypatch):
    script = client._START_ZYGOTE.replace(
        "import sys", "import sys; sys.modules['pyseccomp'] = None"
    )
    monkeypatch.setattr(client, "_START_ZYGOTE", script)


def test_without_the_wall_a_sandbox_refuses_to_play(no_seccomp):
    with Sandbox() as sandbox, pytest.raises(WallUnavailable, match="cannot be raised"):
        win(sandbox)


def test_without_the_wall_ones_own_controller_still_plays(no_seccomp):
    with SafestAvailable() as runner:
        assert win(runner)
        assert not runner.is_separate()
        with Match(runner, CORRIDOR, "do(_) :- halt.") as match:
            assert match.play(1).outcome == "forbidden"


def test_matches_that_share_a_sandbox_keep_their_own_programs(sandbox):
    winner, idler = Match(sandbox, CORRIDOR, WINNER), Match(sandbox, CORRIDOR, "do(move(none)).")
    assert [match.play(1, 9).dots_eaten for match in (winner, idler, winner)] == [3, 0, 3]


def test_the_cpu_clocks_ticks_never_harm_a_game(sandbox):
    """Ticks come by the hundred, so that some land in a garbage collection."""
    busy = "do(move(none)) :- numlist(1, 300, L), msort(L, _)."
    done = threading.Event()

    def tick(child):
        while not done.wait(0.002):
            os.kill(child, signal.SIGPROF)

    with Match(sandbox, CORRIDOR, busy) as match:
        ticker = threading.Thread(target=tick, args=[children(sandbox)[-1]])
        ticker.start()
        try:
            game = match.play(1, 20_000)
        finally:
            done.set()
            ticker.join()
    assert (game.outcome, game.moves) == ("move_limit", 20_001)
