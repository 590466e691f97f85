"""The warm process, and the children that it forks."""

import contextlib
import gc
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from typing import NoReturn

from plman.engine import Engine, PrologError
from plman.errors import InputError
from plman.sandbox import wire

# Prolog is interrupted this often in a request's CPU time, to stop a stuck turn: see limits.pl.
_TICKS = 20
_NICENESS_OF_A_LONG_GAME = 10

RaiseWall = Callable[[int], None]
"""Confines a child, which keeps this descriptor."""


def start(*behaviours: str) -> NoReturn:
    start_serving(Engine, behaviours)


def start_serving(engine_class: type[Engine], behaviours: tuple[str, ...]) -> NoReturn:
    # Finding libseccomp means waiting for other programs, which can be done while Prolog loads.
    finding = threading.Thread(target=_find_libseccomp)
    finding.start()
    try:
        engine = engine_class(behaviours)
    except InputError as error:
        sys.exit(str(error))
    finding.join()
    serve(engine, _prepare_wall)


def serve(engine: Engine, prepare_wall: Callable[[], RaiseWall]) -> NoReturn:
    """Obey the control socket, which is standard input, until it closes."""
    control = socket.socket(fileno=0)
    engine.prepare_to_fork()
    raise_wall = _prepared_or_failing(prepare_wall)
    # A collection would touch, and so copy, each page of Python's heap in each child.
    gc.disable()
    child = None
    while True:
        try:
            order, sockets, _, _ = socket.recv_fds(control, 1 + wire.SECONDS.size, 1)
        except ConnectionError:
            order = b""
        if order == wire.FORK:
            last, child = child, os.fork()
            if child == 0:
                _be_child(engine, socket.socket(fileno=sockets[0]), raise_wall)
            os.close(sockets[0])
            _reap(last)
        elif order.startswith(wire.GIVE_WAY):
            if child and _cpu_seconds(child) >= wire.SECONDS.unpack(order[1:])[0]:
                os.setpriority(os.PRIO_PROCESS, child, max(os.nice(0), _NICENESS_OF_A_LONG_GAME))
        else:
            exit_code, child = _reap(child), None
            if order != wire.REAP:
                os._exit(0)
            control.send(b"%d" % exit_code)


def _find_libseccomp() -> None:
    with contextlib.suppress(ImportError, OSError, RuntimeError):  # preparing the wall reports it
        import pyseccomp  # noqa: F401


def _prepare_wall() -> RaiseWall:
    from plman.sandbox.wall import Wall

    return Wall().raise_around


def _prepared_or_failing(prepare_wall: Callable[[], RaiseWall]) -> RaiseWall:
    try:
        return prepare_wall()
    except (ImportError, OSError, RuntimeError) as error:
        problem = str(error)

    def fail(_: int) -> None:
        raise OSError(problem)

    return fail


def _cpu_seconds(pid: int) -> float:
    process_clock = ~pid << 3 | 2  # what clock_getcpuclockid(3) gives, which Python lacks
    try:
        return time.clock_gettime(process_clock)
    except OSError:
        return 0.0


def _reap(child: int | None) -> int:
    if child is None:
        return 0
    os.kill(child, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def _be_child(engine: Engine, channel: socket.socket, raise_wall: RaiseWall) -> NoReturn:
    exit_code = 1
    try:
        try:
            raise_wall(channel.fileno())
        except OSError as error:
            wire.send(channel, f"{wire.UNCONFINED}\n{error}".encode())
            raise
        wire.send(channel, "\n".join([wire.CONFINED, *engine.versions]).encode())
        while True:
            wire.send(channel, _answer_in_time(engine, wire.receive(channel)))
    except MemoryError:
        exit_code = wire.NO_MEMORY
    finally:
        os._exit(exit_code)


def _answer_in_time(engine: Engine, request: bytes) -> bytes:
    (seconds,) = wire.SECONDS.unpack_from(request)
    signal.setitimer(signal.ITIMER_PROF, seconds / _TICKS, seconds / _TICKS)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        return engine.answer(request[wire.SECONDS.size :])
    except PrologError as error:
        return ascii(error).encode()  # Not JSON, so it is reported as a fault of the system.
